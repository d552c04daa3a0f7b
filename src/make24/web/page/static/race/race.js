// A player's screen in a race. The server holds the hands, the clock and the points.

import { Board } from "../core/board.js";
import { Connection } from "../core/connection.js";
import { h, redraw } from "../core/dom.js";
import { form, labelled, textBox } from "../core/forms.js";
import { button, clockText, linkButton, stat } from "../core/parts.js";
import { record } from "../core/progress.js";
import { ideaInSteps, ranking } from "../core/projector.js";
import { sound } from "../core/sounds.js";
import { profileName, recall, remember, STORED } from "../core/storage.js";
import { HAS_SERVER } from "../core/transport.js";
import { word } from "../core/words.js";
import { call, get, post, secondsLeft, watch } from "./room_client.js";

export const connection = new Connection();
const board = new Board(connection, act);
const FEW_TRIES = 3;
const DEVICE = STORED.deviceId.key;
// What a refusal of a member's request means.
const ENDINGS = { 401: "leftRoom", 403: "wasRemoved", 404: "roomGone" };
const values = { code: "", name: profileName() };

// `member` outlives a reload: the code, the token, and the steps taken in the current question.
let state = {};

const keyOf = (code) => STORED.raceMember.key + code;
const isPlaying = (room) =>
  room?.phase === "playing" && !room.paused && !room.you.is_done && room.you.tries_left > 0;
const handOf = ({ question }) => `${state.member.code} ${question}`;
const hasBoard = () => isPlaying(state.room) && board.hand === handOf(state.room);

function keep(changes) {
  state.member = { version: STORED.raceMember.version, ...state.member, ...changes };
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
  if (action.do !== "open") connection.notice = "";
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
    const before = state.room;
    Object.assign(state, { room, since: performance.now() });
    connection.retry();
    if (room.phase !== before?.phase || room.question !== before.question) findMissed(room);
    if (room.you.is_renamed && room.you.name !== state.member.toldName) {
      connection.notice = word("wasRenamed", room.you);
      keep({ toldName: room.you.name });
    }
    if (isPlaying(room) && !hasBoard())
      connection.enqueue(() => hasBoard() || act({ do: "open" }), `open ${room.question}`);
  }
  redraw();
}

function findMissed({ phase, you }) {
  const asked = state;
  const { code, token } = asked.member;
  const wanted = Symbol();
  Object.assign(asked, { missed: [], wanted });
  if (phase !== "over" && (phase !== "reveal" || you.earned)) return;
  const isWanted = () => state === asked && asked.wanted === wanted;
  connection.enqueue(async () => {
    const missed = await connection.persist(() => get(`/${code}/missed`, token), isWanted);
    if (isWanted()) asked.missed = missed;
  });
}

const randomText = () => crypto.getRandomValues(new Uint32Array(5)).join("-");

async function join() {
  // If the reply is lost, the same secret brings back the same player.
  state.secret ??= randomText();
  if (!recall(DEVICE)) remember(DEVICE, randomText());
  const known = recall(keyOf(values.code.trim().toUpperCase()));
  const path = `/${encodeURIComponent(values.code.trim())}/players`;
  const body = { name: values.name, secret: state.secret, device: String(recall(DEVICE)) };
  const { code, token } = known ?? (await connection.persist(() => post(path, "", body)));
  keep({ ...known, code, token });
  goTo(code);
}

function goTo(code) {
  history.replaceState(null, "", code ? `#race?${code}` : "#race");
  connection.notice = "";
  open(code);
}

// With `isForNext`, the next pupil joins the same room from this device.
function leave(isForNext) {
  const { member, room } = state;
  const isLost = room.phase !== "over" && room.phase !== "lobby";
  if (isLost && !confirm(word("reallyLeave"))) return;
  connection.enqueue(async () => {
    state.stop();
    if (room.phase !== "over")
      await call("POST", `/${member.code}/leave`, member.token).catch(() => {});
    remember(keyOf(member.code), null);
    values.name = isForNext ? "" : room.you.name;
    goTo(isForNext ? member.code : "");
  }, "leave");
}

function mendName() {
  const { member, room } = state;
  const name = prompt(word("yourName"), room.you.name);
  const send = () => post(`/${member.code}/name`, member.token, { name });
  if (name) connection.enqueue(async () => accept(await connection.persist(send)));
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
  state.stop = watch(state.member, accept, ({ status }) => {
    remember(keyOf(code), null);
    close();
    state.ending = ENDINGS[status];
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
  const { member, room, isOffline, ending } = state;
  if (ending) return ended(ending);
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
    h("p", word("getServer")),
    h("code", "make24 serve --host 0.0.0.0"),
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
      stat("place", you.place, { id: "race-rank" }),
      pace !== "own" &&
        stat("time", clockText(secondsLeft(room, state.since)), { id: "race-time" }),
    ],
    lead: [
      pace === "own" && you.earned_before > 0 && h("p#race-earned", tick(you.earned_before)),
      you.tries_left <= FEW_TRIES &&
        h("p#race-tries", word("triesLeft", { count: you.tries_left })),
    ],
    tools: [
      board.undoTool(),
      can_claim && board.tool("none", word("none")),
      pace === "own" && board.tool("skip", word("skip")),
      button(word("leaveRoom"), () => leave(false), { key: "leave" }),
    ],
  });
}

const tick = (points) => `✓ ${word("points", { points })}`;

// The headline of a state, and what to do next.
function saying({ phase, paused, you }) {
  if (phase === "lobby") return [word("youAreIn"), word("watchScreen")];
  if (phase === "over") return [word("raceOver")];
  if (paused) return [word("paused"), word("watchScreen")];
  if (you.earned) return [tick(you.earned), word("watchScreen")];
  if (phase === "reveal") return [word("handClosed")];
  if (you.is_done) return [word("allDone"), you.earned_before > 0 && tick(you.earned_before)];
  return you.tries_left ? [word("working")] : [word("noTries"), word("watchScreen")];
}

function skip() {
  const { member, room } = state;
  const body = { question: room.question, do: "skip" };
  const send = () => post(`/${member.code}/moves`, member.token, body);
  connection.enqueue(async () => accept((await connection.persist(send)).view), "skip");
}

function panel(room) {
  const { phase, pace, paused, you } = room;
  const [headline, advice] = saying(room);
  const place = phase !== "lobby" && `${word("place")} ${you.place}`;
  const canSkip = pace === "own" && phase === "playing" && !paused && !you.tries_left;
  const missed = (state.missed ?? []).map(({ hand, steps }) => ideaInSteps(steps, hand));
  return h(
    "div.panel.sheet#race-panel",
    h("h2#race-headline", { role: "status", tabindex: -1, autofocus: true }, headline),
    h(
      "p#race-you",
      [you.name, `${word("score")} ${you.points}`, place].filter(Boolean).join(" · "),
    ),
    canSkip ? button(word("skip"), skip, { class: "primary" }) : advice && h("p", advice),
    h("ol.steps#race-missed", missed),
    ["reveal", "over"].includes(phase) && ranking(room.top),
    h(
      "div.actions",
      phase === "lobby" && !you.is_renamed && button(word("changeName"), mendName),
      phase !== "over" && button(word("anotherPupil"), () => leave(true), { key: "next" }),
      button(word(phase === "over" ? "joinAnother" : "leaveRoom"), () => leave(false), {
        key: "leave",
      }),
    ),
  );
}

const ended = (ending) =>
  h(
    "div.panel.sheet#race-panel",
    h("h2#race-headline", { role: "status" }, word(ending)),
    h("p", word("askForCode")),
    button(word("joinAnother"), () => goTo(""), { class: "primary" }),
  );

setInterval(() => hasBoard() && redraw(), 250);
