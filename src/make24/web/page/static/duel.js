// The Duel screen: two boards with the same hand.

import { board, onTap } from "./board.js";
import { byId, element, formValues } from "./dom.js";
import { button, inTurn } from "./parts.js";
import { ask } from "./requests.js";
import { recall, remember } from "./storage.js";
import { word } from "./words.js";

const [tab, form, arena] = ["duel-tab", "duel-form", "arena"].map(byId);
const run = inTurn(tab);
const KEY = "make24.duel";
const PAUSE_MS = 2500;
// For each player: four cards, four operators, Undo and Pass.
const KEYS = ["1234QWERAS", "7890UIOPJK"];

const state = { view: null, dealtAt: 0 };
let boards;

const seconds = () => Math.floor((performance.now() - state.dealtAt) / 1000);
const waitOf = (side) =>
  state.view.is_closed ? 0 : Math.max(state.view.sides[side].wait - seconds(), 0);

// Both players' actions wait in one queue, so the first to win a hand is the first in it.
function send(action) {
  const sent = { number: state.view?.number, seconds: seconds(), ...action };
  return run(async () => {
    const { saved, view } = await ask("duel", { saved: recall(KEY), action: sent });
    const before = state.view;
    remember(KEY, saved);
    if (view.number !== before?.number || action.do === "start") state.dealtAt = performance.now();
    state.view = view;
    if (view.is_closed && !view.is_over && !before?.is_closed) {
      setTimeout(() => send({ do: "next", number: view.number }), PAUSE_MS);
    }
    draw(view.is_closed || action.do === "pass" ? undefined : action.side);
  });
}

// One player's move must not redraw the board under the other's finger.
function draw(only) {
  const { view } = state;
  arena.hidden = !view;
  form.hidden = Boolean(view);
  for (const side of view ? [0, 1] : []) {
    if (only === undefined || only === side) drawSide(side);
  }
}

function drawSide(side) {
  const { number, is_over, is_closed, sides } = state.view;
  const { board: view, score, has_passed } = sides[side];
  const wait = waitOf(side);
  const tool = (name, listener, more = {}) =>
    onTap(button(word(name), null, { class: name, ...more }), listener);
  const playing = [
    tool("undo", () => send({ do: "undo", side })),
    tool("pass", () => send({ do: "pass", side }), { "aria-pressed": has_passed }),
  ];
  boards[side].node.classList.toggle("waiting", wait > 0);
  boards[side].show(wait ? { ...view, message: word("startsIn", { seconds: wait }) } : view, {
    hand: number,
    isFrozen: wait > 0,
    stats: [element("b", { class: "score" }, score)],
    tools: is_over ? [button(word("playAgain"), start)] : is_closed ? [] : playing,
  });
  const label = (node, place) => node.setAttribute("data-shortcut", KEYS[side][place]);
  for (const card of boards[side].node.querySelectorAll(".card"))
    label(card, card.style.getPropertyValue("--slot"));
  for (const [place, node] of boards[side].node
    .querySelectorAll(".operator, .undo, .pass")
    .entries())
    label(node, place + 4);
}

function start() {
  const { level, ahead, head_start, seating } = formValues(form);
  remember(`${KEY}.seating`, seating);
  arena.dataset.seating = seating;
  send({
    do: "start",
    settings: { level, waiting_side: 1 - ahead, head_start: Number(head_start) },
  });
}

function pressKey({ code, target, repeat, ctrlKey, metaKey, altKey }) {
  if (
    tab.hidden ||
    !state.view ||
    repeat ||
    ctrlKey ||
    metaKey ||
    altKey ||
    target.closest("dialog")
  )
    return;
  const letter = code.match(/^(?:Key|Digit)(.)$/)?.[1];
  const side = KEYS.findIndex((keys) => keys.includes(letter));
  const place = KEYS[side]?.indexOf(letter);
  if (place < 4) boards[side].tapSlot(place);
  else if (place < 8) boards[side].tapSign(place - 4);
  else if (side >= 0) send({ do: place === 8 ? "undo" : "pass", side });
}

export function open() {
  state.view = null;
  draw();
  arena.dataset.seating = recall(`${KEY}.seating`) ?? "side";
  if (recall(KEY)) send({ do: "open" });
}

export function setUp() {
  boards = [0, 1].map((side) =>
    board(arena, (move) => send({ do: "play", side, move }), { canType: false }),
  );
  for (const { node } of boards) node.classList.add("small");
  form.onsubmit = (event) => {
    event.preventDefault();
    start();
  };
  byId("end-duel").onclick = () => {
    remember(KEY, null);
    open();
  };
  addEventListener("keydown", pressKey);
  setInterval(() => {
    const side = boards.findIndex(({ node }) => node.matches(".waiting"));
    if (state.view && side >= 0) drawSide(side);
  }, 250);
}
