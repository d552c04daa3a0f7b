// The host's screen in a race, which is made for the projector.

import { goal, table } from "./cards.js";
import { Connection } from "./connection.js";
import { h, redraw } from "./dom.js";
import { save } from "./files.js";
import { choices, form, labelled, list, textBox } from "./forms.js";
import { markText } from "./mark.js";
import { button, clockText, dialog, linkButton } from "./parts.js";
import { call, get, post, secondsLeft, watch } from "./rooms.js";
import { isLoopback, qrCode } from "./sharing.js";
import { ideaInSteps, ranking, toggleFullScreen } from "./stage.js";
import { recall, remember } from "./storage.js";
import { HAS_SERVER } from "./transport.js";
import { word } from "./words.js";

const KEY = "make24.hosted";

export const connection = new Connection();
const values = { set: "", count: "10", seconds: "60" };

// `host` has the code and the token, `entry` how to join, and `ideas` those of the closed hand.
let state = {};

const hosted = () => recall(KEY)?.rooms ?? {};
const keep = (rooms) => remember(KEY, { version: 1, rooms });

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
const send = (route, body) =>
  inRoom(async (ask) => {
    await ask(post, route, body);
    connection.notice = "";
  });
const control = (verb, more) => send("/controls", { do: verb, ...more });
const advance = () => send("/next", { phase: state.room.phase, question: state.room.question });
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
  keep(Object.fromEntries(Object.entries(hosted()).filter(([each]) => each !== code)));
  close();
  if (connection.isShown) history.replaceState(null, "", "#host");
  connection.notice = message;
  redraw();
}

async function makeRoom() {
  const { set, count, level, seconds, pace } = values;
  const hands = set.trim() ? { set } : { count: Number(count), level, values: values.values };
  const body = { ...hands, seconds: Number(seconds), pace };
  const { code, token } = await connection.persist(() => post("", "", body));
  keep({ ...hosted(), [code]: token });
  location.hash = `#host?${code}`;
}

export function close() {
  state.stop?.();
  state = {};
  connection.retry();
}

export function open(link) {
  if (!HAS_SERVER) return location.replace("#race");
  values.set = link.includes("hands=") ? location.href : "";
  if (!Object.hasOwn(hosted(), link)) return;
  state = { host: { code: link, token: hosted()[link] }, players: { isOpen: false } };
  state.stop = watch(state.host, accept, (message) =>
    forget(link, state.isDeleting ? "" : message),
  );
}

export function pressKey({ key, target, repeat }) {
  const isClicker = key === "PageDown" || (key === " " && !target.closest("button"));
  if (state.room && isClicker && !repeat) advance();
}

export const frame = () => ({
  look: state.room && "has-stage",
  showsConnection: Boolean(state.host),
});

export function view() {
  const { host, room, isOffline } = state;
  if (!host) return HAS_SERVER && settings();
  const scenes = { lobby, playing: room?.pace === "own" ? grid : together, reveal, over: podium };
  return [
    (isOffline || connection.isCutOff) &&
      h("p.offline#host-offline", { role: "status" }, word("reconnecting")),
    room &&
      h(
        "div.board.stage#host-stage",
        h("div#host-scene", scenes[room.phase](room)),
        h("div.tools#host-tools", tools(room)),
      ),
    room && playerBox(room),
  ];
}

function settings() {
  const dealt = { disabled: Boolean(values.set.trim()) };
  const codes = Object.keys(hosted()).reverse();
  return form(
    ".panel.sheet.stack#host-form",
    () => connection.enqueue(makeRoom, "make"),
    {},
    h("h2", word("hostRace")),
    labelled(word("presentSource"), textBox(values, "set")),
    h(
      "div.fields",
      labelled(word("count"), list(values, "count", ["5", "10", "15", "20"], dealt)),
      labelled(word("level"), list(values, "level", choices("dealLevel"), dealt)),
      labelled(word("values"), textBox(values, "values", { placeholder: "1-13", ...dealt })),
      labelled(word("countdown"), list(values, "seconds", ["20", "30", "60", "120", "300"])),
      labelled(word("pace"), list(values, "pace", choices("pace"))),
    ),
    h("button.primary", word("makeRoom")),
    codes.length > 0 &&
      h(
        "div#own-rooms",
        h("p", word("ownRooms")),
        h(
          "div.actions",
          codes.map((code) => linkButton(code, `#host?${code}`)),
        ),
      ),
  );
}

function lobby({ players }) {
  const { address, others = [], code } = state.entry ?? {};
  const where = address
    ? [h("p", word("goTo")), h("p#room-address", `${address.replace(/^http:\/\//, "")}#race`)]
    : h("p.warning#room-address", state.entry && word("loopbackOnly"));
  const spare = others.length > 0 && h("small", word("orTry", { addresses: others.join("  ") }));
  return [
    h(
      "div.entry",
      h("div", where, h("p#room-code", state.host.code), spare),
      address && qrCode(code),
    ),
    h(
      "ul.names",
      players.map(({ name }) => h("li", name)),
    ),
  ];
}

const together = (room) => [
  h(
    "div.status",
    goal(room.board.target),
    h("b.clock", clockText(secondsLeft(room, state.since))),
    h("span", `${room.question} / ${room.total}`),
  ),
  room.paused ? h("p.table.banner", word("paused")) : table(room.board),
  h("p.message", word("solvedBy", { count: room.solved, total: room.players.length })),
];

function grid({ players, total, paused }) {
  const row = ({ name, marks }) =>
    h(
      "li",
      h("b", name),
      [...marks.padEnd(total)].map((sign) => h("span", { "data-sign": sign }, sign)),
    );
  return [h("h2", word(paused ? "paused" : "paceOwn")), h("ul#progress", players.map(row))];
}

function reveal({ board, question, top }) {
  const { found = [], unfound = [], more } = state.ideas?.question === question ? state.ideas : {};
  const ideas = [
    found.map(({ steps, count }) => ideaInSteps(steps, word("foundBy", { count }))),
    unfound.map((steps) => ideaInSteps(steps, word("foundByNobody"), { class: "unfound" })),
    more > 0 && h("li.unfound", `+ ${more}`),
  ];
  const hand = `${board.table.map(({ value }) => value).join("\u2002")} → ${board.target}`;
  return [h("h2", hand), h("div.reveal", h("ol.steps", ideas), ranking(top))];
}

const podium = ({ top }) => [h("h2", word("raceOver")), ranking(top.slice(0, 3), "podium")];

function playerBox({ players }) {
  const rename = ({ key, name }) => {
    const typed = prompt(word("rename"), name);
    if (typed) control("rename", { key, name: typed });
  };
  const remove = ({ key, name }) =>
    confirm(word("reallyRemove", { name })) && control("remove", { key });
  const row = (player) =>
    h(
      "li.line",
      { key: player.key },
      h("span", player.name),
      button(word("rename"), () => rename(player)),
      button(word("remove"), () => remove(player)),
    );
  return dialog(
    "player-box",
    state.players,
    word("players"),
    h("ul#player-list", players.map(row)),
  );
}

function tools({ phase, pace, paused, locked, question, total }) {
  const next = {
    lobby: "start",
    playing: pace === "own" ? "endRace" : "closeHand",
    reveal: question < total ? "next" : "showPodium",
  }[phase];
  const tool = (key, name, onclick, props) => button(word(name), onclick, { key, ...props });
  const mark = async (ask) => markText(await (await results(ask)).text());
  const download = async (ask) =>
    save(await (await results(ask)).blob(), `make24 ${state.host.code}.csv`);
  return [
    next && tool("next", next, advance, { id: "host-next", class: !paused && "declare" }),
    !next && tool("mark", "openInMark", () => inRoom(mark, "mark")),
    !next && tool("download", "downloadResults", () => inRoom(download, "download")),
    phase === "playing" &&
      tool("pause", paused ? "goOn" : "pause", () => control(paused ? "resume" : "pause"), {
        class: paused && "declare",
      }),
    next && tool("lock", locked ? "unlock" : "lock", () => control(locked ? "unlock" : "lock")),
    tool("players", "players", () => Object.assign(state.players, { isOpen: true })),
    tool(
      "delete",
      "deleteRoom",
      () => confirm(word("reallyDelete")) && inRoom(deleteRoom, "delete"),
    ),
    tool("screen", "fullScreen", toggleFullScreen),
    button("✕", () => location.assign("#host"), { key: "leave", "aria-label": word("dismiss") }),
    next && h("b.code", state.host.code),
  ];
}

setInterval(() => state.room?.seconds_left && redraw(), 250);
