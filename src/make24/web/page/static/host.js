// The host's screen in a race, which is made for the projector.

import { byId, element, formValues } from "./dom.js";
import { save } from "./files.js";
import { button, clockText, inTurn } from "./parts.js";
import { showTrouble } from "./requests.js";
import { call, get, post, secondsLeft, watch } from "./rooms.js";
import { isLoopback, qrCode } from "./sharing.js";
import { goal, hugeCards, ideaInSteps, ranking, toggleFullScreen } from "./stage.js";
import { recall, remember } from "./storage.js";
import { HAS_SERVER } from "./transport.js";
import { word } from "./words.js";

const [tab, form, stage] = ["host-tab", "host-form", "host-stage"].map(byId);
const run = inTurn(tab);
const KEY = "make24.hosted";

// `room` has the code and the token, `entry` how to join, and `ideas` those of the closed hand.
let state = {};

const hosted = () => recall(KEY)?.rooms ?? {};
const keep = (rooms) => remember(KEY, { version: 1, rooms });
const path = (route = "") => `/${state.room.code}${route}`;
// These wait their turn, since the server takes no notice of a repeat.
const send = (route, body) =>
  run(() => post(path(route), state.room.token, body).then(() => showTrouble("")));
const control = (verb, more) => send("/controls", { do: verb, ...more });
const advance = () => send("/next", { phase: state.view.phase, question: state.view.question });
const results = () => call("GET", path("/results"), state.room.token);

async function findEntry() {
  const { room } = state;
  const here = location.origin + location.pathname;
  const [address, ...others] = isLoopback() ? await get(path("/addresses"), room.token) : [here];
  const code = await qrCode(`${address ?? here}#race?${room.code}`);
  if (state.room === room) state.entry = { address, others, code };
  draw();
}

function accept(view) {
  byId("host-offline").hidden = Boolean(view);
  if (!view) return;
  Object.assign(state, { view, since: performance.now() });
  if (!state.entry) run(findEntry);
  if (lacksIdeas()) run(findIdeas);
  draw();
}

const lacksIdeas = () =>
  state.view?.phase === "reveal" && state.ideas?.question !== state.view.question;

async function findIdeas() {
  if (!lacksIdeas()) return;
  state.ideas = await get(path("/ideas"), state.room.token);
  draw();
}

function lobby({ players }) {
  const { address, others, code } = state.entry ?? { others: [] };
  const where = address
    ? [
        element("p", {}, word("goTo")),
        element("p", { id: "room-address" }, `${address.replace(/^http:\/\//, "")}#race`),
      ]
    : [
        element(
          "p",
          { id: "room-address", class: "warning" },
          state.entry ? word("loopbackOnly") : "",
        ),
      ];
  const spare = others.length
    ? element("small", {}, word("orTry", { addresses: others.join("  ") }))
    : "";
  return [
    element(
      "div",
      { class: "entry" },
      element("div", {}, ...where, element("p", { id: "room-code" }, state.room.code), spare),
      address ? code : "",
    ),
    element("ul", { class: "names" }, ...players.map(({ name }) => element("li", {}, name))),
  ];
}

function together(view) {
  const solved = word("solvedBy", { count: view.solved, total: view.players.length });
  return [
    element(
      "div",
      { class: "status" },
      goal(view.board),
      element("b", { class: "clock" }),
      element("span", {}, `${view.question} / ${view.total}`),
    ),
    view.paused ? element("p", { class: "table banner" }, word("paused")) : hugeCards(view.board),
    element("p", { class: "message" }, solved),
  ];
}

function grid({ players, total, paused }) {
  const row = ({ name, marks }) =>
    element(
      "li",
      {},
      element("b", {}, name),
      ...[...marks.padEnd(total)].map((sign) => element("span", { "data-sign": sign }, sign)),
    );
  return [
    element("h2", {}, paused ? word("paused") : word("paceOwn")),
    element("ul", { id: "progress" }, ...players.map(row)),
  ];
}

function reveal({ board, question, top }) {
  const { found, unfound, more } =
    state.ideas?.question === question ? state.ideas : { found: [], unfound: [] };
  const caption = (text) => element("small", {}, text);
  const ideas = [
    ...found.map(({ steps, count }) => ideaInSteps(steps, caption(word("foundBy", { count })))),
    ...unfound.map((steps) =>
      Object.assign(ideaInSteps(steps, caption(word("foundByNobody"))), { className: "unfound" }),
    ),
    ...(more ? [element("li", { class: "unfound" }, `+ ${more}`)] : []),
  ];
  const hand = `${board.table.map(({ value }) => value).join("\u2002")} → ${board.target}`;
  return [
    element("h2", {}, hand),
    element("div", { class: "reveal" }, element("ol", { class: "steps" }, ...ideas), ranking(top)),
  ];
}

const podium = ({ top }) => [
  element("h2", {}, word("raceOver")),
  ranking(top.slice(0, 3), "podium"),
];

function drawPlayers() {
  const row = ({ key, name }) =>
    element(
      "li",
      { class: "line" },
      element("span", {}, name),
      button(word("rename"), () => {
        const typed = prompt(word("rename"), name);
        if (typed) control("rename", { key, name: typed });
      }),
      button(
        word("remove"),
        () => confirm(word("reallyRemove", { name })) && control("remove", { key }),
      ),
    );
  const listed = JSON.stringify(state.view.players.map(({ name }) => name));
  if (listed !== state.listed) byId("player-list").replaceChildren(...state.view.players.map(row));
  state.listed = listed;
}

async function openInMark() {
  const text = await (await results()).text();
  const marking = byId("mark-form");
  marking.reset();
  marking.elements.pasted.value = text;
  location.hash = "#mark";
  setTimeout(() => marking.requestSubmit());
}

async function deleteRoom() {
  await call("DELETE", path(), state.room.token);
  forget(state.room.code);
}

function forget(code) {
  keep(Object.fromEntries(Object.entries(hosted()).filter(([each]) => each !== code)));
  location.replace("#host");
}

function toolsOf({ phase, pace, paused, locked, question, total }) {
  const closing = pace === "own" ? "endRace" : "closeHand";
  const next = {
    lobby: "start",
    playing: closing,
    reveal: question < total ? "next" : "showPodium",
  }[phase];
  const task = (name, work) => button(word(name), () => run(work));
  const ending = [
    task("openInMark", openInMark),
    task("downloadResults", async () =>
      save(await (await results()).blob(), `make24 ${state.room.code}.csv`),
    ),
  ];
  return [
    ...(next
      ? [button(word(next), advance, { id: "host-next", class: paused ? "" : "declare" })]
      : ending),
    phase === "playing" &&
      button(word(paused ? "goOn" : "pause"), () => control(paused ? "resume" : "pause"), {
        class: paused ? "declare" : "",
      }),
    next && button(word(locked ? "unlock" : "lock"), () => control(locked ? "unlock" : "lock")),
    button(word("players"), () => byId("player-box").showModal()),
    button(word("deleteRoom"), () => confirm(word("reallyDelete")) && run(deleteRoom)),
    button(word("fullScreen"), toggleFullScreen),
    button("✕", () => location.assign("#host"), { "aria-label": word("dismiss") }),
    next && element("b", { class: "code" }, state.room.code),
  ].filter(Boolean);
}

function draw() {
  const { view } = state;
  stage.hidden = !view;
  form.hidden = Boolean(state.room);
  if (!view) return;
  const screens = { lobby, playing: view.pace === "own" ? grid : together, reveal, over: podium };
  byId("host-scene").replaceChildren(...screens[view.phase](view));
  // The buttons stay while answers come in, so that a click on one is never lost.
  const tools = [view.phase, view.question, view.paused, view.locked].join();
  if (tools !== state.tools) byId("host-tools").replaceChildren(...toolsOf(view));
  state.tools = tools;
  drawPlayers();
  drawClock();
}

function drawClock() {
  stage
    .querySelector(".clock")
    ?.replaceChildren(state.view ? clockText(secondsLeft(state.view, state.since)) : "");
}

async function makeRoom() {
  const { set, count, level, values, seconds, pace } = formValues(form);
  const hands = set.trim() ? { set } : { count: Number(count), level, values };
  const { code, token } = await post("", "", { ...hands, seconds: Number(seconds), pace });
  keep({ ...hosted(), [code]: token });
  location.hash = `#host?${code}`;
}

export function close() {
  state.stop?.();
  state = {};
}

export function open(link) {
  if (!HAS_SERVER) return location.replace("#race");
  close();
  const token = Object.hasOwn(hosted(), link) && hosted()[link];
  const codes = Object.keys(hosted()).reverse();
  form.elements.set.value = link.includes("hands=") ? location.href : "";
  form.oninput();
  byId("own-rooms").hidden = !codes.length;
  byId("own-rooms").lastElementChild.replaceChildren(
    ...codes.map((code) => element("a", { class: "button", href: `#host?${code}` }, code)),
  );
  state.room = token && { code: link, token };
  draw();
  if (!token) return;
  state.stop = watch(state.room, accept, (message) => {
    forget(link);
    setTimeout(() => showTrouble(message), 100);
  });
}

export function setUp() {
  form.oninput = () => {
    for (const name of ["count", "level", "values"])
      form.elements[name].disabled = Boolean(form.elements.set.value.trim());
  };
  form.onsubmit = (event) => {
    event.preventDefault();
    run.unlessBusy(makeRoom);
  };
  addEventListener("keydown", ({ key, target, repeat }) => {
    const isClicker = key === "PageDown" || (key === " " && !target.closest("button, dialog"));
    if (state.view && isClicker && !repeat) advance();
  });
  setInterval(drawClock, 250);
}
