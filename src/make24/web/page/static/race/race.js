// A player's screen in a race. The server holds the hands, the clock and the points.

import { Board } from "../core/board.js";
import { Connection } from "../core/connection.js";
import { h, redraw } from "../core/dom.js";
import { button, clockText, linkButton, stat } from "../core/parts.js";
import { record } from "../core/progress.js";
import { ideaInSteps, ranking } from "../core/projector.js";
import { sound } from "../core/sounds.js";
import { profileName, profiles } from "../core/storage.js";
import { HAS_SERVER } from "../core/transport.js";
import { word } from "../core/words.js";
import { expectName, joinForm, openForm, sendForm } from "./join_form.js";
import { forgetMember, isKept, keepMember, leaveRoom, memberOf } from "./members.js";
import { call, get, post, secondsLeft, watch } from "./room_client.js";

export const connection = new Connection();
const board = new Board(connection, act);
const FEW_TRIES = 3;
const REMOVED_POLL_MS = 2000;
// What a refusal of a member's request means.
const ENDINGS = { 401: "leftRoom", 403: "wasRemoved", 404: "roomGone", 410: "placeMoved" };
const WAITS = { removed: "needsHost", locked: "lockedOut" };

// `member` outlives a reload. Until the host lets her in, there is a `claim` and no `room`.
let state = {};

const isPlaying = (room) =>
  room?.phase === "playing" && !room.paused && !room.you.is_done && room.you.tries_left > 0;
const handOf = ({ question }) => `${state.member.code} ${question}`;
const hasBoard = () => isPlaying(state.room) && board.hand === handOf(state.room);

function keep(changes) {
  state.member = { ...state.member, ...changes };
  keepMember(state.member);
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

function addToRecord({ pace, question, total, you }) {
  // A sister who races on this device under her own name is not the player whose record is open.
  const isHers = (name) => name?.toLowerCase() === you.name.toLowerCase();
  if (!isHers(profileName()) && profiles().names.some(isHers)) return;
  const { solved, first_tries } = you;
  const hands = pace === "own" ? total : question;
  const finished = { race: state.member.code, hands, solved, first_tries };
  connection.enqueue(() => record(connection, finished));
}

function accept(view) {
  state.isOffline = !view;
  if (view?.claim) acceptClaim(view.claim);
  else if (view) acceptRoom(view);
  redraw();
}

function acceptClaim(claim) {
  state.claim = claim;
  if (!state.member.isWaiting) keep({ isWaiting: true });
}

function acceptRoom(room) {
  const { room: before, member } = state;
  const { phase, question, you } = room;
  if (phase !== before?.phase) connection.notice = "";
  if (phase === "over" && before?.phase !== "over") addToRecord(room);
  Object.assign(state, { room, claim: null, since: performance.now() });
  connection.retry();
  if (phase !== before?.phase || question !== before.question) findMissed(room);
  if (before?.you.claim && !you.claim && you.name === before.you.name)
    connection.notice = word("notLetIn", { name: before.you.namesake });
  if (you.name !== member.name || member.isWaiting) keep({ name: you.name, isWaiting: false });
  if (you.is_renamed && you.name !== member.toldName) {
    connection.notice = word("wasRenamed", you);
    keep({ toldName: you.name });
  }
  if (isPlaying(room) && !hasBoard())
    connection.enqueue(() => hasBoard() || act({ do: "open" }), `open ${question}`);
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

function goTo(code) {
  history.replaceState(null, "", code ? `#race?${code}` : "#race");
  connection.notice = "";
  open(code);
}

// With no `name`, the form is for the next pupil on this device.
function toForm(code, name) {
  expectName(name);
  goTo(code);
}

function leave(isForNext) {
  const { member, room } = state;
  const name = member.name ?? "";
  if (hasBoard() && !confirm(word("reallyLeave"))) return;
  const isOver = room?.phase === "over";
  forgetMember(member);
  toForm(isOver && !isForNext ? "" : member.code, isForNext ? "" : name);
  if (!isOver) connection.enqueue(() => leaveRoom(connection, member));
}

function askForPlace() {
  const { code, token } = state.member;
  connection.enqueue(() => connection.persist(() => call("POST", `/${code}/merge`, token)), "ask");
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
  const code = link
    .replace(/%20|\+/g, "")
    .match(/^[a-z0-9]*/i)[0]
    .toUpperCase();
  openForm(code);
  state.member = HAS_SERVER && memberOf(code);
  connection.retry();
  if (state.member) state.stop = watch(state.member, accept, end);
}

function end({ status }) {
  const { member } = state;
  forgetMember(member);
  close();
  connection.notice = "";
  const cause = member.isWaiting && status === 401 ? "notLetIn" : ENDINGS[status];
  state.ending = { cause: cause ?? "leftRoom", code: member.code, name: member.name };
  if (cause === "wasRemoved") awaitReturn(member);
  redraw();
}

// While his removal is on the screen, he joins again as soon as the host lets him back in.
async function awaitReturn({ code, token, name }) {
  const asked = state;
  let status = 403;
  while (![200, 401, 404, 410].includes(status)) {
    await new Promise((resolve) => setTimeout(resolve, REMOVED_POLL_MS));
    if (state !== asked) return;
    ({ status } = await call("GET", `/${code}`, token).catch((error) => error));
  }
  if (state !== asked) return;
  if (status === 404 || status === 410) state.ending.cause = ENDINGS[status];
  else {
    toForm(code, name);
    if (!state.member) sendForm(connection, goTo);
  }
  redraw();
}

// No tab goes on as a pupil whom another has given up. The server may know why it did.
addEventListener("storage", async () => {
  const asked = state;
  const { member } = asked;
  if (!member || isKept(member)) return;
  const refusal = await get(`/${member.code}`, member.token).catch((error) => error);
  if (state !== asked) return;
  if (memberOf(member.code)) open(member.code);
  else end(refusal);
  redraw();
});

export const translate = () => connection.enqueue(() => act({ do: "open" }));
export const pressKey = (event) => hasBoard() && board.pressKey(event);

export const frame = () => ({
  look: [state.member && state.room?.phase !== "over" && "racing", hasBoard() && "has-board"],
  announcement: hasBoard() && board.announcement,
  showsConnection: Boolean(state.member),
});

export function view() {
  const { member, room, claim, isOffline, ending } = state;
  if (ending) return ended(ending);
  if (!member)
    return h(
      "div.panel.sheet#race-start",
      h("h2", word("race")),
      HAS_SERVER ? joinForm(connection, goTo) : noServer(),
    );
  return [
    (isOffline || connection.isCutOff) &&
      h("p.offline#race-offline", { role: "status" }, word("reconnecting")),
    room ? (hasBoard() ? playing(room) : panel(room)) : (claim || isOffline) && waiting(claim),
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
      waysOut("leaveRoom"),
    ],
  });
}

const waysOut = (leaving) => [
  button(word("anotherPupil"), () => leave(true), { key: "next" }),
  button(word(leaving), () => leave(false), { key: "leave" }),
];

const headline = (text) =>
  h("h2#race-headline", { role: "status", tabindex: -1, autofocus: true }, text);

const claimNumber = (number) => h("b.claim-number", word("claimNumber", { number }));

// For the host's word, or with no `claim`, for the server.
const waiting = (claim) =>
  h(
    "div.panel.sheet#race-panel",
    headline(word(claim ? "waitForHost" : "working")),
    h("p#race-you", claim?.name ?? state.member.name),
    claim && [
      h("p", { role: "alert" }, word(WAITS[claim.cause] ?? "hostIsAsked", claim)),
      claimNumber(claim.number),
    ],
    h("div.actions", waysOut("leaveRoom")),
  );

// "Mei 2" may be Mei, whose first device has died.
function namesakeOffer({ namesake: name, claim }) {
  const offer = claim
    ? [h("p", word("hostIsAsked", { name })), claimNumber(claim)]
    : [h("p", word("wereYou", { name })), button(word("iAm", { name }), askForPlace)];
  return name && h("div.stack#namesake", offer);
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
  const [said, advice] = saying(room);
  const place = phase !== "lobby" && `${word("place")} ${you.place}`;
  const canSkip = pace === "own" && phase === "playing" && !paused && !you.tries_left;
  const missed = (state.missed ?? []).map(({ hand, steps }) => ideaInSteps(steps, hand));
  return h(
    "div.panel.sheet#race-panel",
    headline(said),
    h(
      "p#race-you",
      [you.name, `${word("score")} ${you.points}`, place].filter(Boolean).join(" · "),
    ),
    canSkip ? button(word("skip"), skip, { class: "primary" }) : advice && h("p", advice),
    namesakeOffer(you),
    h("ol.steps#race-missed", missed),
    ["reveal", "over"].includes(phase) && ranking(room.top),
    h(
      "div.actions",
      phase === "lobby" && !you.is_renamed && button(word("changeName"), mendName),
      waysOut(phase === "over" ? "joinAnother" : "leaveRoom"),
    ),
  );
}

// It names the pupil, since the next one may be reading it.
function ended({ cause, code, name }) {
  const hasRoom = cause !== "roomGone";
  return h(
    "div.panel.sheet#race-panel",
    headline(word(cause, { name: name ?? word("unknownPlayer") })),
    h("p", word("askForCode")),
    h(
      "div.actions",
      hasRoom && button(word("anotherPupil"), () => toForm(code, ""), { class: "primary" }),
      hasRoom && button(word("joinAgain"), () => toForm(code, name ?? "")),
      button(word("joinAnother"), () => goTo(""), { class: !hasRoom && "primary" }),
    ),
  );
}

setInterval(() => hasBoard() && redraw(), 250);
