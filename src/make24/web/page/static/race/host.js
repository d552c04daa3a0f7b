// The host's screen in a race, which is made for the projector.

import { Connection } from "../core/connection.js";
import { h, redraw } from "../core/dom.js";
import { save } from "../core/files.js";
import { icon } from "../core/icons.js";
import { button } from "../core/parts.js";
import { toggleFullScreen } from "../core/projector.js";
import { isLoopback } from "../core/sharing.js";
import { HAS_SERVER } from "../core/transport.js";
import { word } from "../core/words.js";
import { markText } from "../teach/mark.js";
import { loadShelf } from "../teach/shelf.js";
import { playerBox } from "./player_box.js";
import { scene } from "./projector_scenes.js";
import { call, get, post, watch } from "./room_client.js";
import { classOf, forgetRoom, hostTokens, openForm, roomForm } from "./room_form.js";

const ADDED_SECONDS = 30;
const ASKS = { removed: "asksToJoin", locked: "asksAsNext", here: "asksHere" };

export const connection = new Connection();

// `host` has the code and the token, `entry` how to join, and `ideas` those of the closed hand.
let state = {};

// `work` gets a function that makes a request of this room, for as long as it is the one shown.
function inRoom(work, name) {
  const asked = state;
  const { code, token } = asked.host;
  const ask = (send, route, body) =>
    connection.persist(
      () => send(`/${code}${route}`, token, body),
      () => state === asked,
    );
  connection.enqueue(() => work(ask, asked), name);
}

// These may be repeated, since the server takes no notice of a repeat.
const send = (route, body, onView) =>
  inRoom(async (ask) => {
    const view = await ask(post, route, body);
    connection.notice = "";
    onView?.(view);
  });
const control = (verb, more, onView) => send("/controls", { do: verb, ...more }, onView);

// A key is easily pressed once too often, so by key even the closing of a hand asks first.
function advance({ isByKey }) {
  const { phase, question, pace } = state.room;
  const warning = pace === "own" ? "reallyEndRace" : isByKey && "reallyCloseHand";
  if (phase === "playing" && warning && !confirm(word(warning))) return;
  state.showsEntry = false;
  send("/next", { phase, question });
}

const results = (ask) => ask((path, token) => call("GET", path, token), "/results");

async function findEntry(ask, asked) {
  const here = location.origin + location.pathname;
  const [address, ...others] = isLoopback() ? await ask(get, "/addresses") : [here];
  const { code } = await connection.ask("qr", {
    link: `${address ?? here}#race?${asked.host.code}`,
  });
  asked.entry = { address, others, code };
}

const lacksIdeas = () =>
  state.room?.phase === "reveal" && state.ideas?.question !== state.room.question;

async function findIdeas(ask, asked) {
  if (lacksIdeas()) asked.ideas = await ask(get, "/ideas");
}

function accept(room) {
  state.isOffline = !room;
  if (room) {
    Object.assign(state, { room, since: performance.now() });
    connection.retry();
    if (!state.entry) inRoom(findEntry, `entry ${state.host.code}`);
    if (lacksIdeas()) inRoom(findIdeas);
  }
  redraw();
}

async function deleteRoom(ask, asked) {
  asked.isDeleting = true;
  await ask((path, token) => call("DELETE", path, token), "").finally(() => {
    asked.isDeleting = false;
  });
  forget(asked.host.code);
}

function forget(code, message = "") {
  forgetRoom(code);
  close();
  if (connection.isShown) history.replaceState(null, "", "#host");
  connection.notice = message;
  openForm("");
  redraw();
}

export function close() {
  state.stop?.();
  state = {};
  connection.retry();
}

export function open(link) {
  if (!HAS_SERVER) return location.replace("#race");
  if (!Object.hasOwn(hostTokens(), link))
    return openForm(link.includes("hands=") ? location.href : "");
  state = { host: { code: link, token: hostTokens()[link] }, players: { isOpen: false } };
  loadShelf().then(redraw, () => {});
  state.stop = watch(state.host, accept, ({ message }) =>
    forget(link, state.isDeleting ? "" : message),
  );
}

export function pressKey(event) {
  const { key, target, repeat } = event;
  const isOnNext = target.id === "host-next" || !target.closest("button");
  if (!state.room || !(key === "PageDown" || (key === " " && isOnNext))) return;
  event.preventDefault();
  if (!repeat) advance({ isByKey: true });
}

export const frame = () => ({
  look: state.room && "has-stage",
  showsConnection: Boolean(state.host),
});

export function view() {
  const { host, room, isOffline } = state;
  if (!host) return HAS_SERVER && roomForm(connection);
  return [
    (isOffline || connection.isCutOff) &&
      h("p.offline#host-offline", { role: "status" }, word("reconnecting")),
    room &&
      h(
        "div.board.stage#host-stage",
        h("div#host-scene", scene(state)),
        room.lost > 0 && h("small#room-damage", word("roomDamage")),
        claimBar(room),
        h("div.tools#host-tools", tools(room)),
      ),
    room && playerBox(room, state.players, control),
  ];
}

// The oldest claim stays in its place until it is answered, so a tap cannot land on a newer one.
function claimBar({ claims: [claim, ...later] }) {
  if (!claim) return false;
  const decide = (verb) => () => control(verb, { claim: claim.number });
  return h(
    "div#host-claim",
    { key: claim.number, role: "alert" },
    h("b.claim-number", word("claimNumber", claim)),
    h("span", word(ASKS[claim.cause] ?? "asksForPlace", claim)),
    later.length > 0 && h("small", `+ ${later.length}`),
    h(
      "div.line",
      button(word("letIn"), decide("admit"), { class: "primary once" }),
      button(word("refuseClaim"), decide("refuse"), { class: "once" }),
    ),
  );
}

function tools({ phase, pace, paused, locked, question, total, title, added, lesson }) {
  const next = {
    lobby: "start",
    playing: pace === "own" ? "endRace" : "closeHand",
    reveal: question < total ? "next" : "showPodium",
  }[phase];
  const className = classOf(lesson);
  const tool = (key, name, onclick, props) => button(word(name), onclick, { key, ...props });
  const mark = async (ask) => {
    const [key, id] = lesson ?? [];
    if (key) await connection.persist(loadShelf);
    if (classOf(lesson)) location.hash = `#mark?class=${key}&lesson=${id}`;
    else markText(await (await results(ask)).text(), title || `${word("race")} ${state.host.code}`);
  };
  const addTime = () => control("extend", { question, seconds: added + ADDED_SECONDS });
  const toggleEntry = () => Object.assign(state, { showsEntry: !state.showsEntry });
  const download = async (ask) =>
    save(await (await results(ask)).blob(), `make24 ${state.host.code}.csv`);
  return [
    next &&
      tool("next", next, () => advance({}), {
        id: "host-next",
        class: !paused && "declare",
        "data-first": true,
      }),
    !next && tool("mark", "openInMark", () => inRoom(mark, "mark")),
    !next && tool("download", "downloadResults", () => inRoom(download, "download")),
    phase === "playing" &&
      tool("pause", paused ? "goOn" : "pause", () => control(paused ? "resume" : "pause"), {
        class: paused && "declare",
      }),
    phase === "reveal" &&
      question < total &&
      tool("end", "endRace", () => confirm(word("reallyEndRace")) && control("end")),
    phase === "playing" && pace === "together" && tool("time", "addTime", addTime),
    next &&
      phase !== "lobby" &&
      tool("entry", state.showsEntry ? "hideEntry" : "showEntry", toggleEntry),
    next && tool("lock", locked ? "unlock" : "lock", () => control(locked ? "unlock" : "lock")),
    tool("players", "players", () => Object.assign(state.players, { isOpen: true, merging: null })),
    tool(
      "delete",
      "deleteRoom",
      () =>
        confirm(word(lesson ? "reallyDeleteForClass" : "reallyDelete")) &&
        inRoom(deleteRoom, "delete"),
    ),
    tool("screen", "fullScreen", toggleFullScreen),
    button(icon("cross"), () => location.assign("#host"), {
      key: "leave",
      "aria-label": word("dismiss"),
    }),
    className && h("span#race-class", word("marksFor", { name: className })),
    next && h("b.code", state.host.code),
  ];
}

setInterval(() => state.room?.seconds_left && redraw(), 250);
