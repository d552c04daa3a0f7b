// What the teacher can change about one pupil. `act` sends an action on her class's book.

import { h } from "../core/dom.js";
import { form, labelled, list, textBox } from "../core/forms.js";
import { button } from "../core/parts.js";
import { word } from "../core/words.js";

const typed = new WeakMap();

export function pupilControls(pupil, everyone, act) {
  const { id, name } = pupil;
  if (!typed.has(pupil)) typed.set(pupil, { name: pupil.own_name });
  const values = typed.get(pupil);
  const others = [["", word("choosePupil")], ...everyone.filter(([each]) => each !== id)];
  const onchange = ({ target }) => target.value && act({ do: "join", of: id, to: target.value });
  const erase = () => confirm(word("reallyErase", { name })) && act({ do: "erase", of: id });
  return form(
    ".actions#pupil-controls",
    () => act({ do: "rename", of: id, name: values.name }),
    {},
    labelled(word("pupil"), textBox(values, "name", { maxlength: 40 })),
    h("button", word("correctName")),
    labelled(word("samePupil"), list({}, "same", others, { onchange })),
    button(word("deleteForGood"), erase),
  );
}
