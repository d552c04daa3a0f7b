// A player's screen in a race. The server holds the hands, the clock and the points.

import { board, tool } from "./board.js";
import { byId, element, formValues } from "./dom.js";
import { clockText, inTurn, stat } from "./parts.js";
import { showTrouble } from "./requests.js";
import { post, secondsLeft, watch } from "./rooms.js";
import { sound } from "./sounds.js";
import { ranking } from "./stage.js";
import { ownKey, profileName, recall, remember } from "./storage.js";
import { HAS_SERVER } from "./transport.js";
import { word } from "./words.js";

const [tab, form, panel] = ["race-tab", "join-form", "race-panel"].map(byId);
const run = inTurn(tab);

// `seat` outlives a reload: the code, the token, and the steps taken in the current question.
let state = {};
let table;

const keyOf = (code) => ownKey(`race.${code}`);
const isPlaying = ({ phase, paused, you }) => phase === "playing" && !paused && !you.is_done;

function keep(changes) {
  state.seat = { version: 1, ...state.seat, ...changes };
  remember(keyOf(state.seat.code), state.seat);
}

const acting = (action) => async () => {
  const { seat, view } = state;
  if (!view || !isPlaying(view)) return;
  const { question } = view;
  const moves = seat.question === question ? seat.moves : [];
  // A hand may close while a move is on its way, and the next view then says so.
  const reply = await post(`/${seat.code}/moves`, seat.token, { question, moves, ...action }).catch(
    (error) => {
      if (error.status !== 409 || isPlaying(state.view ?? view)) throw error;
    },
  );
  showTrouble("");
  if (reply?.board?.tone !== "bad") table.input.value = "";
  if (reply?.board?.tone === "good") sound("good");
  if (!reply || state.view?.question !== question) return;
  if (reply.board) keep({ question, moves: reply.moves });
  state.board = reply.board && { question, view: reply.board };
  if (state.view === view) accept(reply.view);
  else draw();
};
const tap = (action) => run.unlessBusy(acting(action));

function accept(view) {
  byId("race-offline").hidden = Boolean(view);
  if (!view) return;
  if (view.phase !== state.view?.phase) showTrouble("");
  Object.assign(state, { view, since: performance.now() });
  if (isPlaying(view) && state.board?.question !== view.question) run(acting({ do: "open" }));
  draw();
}

function draw() {
  const { seat, view } = state;
  const hasBoard = Boolean(view) && isPlaying(view) && state.board?.question === view.question;
  document.body.classList.toggle("racing", Boolean(seat) && view?.phase !== "over");
  byId("race-start").hidden = Boolean(seat);
  table.node.hidden = !hasBoard;
  panel.hidden = hasBoard || !view;
  if (hasBoard) drawBoard(view);
  else if (view) drawPanel(view);
}

function drawBoard({ question, total, pace, you, can_claim }) {
  const action = (verb) => () => tap({ do: verb });
  // Another player's points must not redraw the cards under this player's finger.
  if (state.drawn === state.board) return;
  state.drawn = state.board;
  table.show(state.board.view, {
    hand: `${state.seat.code} ${question}`,
    label: you.name,
    stats: [
      stat("handNumber", `${question} / ${total}`, { id: "race-place" }),
      stat("score", you.points),
      ...(pace === "own" ? [] : [stat("time", "", { id: "race-time" })]),
    ],
    tools: [
      tool("undo", word("undo"), action("undo"), state.board.view.can_undo),
      can_claim && tool("none", word("none"), action("none")),
      pace === "own" && tool("skip", word("skip"), action("skip")),
    ],
  });
  drawTime();
}

function drawPanel({ phase, paused, you, top }) {
  const earned = you.earned ? `✓ ${word("points", { points: you.earned })}` : word("handClosed");
  const playing = paused
    ? word("paused")
    : you.earned
      ? earned
      : word(you.is_done ? "allDone" : "working");
  const headline = { lobby: word("youAreIn"), playing, reveal: earned, over: word("raceOver") }[
    phase
  ];
  panel.replaceChildren(
    element("h2", { id: "race-headline", role: "status" }, headline),
    element("p", { id: "race-you" }, `${you.name} · ${word("score")} ${you.points}`),
    ["reveal", "over"].includes(phase) ? ranking(top) : element("p", {}, word("watchScreen")),
  );
}

function drawTime() {
  if (state.view && byId("race-time"))
    byId("race-time").textContent = clockText(secondsLeft(state.view, state.since));
}

async function join() {
  const typed = formValues(form);
  // If the reply is lost, the same secret brings back the same player.
  state.secret ??= crypto.getRandomValues(new Uint32Array(5)).join("-");
  const known = recall(keyOf(typed.code.trim().toUpperCase()));
  const path = `/${encodeURIComponent(typed.code.trim())}/players`;
  const { code, token } =
    known ?? (await post(path, "", { name: typed.name, secret: state.secret }));
  keep({ ...known, code, token });
  history.replaceState(null, "", `#race?${code}`);
  showTrouble("");
  open(code);
}

export function close() {
  state.stop?.();
  state = {};
  document.body.classList.remove("racing");
}

export function open(link) {
  close();
  const code = link.match(/^[a-z0-9]*/i)[0].toUpperCase();
  byId("race-needs-server").hidden = HAS_SERVER;
  byId("race-forms").hidden = !HAS_SERVER;
  byId("host-race").hidden = Boolean(code);
  byId("race-offline").hidden = true;
  form.elements.code.value = code;
  form.elements.name.value ||= profileName();
  state.seat = HAS_SERVER && recall(keyOf(code));
  tab.ariaBusy = false;
  draw();
  if (!state.seat) return;
  state.stop = watch(state.seat, accept, (message) => {
    remember(keyOf(code), null);
    open(code);
    showTrouble(message);
  });
}

export function setUp() {
  table = board(tab, (move) => tap({ do: "play", move }));
  form.onsubmit = (event) => {
    event.preventDefault();
    run.unlessBusy(join);
  };
  setInterval(drawTime, 250);
}
