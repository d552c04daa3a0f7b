// A lesson of the class book under Mark: its grid, and the ticks on their way to the book.

import { h } from "../core/dom.js";
import { word } from "../core/words.js";
import { unsentTicks } from "./books.js";
import { findings } from "./term.js";
import { TickGrid } from "./tick_grid.js";
import { dropAnswered, dropTotal, noteTotal } from "./unsent_totals.js";

// `sendTicks` gets the class, the lesson, and a function that takes all its ticks so far.
export class LessonPanel {
  #lesson = "";
  #grid = null;
  #waiting = [];

  constructor(sendTicks) {
    this.sendTicks = sendTicks;
    // A tap shows before the book has it, so the browser asks first. A total is stored instead.
    addEventListener("beforeunload", (event) => {
      if ([...unsentTicks].some((tick) => tick.do !== "total")) event.preventDefault();
    });
  }

  answered(lesson, ticks) {
    for (const tick of ticks) unsentTicks.delete(tick);
    dropAnswered(lesson, ticks);
  }

  // While some are still on their way, a reply would undo on screen what she has just done.
  get hasTicks() {
    return this.#waiting.length > 0;
  }

  tell(faults) {
    if (this.#grid && faults.length) this.#grid.fault = faults.join(" ");
  }

  #open(key, lesson) {
    const waiting = [];
    [this.#lesson, this.#waiting] = [`${key} ${lesson}`, waiting];
    const send = (tick) => {
      if (tick.do !== "total") dropTotal(lesson, tick.pupil);
      unsentTicks.add(tick);
      if (waiting.push(tick) === 1) this.sendTicks(key, lesson, () => waiting.splice(0));
    };
    this.#grid = new TickGrid(send, (row, text) => noteTotal(key, lesson, row, text));
  }

  view({ key, lesson, marks, grid }, ...actions) {
    if (this.#lesson !== `${key} ${lesson.id}`) this.#open(key, lesson.id);
    const { headline, source, notes, legend, hardest, mistakes } = marks;
    return h(
      "div.panel#marks",
      h("div.line#marks-head", h("h2#headline", headline), h("p#mark-source", source)),
      h("p#mark-progress", { role: "status" }, grid.progress),
      h(
        "p.note",
        word(grid.rows.length ? "aboutGrid" : "gridNeedsList"),
        h("span.for-keys", " ", word("gridKeys")),
      ),
      grid.rows.length > 0 && this.#grid.view(grid),
      h("p#legend", legend, "   ", word("wordLegend")),
      h(
        "ul#mark-notes",
        notes.map((note) => h("li", note)),
      ),
      h("div.fields#findings", findings("hardest", hardest), findings("mistakes", mistakes)),
      actions,
    );
  }
}
