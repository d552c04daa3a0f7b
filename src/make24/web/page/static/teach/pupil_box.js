// One pupil's term, and what the teacher can change about her. `act` sends an action on the book.

import { h } from "../core/dom.js";
import { form, labelled, list, textBox } from "../core/forms.js";
import { button, dialog } from "../core/parts.js";
import { word } from "../core/words.js";
import { findings } from "./term.js";

const [WIDTH, HEIGHT] = [300, 60];
const TIERS = ["support", "core", "extension"];
const typed = new WeakMap();

function plot(scores) {
  const points = scores.flatMap(({ share }, place) =>
    share === null ? [] : [[(WIDTH * (place + 0.5)) / scores.length, HEIGHT * (1 - share)]],
  );
  return h(
    "svg.plot",
    { viewBox: `0 -5 ${WIDTH} ${HEIGHT + 10}`, role: "img", "aria-label": word("trend") },
    [0, HEIGHT / 2, HEIGHT].map((y) => h("line", { x2: WIDTH, y1: y, y2: y })),
    h("polyline", { points: points.join(" ") }),
    points.map(([cx, cy]) => h("circle", { cx, cy, r: 3 })),
  );
}

function controls(pupil, everyone, act) {
  const { id, name } = pupil;
  if (!typed.has(pupil)) typed.set(pupil, { name: pupil.own_name });
  const values = typed.get(pupil);
  const others = [["", word("choosePupil")], ...everyone.filter(([each]) => each !== id)];
  const onchange = ({ target }) => target.value && act({ do: "join", of: id, to: target.value });
  const erase = () => confirm(word("reallyErase", { name })) && act({ do: "erase", of: id });
  return form(
    ".fields#pupil-controls",
    () => act({ do: "rename", of: id, name: values.name }),
    {},
    labelled(word("pupil"), textBox(values, "name", { maxlength: 40 })),
    h("button", word("correctName")),
    labelled(word("samePupil"), list({}, "same", others, { onchange })),
    button(word("deleteForGood"), erase),
  );
}

export function pupilBox({ view, pupil: box }, act, saveReport) {
  const pupil = box && view.pupils.find(({ id }) => id === box.id);
  if (!pupil) return null;
  const { id, name, scores, trend_name: trend, tier, pinned, missed, hinted } = pupil;
  const tiers = [["", word("asSuggested")], ...TIERS.map((each) => [each, word(`tier ${each}`)])];
  const onchange = ({ target }) => act({ do: "pin", of: id, text: target.value });
  return dialog(
    "pupil",
    box,
    [name, trend, tier].filter(Boolean).join(" · "),
    plot(scores),
    hinted && h("p", hinted),
    findings("pupilMisses", missed),
    h(
      "div.fields",
      labelled(word("pinTier"), list({ pinned }, "pinned", tiers, { onchange })),
      button(word("herReport"), () => saveReport(pupil), { class: "once" }),
    ),
    controls(pupil, view.everyone, act),
  );
}
