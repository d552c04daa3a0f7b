// A lesson as a grid of pupils by questions, in which the teacher marks by touch or by keyboard.

import { h } from "../core/dom.js";
import { form, list, textBox } from "../core/forms.js";
import { button } from "../core/parts.js";
import { word } from "../core/words.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const RIGHT = { kind: "correct", sign: "✓", is_word: true };
const WRONG = { kind: "wrong", sign: "✗", is_word: true };

// Python decides. This only keeps the cursor on a total that it will refuse.
const isTotal = (text, { total }) => Number(text.normalize("NFKC").split("/")[0]) <= total;

// A server can still be reached as the page closes, and then her other computers have the total too.
// One that will be refused is left for the next page, where she can read why.
addEventListener("beforeunload", () => {
  const box = document.querySelector("#ticks input:focus");
  if (box && isTotal(box.value, { total: Number(box.dataset.most) })) box.blur();
});

// `at` is the control with the tab stop, and `chosen` the pupil and the place to explain.
export class TickGrid {
  at = { row: 0, column: 0 };
  chosen = null;
  typed = { answer: "" };
  fault = "";
  #drawn = new WeakMap();
  #hasMarked = false; // by a key or a tap. Then Enter goes on to the next pupil, and presses no button

  // `send` takes one tick to Python, and `noteTotal` a row and what is typed in its box so far.
  constructor(send, noteTotal) {
    this.send = send;
    this.noteTotal = noteTotal;
  }

  // A tap shows at once. Python's reply then says what it came to.
  #tick(row, verb, more = {}) {
    const marks = { all: RIGHT, right: RIGHT, wrong: WRONG }[verb];
    if (marks && row.state !== "answers" && (row.state !== "total" || verb === "all")) {
      const isFresh = verb === "all" || row.state !== "ticks";
      row.cells = row.cells.map((cell, place) =>
        place === more.place ? marks : isFresh ? RIGHT : cell,
      );
      row.state = "ticks";
    }
    this.#drawn.delete(row);
    this.fault = "";
    this.send({ do: verb, pupil: row.id, ...more });
  }

  // A tap on a written answer only explains it, so that no slip of the finger overrules it.
  #tapCell(row, place) {
    const cell = row.cells[place];
    this.chosen = { pupil: row.id, place };
    this.typed.answer = "";
    if (cell && row.state !== "answers" && !cell.answer)
      this.#tick(row, cell.kind && cell.kind !== "correct" ? "right" : "wrong", { place });
  }

  #toggleAbsent = (row) => this.#tick(row, row.state === "absent" ? "present" : "absent");

  #row(row, index, { versions }, width) {
    const { name, state, cells, correct, total } = row;
    const { questions, name: version } = versions[row.version];
    const control = (column, label) => ({
      tabindex: this.at.row === index && this.at.column === column ? 0 : -1,
      "data-column": column,
      "aria-label": `${name}: ${label}`,
    });
    const cell = (mark, place) => {
      if (!mark) return h("td");
      const isChosen = this.chosen?.pupil === row.id && this.chosen.place === place;
      const label = `${word("question", { number: questions[place][0] })} ${mark.sign}`;
      const props = { ...control(place + 1, label), "aria-current": isChosen || null };
      return h(
        "td.cell",
        { class: [mark.kind, mark.is_word && "on-word"] },
        button(mark.sign, () => this.#tapCell(row, place), props),
      );
    };
    const onchange = ({ target }) => {
      this.chosen = null;
      this.#tick(row, "total", { text: target.value });
      if (!isTotal(target.value, row)) target.value = correct ?? "";
    };
    const oninput = ({ target }) => this.noteTotal(row, target.value);
    const input = {
      inputmode: "numeric",
      "data-most": total,
      value: String(correct ?? ""),
      oninput,
      onchange,
    };
    return h(
      "tr",
      { key: row.id, class: state },
      h("th", { scope: "row" }, name, Object.keys(versions).length > 1 && h("small", version)),
      h(
        "td.all",
        button(word("allRight"), () => this.#tick(row, "all"), control(0, word("allRight"))),
      ),
      Array.from({ length: width }, (_, place) => cell(cells[place], place)),
      h("td.total", h("input", { ...input, ...control(width + 1, word("total")) }), ` / ${total}`),
      h(
        "td.away",
        button(word("absent"), () => this.#toggleAbsent(row), {
          ...control(width + 2, word("absent")),
          "aria-pressed": state === "absent",
        }),
      ),
    );
  }

  #placeOf = (node) => ({
    row: node.closest("tr").sectionRowIndex,
    column: Number(node.dataset.column),
  });

  #move(table, from, [across, down]) {
    const to = { row: from.row + down, column: from.column + across };
    const row = table.tBodies[0].rows[to.row];
    if (!row || to.column < 0 || to.column >= row.cells.length - 1) return;
    const node = row.querySelector(`[data-column="${to.column}"]`);
    if (!node) return this.#move(table, to, [across, down]);
    node.focus();
    node.select?.();
  }

  #pressKey(event, rows) {
    const { key, target } = event;
    if (!target.dataset.column || event.ctrlKey || event.metaKey || event.altKey) return;
    const [place, table] = [this.#placeOf(target), target.closest("table")];
    const [row, isBox] = [rows[place.row], target.matches("input")];
    const goesOn = key === "Enter" && (isBox || this.#hasMarked);
    const way = ARROWS[key] ?? (goesOn && ARROWS.ArrowDown);
    const mayLeave = !isBox || isTotal(target.value, row);
    this.#hasMarked = /^[aA\d-]$/.test(key);
    if (key.toLowerCase() === "a") this.#tick(row, "all");
    else if (key === "-") this.#toggleAbsent(row);
    else if (!isBox && /^\d$/.test(key)) this.#tapCell(row, (Number(key) + 9) % 10);
    else if (!way) return;
    event.preventDefault();
    // Leaving the box is what sends its total, in the last row too.
    if (isBox && way) {
      target.blur();
      target.focus();
    }
    if (way && mayLeave) this.#move(table, place, way);
    else if (way) target.select();
  }

  #explanation({ rows, versions }) {
    const row = rows.find(({ id }) => id === this.chosen?.pupil);
    const { place } = this.chosen ?? {};
    const cell = row?.cells[place];
    const fault = this.fault && h("p.bad", { role: "alert" }, this.fault);
    if (!cell) return fault && h("div#explanation", fault);
    const [number, puzzle] = versions[row.version].questions[place];
    const action = (label, verb) => button(word(label), () => this.#tick(row, verb, { place }));
    const options = Object.entries(versions).map(([id, { name }]) => [id, name]);
    const onchange = ({ target }) => this.#tick(row, "version", { text: target.value });
    const isWritten = row.state === "answers" || cell.answer;
    const close = () => {
      this.chosen = null;
    };
    return form(
      "#explanation",
      () => this.#tick(row, "answer", { place, text: this.typed.answer }),
      {},
      h(
        "b",
        [row.name, word("question", { number }), puzzle.replaceAll(" ", "\u00a0")].join(" · "),
      ),
      isWritten && h("span", { role: "status" }, h("code", cell.answer), " ", cell.message),
      fault,
      h(
        "div.line",
        textBox(this.typed, "answer", {
          placeholder: word("unsureAnswer"),
          "aria-label": word("unsureAnswer"),
        }),
        h("button", word("checkIt")),
        button("✕", close, { "aria-label": word("dismiss") }),
      ),
      h(
        "div.actions",
        isWritten &&
          (cell.kind === "correct" ? action("countWrong", "wrong") : action("countRight", "right")),
        isWritten && cell.is_overruled && action("restore", "restore"),
        row.state !== "answers" && action("clearRow", "clear"),
        row.state !== "answers" &&
          options.length > 1 &&
          list({ version: row.version }, "version", options, {
            onchange,
            "aria-label": word("herCopy"),
          }),
      ),
    );
  }

  view(grid) {
    const { rows, versions } = grid;
    const longest = Object.values(versions).reduce((a, b) =>
      b.questions.length > a.questions.length ? b : a,
    );
    const numbers = longest.questions.map(([number]) => number);
    this.at.row = Math.min(this.at.row, rows.length - 1);
    // A table may have thousands of cells, so a row is described again only if it may differ.
    const line = (row, index) => {
      const isActive = index === this.at.row || row.id === this.chosen?.pupil;
      if (isActive) this.#drawn.delete(row);
      const drawn = this.#drawn.get(row) ?? this.#row(row, index, grid, numbers.length);
      if (!isActive) this.#drawn.set(row, drawn);
      return drawn;
    };
    const onfocusin = ({ target }) => {
      if (!target.dataset.column) return;
      const at = this.#placeOf(target);
      this.#hasMarked &&= at.row === this.at.row && at.column === this.at.column;
      this.at = at;
    };
    // A press of Enter is a click too, with no `detail`.
    const onclick = ({ detail }) => {
      this.#hasMarked ||= detail > 0;
    };
    const heading = (text, props = {}) => h("th", { scope: "col", ...props }, text);
    const head = [
      heading(word("pupil")),
      h("td.all"),
      numbers.map((number) => heading(number, { class: "cell" })),
    ];
    return [
      h(
        "div#ticks",
        {
          role: "group",
          "aria-label": word("mark"),
          onfocusin,
          onclick,
          onkeydown: (event) => this.#pressKey(event, rows),
        },
        h(
          "table",
          { style: { "--questions": Math.min(numbers.length, 10) } },
          h("thead", h("tr", head, heading(word("total"), { class: "total" }), h("td.away"))),
          h("tbody", rows.map(line)),
        ),
      ),
      this.#explanation(grid),
    ];
  }
}
