// A guided hand: one of a first visit's three, or a stage's worked example.

import { Board } from "../core/board.js";
import { h } from "../core/dom.js";
import { button } from "../core/parts.js";
import { lessonsLoaded } from "../core/precomputed.js";
import { language, word } from "../core/words.js";
import { readAloud } from "./speech.js";

export class Guide {
  view = null;

  // `subject` has the `lesson` or the `stage` that this is about.
  constructor(connection, subject) {
    Object.assign(this, { connection, subject });
    this.board = new Board(connection, (action) => this.#act(action));
  }

  // Python's reply, if it was worked out ahead.
  async #lookUp({ do: verb, move }, moves) {
    const replies = (await lessonsLoaded)[language()]?.guide[this.subject.lesson];
    const after = { play: [...moves, move], undo: moves.slice(0, -1) }[verb] ?? moves;
    const changes = replies?.[JSON.stringify(after)];
    const first = replies?.["[]"];
    return changes && { ...first, ...changes, board: { ...first.board, ...changes.board } };
  }

  async #act(action) {
    const moves = this.view?.moves ?? [];
    const known = await this.#lookUp(action, moves);
    this.view =
      known || (await this.connection.ask("guide", { ...this.subject, moves, ...action }));
    this.board.show(this.view.board, JSON.stringify(this.subject));
  }

  open() {
    return this.#act({ do: "open" });
  }

  get isWon() {
    return this.view.board.outcome === "won";
  }

  #showStep() {
    const { taps, board } = this.view;
    const placeOf = (slot) => board.table.findIndex((card) => card.slot === slot);
    this.board.press({ do: "play", move: [placeOf(taps[0]), taps[1], placeOf(taps[2])] });
  }

  // The screen gives the tool that leaves, and what follows a win.
  draw({ stats, leave, after, showsSteps, choice }) {
    const { board, view } = this;
    const step = (text, index) => h("li", { class: index < view.done && "done" }, text);
    return board.draw({
      label: view.heading,
      stats: [stats, readAloud(board.announcement, view.sentence)],
      lead: [h("p", view.sentence), showsSteps && h("ol.worked", view.steps.map(step)), choice],
      pointAt: view.taps,
      tools: !this.isWon && [
        board.tool("undo", word("undo"), {
          isEnabled: view.board.can_undo,
          class: ["undo", view.is_lost && "pointed"],
        }),
        showsSteps &&
          button(word("showStep"), () => this.#showStep(), { key: "step", disabled: !view.taps }),
        leave,
      ],
      after: this.isWon && after,
    });
  }
}
