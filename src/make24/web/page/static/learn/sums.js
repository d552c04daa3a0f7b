// The keypad for a card that is face down, and the picture that shows a value to be wrong.

import { h } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { button } from "../core/parts.js";
import { word } from "../core/words.js";

const LONGEST_VALUE = 6;
const [WIDTH, MARGIN, LINE_Y] = [320, 16, 50];

function dotArray({ rows, columns }, label) {
  // A gap after each five makes the dots easier to count.
  const at = (index) => 5 + 10 * index + 3 * Math.floor(index / 5);
  const dots = Array.from({ length: rows * columns }, (_, index) => {
    const row = Math.floor(index / columns);
    return h("circle", { cx: at(index % columns), cy: at(row), r: 4, class: row % 2 && "odd" });
  });
  const viewBox = `0 0 ${at(columns - 1) + 5} ${at(rows - 1) + 5}`;
  return h("svg.sum-picture", { viewBox, role: "img", "aria-label": label }, dots);
}

function numberLine({ start, end, given, jump }, label) {
  const reach = Math.max(Math.abs(end - start), 8);
  const isNear = Math.abs(given - end) <= reach;
  const marks = [start, end, ...(isNear ? [given] : [])];
  const span = Math.max(...marks) - Math.min(...marks);
  const unit = 10 ** Math.max(Math.ceil(Math.log10((span + 1) / 40)), 0);
  const low = 5 * unit * Math.floor(Math.min(...marks) / (5 * unit));
  const count = 5 * Math.max(Math.ceil((Math.max(...marks) - low) / (5 * unit)), 1);
  const x = (value) => MARGIN + ((WIDTH - 2 * MARGIN) * (value - low)) / (count * unit);
  const text = (value, y, content, look) => h("text", { x: x(value), y, class: look }, content);
  const tick = (_, index) => {
    const [value, size] = [low + index * unit, index % 5 ? 4 : 8];
    return [
      h("path", { d: `M${x(value)} ${LINE_Y - size}v${2 * size}` }),
      index % 5 === 0 && text(value, LINE_Y + 22, value),
    ];
  };
  const middle = (start + end) / 2;
  return h(
    "svg.sum-picture.number-line",
    { viewBox: `0 0 ${WIDTH} 76`, role: "img", "aria-label": label },
    h("path", { d: `M${MARGIN} ${LINE_Y}H${WIDTH - MARGIN}` }),
    Array.from({ length: count + 1 }, tick),
    h("path.jump", { d: `M${x(start)} ${LINE_Y}Q${x(middle)} -10 ${x(end)} ${LINE_Y}` }),
    text(middle, 14, jump),
    h("circle", { cx: x(end), cy: LINE_Y, r: 5 }),
    isNear && text(given, LINE_Y + 6, "×", "wrong"),
  );
}

export function sumPicture({ dots, line, remark }) {
  if (dots) return dotArray(dots, remark);
  return line && numberLine(line, remark);
}

export function keypad({ question, keys }, board) {
  const key = (face, onclick, props) => button(face, onclick, { class: "key", ...props });
  const type = (text) => () => board.setDraft(`${board.draft}${text}`.slice(0, LONGEST_VALUE));
  return h(
    "div#sum",
    h("p#sum-question", { role: "status" }, `${question} = `, h("b", board.draft || "?")),
    h(
      "div#sum-keys",
      { role: "group", "aria-label": word("keypad"), style: { "--across": keys.length / 2 + 1 } },
      keys.map((each) => key(each, type(each))),
      key(icon("erase"), () => board.setDraft(board.draft.slice(0, -1)), {
        id: "sum-erase",
        "aria-label": word("rubOut"),
      }),
      key(icon("check"), () => board.submit(), { id: "sum-check", "aria-label": word("checkIt") }),
    ),
  );
}
