// The Duel screen: two boards with the same hand.

import { Board, onTap } from "../core/board.js";
import { Connection } from "../core/connection.js";
import { h, redraw } from "../core/dom.js";
import { choices, form, labelled, list } from "../core/forms.js";
import { icon } from "../core/icons.js";
import { button } from "../core/parts.js";
import { recall, remember, STORED } from "../core/storage.js";
import { word } from "../core/words.js";

const KEY = STORED.duel.key;
const PAUSE_MS = 2500;
const LATE_TAP_MS = 1200; // for so long after a hand has closed, a tap was meant for that hand
const SIDES = [0, 1];
const KEYS = [
  { cards: "1234", operators: "QWER", undo: "A", pass: "S" },
  { cards: "7890", operators: "UIOP", undo: "J", pass: "K" },
];

// Both players' actions wait in one queue, so the first to win a hand is the first in it.
export const connection = new Connection();
const boards = SIDES.map((side) => new Board(connection, (action) => act({ ...action, side })));

const state = {
  view: null,
  dealtAt: 0,
  closedAt: 0,
  values: {
    seating: recall(STORED.duelSeating.key) ?? (innerWidth < innerHeight ? "facing" : "side"),
    ahead: "0",
  },
};
let pause;

const seconds = () => Math.floor((performance.now() - state.dealtAt) / 1000);
const waitOf = (side) =>
  state.view.is_closed ? 0 : Math.max(state.view.sides[side].wait - seconds(), 0);

async function act(action) {
  const before = state.view;
  const { ended } = state;
  if (!before && !["start", "open"].includes(action.do)) return;
  const sent = { number: before?.number, seconds: seconds(), ...action };
  const { saved, view } = await connection.ask("duel", { saved: recall(KEY), action: sent });
  if (state.ended !== ended) return;
  remember(KEY, saved);
  const isNewHand = view.number !== before?.number || action.do === "start";
  if (isNewHand) state.dealtAt = performance.now();
  state.view = view;
  if (view.is_closed && !before?.is_closed) {
    state.closedAt = performance.now();
    // Enter must go on, whichever button had the focus.
    document.getElementById("arena")?.focus();
    if (!view.waits) pause = setTimeout(() => send({ do: "next", number: view.number }), PAUSE_MS);
  }
  for (const side of SIDES) {
    // One player's move must not change what the other has picked.
    const isConcerned = view.is_closed || action.side !== 1 - side;
    if (isConcerned) boards[side].show(view.sides[side].board, state.dealtAt);
  }
}

const send = (action) => connection.enqueue(() => act(action));

function start() {
  const { level = "", ahead, head_start, seating } = state.values;
  remember(STORED.duelSeating.key, seating);
  send({
    do: "start",
    settings: { level, waiting_side: 1 - ahead, head_start: Number(head_start ?? 0) },
  });
}

function end() {
  const { is_under_way, is_over } = state.view;
  if (is_under_way && !is_over && !confirm(word("reallyEndDuel"))) return;
  clearTimeout(pause);
  remember(KEY, null);
  Object.assign(state, { view: null, ended: Symbol() });
}

const goOn = () => send({ do: state.view.is_over ? "again" : "next", number: state.view.number });

export function open() {
  state.view = null;
  if (recall(KEY)) send({ do: "open" });
}

export const translate = () => state.view && send({ do: "open" });

export function pressKey({ code, key, target, repeat, ctrlKey, metaKey, altKey }) {
  const isGoingOn = [" ", "Enter"].includes(key) && !repeat && !target.closest("button, a");
  if (state.view?.waits && isGoingOn) goOn();
  const letter = code.match(/^(?:Key|Digit)(.)$/)?.[1];
  if (!state.view || !letter || repeat || ctrlKey || metaKey || altKey) return;
  for (const [side, { cards, operators, undo, pass }] of KEYS.entries()) {
    const board = boards[side];
    if (waitOf(side)) continue;
    if (cards.includes(letter)) board.tapCard(cards.indexOf(letter));
    else if (operators.includes(letter))
      board.tapOperator(board.view.operators[operators.indexOf(letter)]);
    else if (letter === undo) board.press({ do: "undo" });
    else if (letter === pass) send({ do: "pass", side });
  }
}

export function view() {
  if (!state.view) return settings(state.values);
  const close = button(icon("cross"), end, { id: "end-duel", "aria-label": word("endDuel") });
  // The way out is outside the arena, which keeps the focus when the cards are gone.
  const props = { "data-seating": state.values.seating || "side", tabindex: -1 };
  return [h("div#arena", props, SIDES.map(drawSide)), close];
}

function drawSide(side) {
  const { is_over, is_closed, waits, sides } = state.view;
  const { score, has_passed, note } = sides[side];
  const wait = waitOf(side);
  const tool = (name, listener, props) =>
    h(
      `button.${name}`,
      { type: "button", "data-shortcut": KEYS[side][name], ...onTap(listener), ...props },
      word(name),
    );
  const playing = [
    tool("undo", () => boards[side].press({ do: "undo" })),
    tool("pass", () => send({ do: "pass", side }), { "aria-pressed": has_passed }),
  ];
  const goingOn = button(word(is_over ? "playAgain" : "next"), goOn, {
    class: "go-on",
    "data-shortcut": "↵",
    disabled: performance.now() - state.closedAt < LATE_TAP_MS,
  });
  return boards[side].draw({
    look: "small",
    canType: false,
    shortcuts: KEYS[side],
    stats: h("b.score", score),
    label: note,
    // At the top of the board, far from Undo and Pass.
    lead: waits && goingOn,
    tools: !is_closed && playing,
    cover: wait > 0 && word("startsIn", { seconds: wait }),
  });
}

const settings = (values) =>
  form(
    ".panel.sheet.stack#duel-form",
    start,
    {},
    h("h2", word("duel")),
    h("p", word("aboutDuel")),
    h(
      "div.fields",
      labelled(word("level"), list(values, "level", choices("dealLevel"))),
      labelled(word("seating"), list(values, "seating", choices("seating"))),
      labelled(word("headStart"), list(values, "head_start", [["0", "–"], "5", "10", "20", "30"])),
      labelled(word("headStartFor"), list(values, "ahead", choices("ahead"))),
    ),
    Number(values.head_start) > 0 && h("p.note", word("aboutHeadStart")),
    h("button.primary", word("start")),
  );

setInterval(() => connection.isShown && state.view && redraw(), 250);
