// A class's list, and the names that are not on it. `act` sends an action on its book.

import { h } from "../core/dom.js";
import { labelled, list } from "../core/forms.js";
import { button } from "../core/parts.js";
import { word } from "../core/words.js";

const ENROL = "\n"; // no name has a line break

function stranger(name, { listed, everyone }, act) {
  const others = (listed.length ? listed : everyone).filter((each) => each !== name);
  const options = [["", word("choosePupil")], ...others, [ENROL, word("enrol")]];
  const onchange = ({ target: { value: pupil } }) =>
    act(pupil === ENROL ? { do: "enrol", name } : { do: "match", name, pupil });
  return labelled(word("whoIs", { name }), list({}, "match", options, { key: name, onchange }));
}

export const strangers = (names, view, act) =>
  names.length > 0 &&
  h(
    "div.fields.strangers",
    names.map((name) => stranger(name, view, act)),
  );

export const matches = (view, act) =>
  view.matches.map(([name, pupil]) =>
    h(
      "p.line",
      { key: name },
      h("span", `${name} → ${pupil}`),
      button(word("remove"), () => act({ do: "match", name, pupil: "" })),
    ),
  );
