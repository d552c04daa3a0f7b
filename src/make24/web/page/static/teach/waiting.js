// The papers that count for nobody, and the latest change. `act` sends an action on the book.

import { h } from "../core/dom.js";
import { list } from "../core/forms.js";
import { button } from "../core/parts.js";
import { word } from "../core/words.js";
import { classes, currentKey, latest, SAMPLE } from "./books.js";

// A list of all that a paper can be given to: a pupil, a newcomer or another class.
export function whoseList(paper, everyone, act) {
  const others = classes().filter(
    ([key]) => ![currentKey(), SAMPLE].includes(key) && currentKey() !== SAMPLE,
  );
  const options = [
    !paper.pupil && ["", word("choosePupil")],
    ...everyone.map(([id, name]) => [`place ${id}`, name]),
    ["enrol", word("enrol")],
    ...others.map(([key, name]) => [`move ${key}`, word("moveTo", { name })]),
  ];
  const onchange = ({ target }) => {
    const [verb, to] = target.value.split(" ");
    if (verb) act({ do: verb, of: paper.id, to });
  };
  const values = { whose: paper.pupil && `place ${paper.pupil}` };
  const props = { "aria-label": word("whoIs", paper), onchange };
  return list(values, "whose", options.filter(Boolean), props);
}

function waitingRow(paper, everyone, act) {
  const offer = ([to, name]) =>
    button(word("itIs", { name }), () => act({ do: "place", of: paper.id, to }), {
      class: [paper.likely.length === 1 && "primary", "once"],
    });
  return h(
    "li",
    { key: paper.id },
    h("span", h("b", paper.name), ` · ${paper.about}`),
    paper.likely.map(offer),
    whoseList(paper, everyone, act),
    button(word("remove"), () => act({ do: "remove", of: paper.id }), { class: "once" }),
  );
}

export const waitingPanel = ({ name, waiting, everyone }, act) =>
  waiting.length > 0 &&
  h(
    "div.panel.asking#waiting",
    h("h2", word("whosePapers", { name })),
    h("p", word("countForNobody")),
    h(
      "ul.choices",
      waiting.map((paper) => waitingRow(paper, everyone, act)),
    ),
  );

export function lastChange(change, act) {
  const { reply } = latest;
  const { action, text } =
    (change && reply?.change?.action === change.action ? reply.change : change) ?? {};
  return [
    reply?.undone &&
      reply.key === currentKey() &&
      h("p.last-change", { role: "status" }, reply.undone),
    action &&
      h(
        "p.line.last-change",
        h(
          "span",
          { role: "status", tabindex: -1, title: text },
          h("b", word("lastChange")),
          " ",
          text,
        ),
        button(word("undo"), () => act({ do: "undo", of: action }), { class: "once" }),
      ),
  ];
}

// These need every class's book, and not only that of the one which is open.
export const isAcross = (action) => ["undo", "move", "load", "carry"].includes(action?.do);
