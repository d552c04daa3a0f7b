// A guided hand: one of a first visit's three, or a stage's worked example.

import { Board } from "../core/board.js";
import { h } from "../core/dom.js";
import { button } from "../core/parts.js";
import { firstLessons, forNewcomer, nameOfMove } from "../core/precomputed.js";
import { word } from "../core/words.js";
import { readAloud } from "./speech.js";

// The reply to an action after those moves, from a tree of replies. See `guide_tree` in Python.
function lookUp(tree, { do: verb, move }, moves) {
  const after = { play: [...moves, move], undo: moves.slice(0, -1) }[verb] ?? moves;
  const node = after.reduce((before, each) => before?.next?.[nameOfMove(each)], tree);
  const view = verb === "undo" ? node?.after_undo : node?.view;
  return view && { ...view, moves: node.is_refused ? moves : after };
}

export class Guide {
  view = null;

  // `subject` has the `lesson` or the `stage` that this is about. `ask` sends a request to Python.
  constructor(connection, subject, ask) {
    Object.assign(this, { subject, ask });
    this.name = Object.entries(subject).flat().join(" ");
    this.board = new Board(connection, (action) => this.#act(action));
  }

  async #act(action) {
    // An Undo may have waited behind the move that won.
    if (action.do === "undo" && this.isWon) return;
    const moves = this.view?.moves ?? [];
    const lookIn = async (table) => lookUp((await table)?.guides[this.name], action, moves);
    this.view =
      (await lookIn(firstLessons())) ??
      (await lookIn(forNewcomer())) ??
      (await this.ask({ ...this.subject, moves, ...action }));
    this.board.show(this.view.board, this.name);
  }

  async open() {
    await this.#act({ do: "open" });
    // What she will tap next comes while she reads this.
    forNewcomer();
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
