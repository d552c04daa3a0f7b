// A player's screen in a race. The server holds the hands, the clock and the points.

import { Board } from "./board.js";
import { Connection } from "./connection.js";
import { h, redraw } from "./dom.js";
import { form, labelled, textBox } from "./forms.js";
import { clockText, linkButton, stat } from "./parts.js";
import { record } from "./progress.js";
import { post, secondsLeft, watch } from "./rooms.js";
import { sound } from "./sounds.js";
import { ranking } from "./stage.js";
import { ownKey, profileName, recall, remember } from "./storage.js";
import { HAS_SERVER } from "./transport.js";
import { word } from "./words.js";

export const connection = new Connection();
const board = new Board(connection, act);
const values = { code: "", name: profileName() };

// `member` outlives a reload: the code, the token, and the steps taken in the current question.
let state = {};

const keyOf = (code) => ownKey(`race.${code}`);
const isPlaying = (room) => room?.phase === "playing" && !room.paused && !room.you.is_done;
const handOf = ({ question }) => `${state.member.code} ${question}`;
const hasBoard = () => isPlaying(state.room) && board.hand === handOf(state.room);

function keep(changes) {
  state.member = { version: 1, ...state.member, ...changes };
  remember(keyOf(state.member.code), state.member);
}

async function act(action) {
  const asked = state;
  const { member, room } = asked;
  if (!isPlaying(room)) return;
  const { question } = room;
  const body = { question, moves: member.question === question ? member.moves : [], ...action };
  const isOpen = () => state === asked && isPlaying(state.room) && state.room.question === question;
  // A hand may close while a move is on its way, and the next view then says so.
  const reply = await connection
    .persist(() => post(`/${member.code}/moves`, member.token, body), isOpen)
    .catch((error) => {
      if (error.status !== 409 || isOpen()) throw error;
    });
  if (!reply || state !== asked) return;
  connection.notice = "";
  if (reply.board && state.room.question === question) {
    keep({ question, moves: reply.moves });
    board.show(reply.board, handOf(room));
  } else if (reply.board?.tone === "good") sound("good");
  if (state.room === room) accept(reply.view);
}

function addToRecord({ total, you }) {
  const finished = { race: state.member.code, hands: total, solved: you.solved };
  connection.enqueue(() => record(connection, finished));
}

function accept(room) {
  state.isOffline = !room;
  if (room) {
    if (room.phase !== state.room?.phase) connection.notice = "";
    if (room.phase === "over" && state.room?.phase !== "over") addToRecord(room);
    Object.assign(state, { room, since: performance.now() });
    connection.retry();
    if (isPlaying(room) && !hasBoard())
      connection.enqueue(() => hasBoard() || act({ do: "open" }), `open ${room.question}`);
  }
  redraw();
}

async function join() {
  // If the reply is lost, the same secret brings back the same player.
  state.secret ??= crypto.getRandomValues(new Uint32Array(5)).join("-");
  const known = recall(keyOf(values.code.trim().toUpperCase()));
  const path = `/${encodeURIComponent(values.code.trim())}/players`;
  const body = { name: values.name, secret: state.secret };
  const { code, token } = known ?? (await connection.persist(() => post(path, "", body)));
  keep({ ...known, code, token });
  history.replaceState(null, "", `#race?${code}`);
  connection.notice = "";
  open(code);
}

export function close() {
  state.stop?.();
  state = {};
  board.hand = null;
}

export function open(link) {
  close();
  const code = link.match(/^[a-z0-9]*/i)[0].toUpperCase();
  values.code = code;
  Object.assign(state, { code, member: HAS_SERVER && recall(keyOf(code)) });
  if (!state.member) return;
  state.stop = watch(state.member, accept, (message) => {
    remember(keyOf(code), null);
    open(code);
    connection.notice = message;
    redraw();
  });
}

export const translate = () => connection.enqueue(() => act({ do: "open" }));
export const pressKey = (event) => hasBoard() && board.pressKey(event);

export const frame = () => ({
  look: [state.member && state.room?.phase !== "over" && "racing", hasBoard() && "has-board"],
  announcement: hasBoard() && board.announcement,
  showsConnection: Boolean(state.member),
});

export function view() {
  const { member, room, isOffline } = state;
  if (!member)
    return h(
      "div.panel.sheet#race-start",
      h("h2", word("race")),
      HAS_SERVER ? joining() : noServer(),
    );
  return [
    (isOffline || connection.isCutOff) &&
      h("p.offline#race-offline", { role: "status" }, word("reconnecting")),
    room && (hasBoard() ? playing(room) : panel(room)),
  ];
}

const noServer = () =>
  h(
    "div.stack#race-needs-server",
    h("p", word("needsServer")),
    linkButton(word("playDuel"), "#duel"),
    linkButton(word("setForClass"), "#worksheet"),
  );

const joining = () => [
  form(
    ".stack#join-form",
    () => connection.enqueue(join, "join"),
    {},
    labelled(
      word("roomCode"),
      textBox(values, "code", { required: true, autocapitalize: "characters" }),
    ),
    labelled(word("yourName"), textBox(values, "name", { required: true, maxlength: 40 })),
    h("button.primary", word("enter")),
  ),
  !state.code && linkButton(word("hostRace"), "#host", { id: "host-race" }),
];

function playing(room) {
  const { question, total, pace, you, can_claim } = room;
  return board.draw({
    label: you.name,
    stats: [
      stat("handNumber", `${question} / ${total}`, { id: "race-place" }),
      stat("score", you.points),
      pace !== "own" &&
        stat("time", clockText(secondsLeft(room, state.since)), { id: "race-time" }),
    ],
    tools: [
      board.undoTool(),
      can_claim && board.tool("none", word("none")),
      pace === "own" && board.tool("skip", word("skip")),
    ],
  });
}

function headline({ phase, paused, you }) {
  if (phase === "lobby") return word("youAreIn");
  if (phase === "over") return word("raceOver");
  if (paused) return word("paused");
  if (you.earned) return `✓ ${word("points", { points: you.earned })}`;
  if (phase === "reveal") return word("handClosed");
  return word(you.is_done ? "allDone" : "working");
}

const panel = (room) =>
  h(
    "div.panel.sheet#race-panel",
    h("h2#race-headline", { role: "status" }, headline(room)),
    h("p#race-you", `${room.you.name} · ${word("score")} ${room.you.points}`),
    ["reveal", "over"].includes(room.phase) ? ranking(room.top) : h("p", word("watchScreen")),
  );

setInterval(() => hasBoard() && redraw(), 250);
