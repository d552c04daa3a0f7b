// The table of a class's marks, and what follows from it.

import { h, redraw } from "../core/dom.js";
import { scrollToTop } from "../core/parts.js";
import { word } from "../core/words.js";
import { findings } from "./term.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

// A table may have 50,000 cells, so a row is described again only if it holds the chosen one.
const plainRows = new WeakMap();

const line = (heading, cells) => h("tr", h("th", { scope: "row" }, heading), cells);

// One cell is in the tab order, and the arrow keys move among the others.
function pupilRow({ name, cells, total }, tabStop, isChosen) {
  const cell = (mark, column) => {
    if (!mark) return h("td");
    const props = { type: "button", tabindex: column === tabStop ? 0 : -1 };
    const current = column === tabStop && isChosen ? true : null;
    return h(
      "td",
      { class: mark.kind },
      h("button", { ...props, "aria-current": current }, mark.sign),
    );
  };
  return line(name, [cells.map(cell), h("td", total)]);
}

function grid(shown) {
  const { marks, chosen } = shown;
  const { numbers, pupils, totals } = marks;
  const stop = chosen ?? { row: 0, column: pupils[0]?.cells.findIndex(Boolean) };
  const row = (pupil, index) => {
    if (index === stop.row) return pupilRow(pupil, stop.column, Boolean(chosen));
    if (!plainRows.has(pupil)) plainRows.set(pupil, pupilRow(pupil));
    return plainRows.get(pupil);
  };
  const placeOf = (node) => ({
    row: node.closest("tr").sectionRowIndex,
    column: node.closest("td").cellIndex - 1,
  });
  const onclick = ({ target }) => {
    if (target.matches("button")) shown.chosen = placeOf(target);
  };
  const onkeydown = (event) => {
    if (!ARROWS[event.key] || !event.target.matches("button")) return;
    event.preventDefault();
    shown.chosen = nextCell(pupils, placeOf(event.target), ARROWS[event.key]) ?? shown.chosen;
    redraw();
    event.currentTarget.querySelector("[aria-current]")?.focus();
  };
  const headings = [word("pupil"), ...numbers, word("total")].map((text) =>
    h("th", { scope: "col" }, text),
  );
  return h(
    "div#grid",
    { tabindex: 0, role: "group", "aria-label": word("mark"), onclick, onkeydown },
    h(
      "table",
      h("thead", h("tr", headings)),
      h("tbody", pupils.map(row)),
      h(
        "tfoot",
        line(
          word("total"),
          totals.map((total) => h("td", total)),
        ),
      ),
    ),
  );
}

function nextCell(pupils, from, [across, down]) {
  const place = { row: from.row + down, column: from.column + across };
  const cell = pupils[place.row]?.cells[place.column];
  if (cell === undefined) return null;
  return cell ? place : nextCell(pupils, place, [across, down]);
}

function explanation({ marks, chosen }) {
  if (!chosen) return word("tapCell");
  const { name, cells } = marks.pupils[chosen.row];
  const { puzzle, answer, message } = cells[chosen.column];
  const title = [name, word("question", { number: marks.numbers[chosen.column] }), puzzle];
  return [h("b", title.filter(Boolean).join(" · ")), h("code", answer), h("span", message)];
}

// `shown` has the `marks` from Python, and the `chosen` cell.
export function marksPanel(shown, ...actions) {
  const { headline, source, notes, legend, hardest, mistakes } = shown.marks;
  return h(
    "div.panel#marks",
    h("h2#headline", { tabindex: -1, autofocus: true, mounted: scrollToTop }, headline),
    h("p#mark-source", source),
    h(
      "ul#mark-notes",
      notes.map((note) => h("li", note)),
    ),
    h("p#legend", legend),
    grid(shown),
    h("div#explanation", { role: "status" }, explanation(shown)),
    h("div.fields#findings", findings("hardest", hardest), findings("mistakes", mistakes)),
    actions,
  );
}
