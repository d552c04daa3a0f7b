// What Solve shows of the answers: each idea with its steps, the closest value, or every target.

import { h } from "../core/dom.js";
import { formula, scrollIntoSight } from "../core/parts.js";
import { word } from "../core/words.js";
import { treeDrawing } from "./tree.js";

function ideaPanel(heading, idea, props) {
  const steps = idea.drawn_steps.map((step) => h("li", formula(step)));
  return h(
    "article.panel.idea",
    { tabindex: -1, ...props },
    h("h3", heading),
    h("p.expression", formula(idea.formula)),
    h("ol", steps),
    idea.tree && treeDrawing(idea.tree, word("tree", { expression: idea.text })),
  );
}

const targetRow = ([target, pieces]) =>
  h("div", h("dt", target.replace("-", "−")), h("dd", formula(pieces ?? ["–"])));

const lengthOf = (pieces) =>
  pieces.reduce(
    (sum, piece) => sum + (piece.length ?? 1 + lengthOf(piece.raised ?? piece.root)),
    0,
  );

// It has as many columns as its longest row leaves room for.
function table(rows, mounted) {
  const lengths = rows.map(([target, pieces]) => target.length + lengthOf(pieces ?? []));
  const style = { "--longest": Math.max(...lengths) };
  return h("dl.panel.reach", { style, mounted }, rows.map(targetRow));
}

// `show` brings into sight an answer that comes with the verdict.
export function answers({ ideas = [], closest, rows, complete, isPartial }, isRevealed, show) {
  const shown = isRevealed ? ideas : [];
  const first = { autofocus: true, mounted: scrollIntoSight };
  const more = word(isPartial ? "moreLoading" : "more");
  // One idea may fill the view, so its heading says whether there are others.
  const heading = (number) =>
    complete || shown.length > 1
      ? word(complete ? "ideaOf" : "ideaOfAtLeast", { number, count: shown.length })
      : `${word("idea", { number })} · ${more}`;
  const panel = (idea, index) => ideaPanel(heading(index + 1), idea, index ? {} : first);
  return h(
    "div#answers",
    shown.map(panel),
    shown.length > 1 && !complete && h("p.note", more),
    closest && ideaPanel(word("closest"), closest, { key: "closest", mounted: show }),
    rows && table(rows, show),
  );
}
