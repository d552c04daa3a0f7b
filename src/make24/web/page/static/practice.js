// The Play screen. It sends actions, and draws the view that comes back.

import { board, tool } from "./board.js";
import { byId, element, fillForm, formula, formValues, showInAddressBar, today } from "./dom.js";
import { button, clockText, inTurn, stat } from "./parts.js";
import { ask, isCutOff, showTrouble } from "./requests.js";
import { addressOf, share } from "./sharing.js";
import { onOtherTab, ownKey, recall, remember, saved, update } from "./storage.js";
import { stars, word } from "./words.js";

const [tab, settings, box] = ["play-tab", "settings", "settings-box"].map(byId);
const DESK = ownKey("desk");
const run = inTurn(tab);

// The desk holds the timer and a half-typed answer, which change too often to send each time.
const state = { view: null, desk: { ...recall(DESK) }, ready: null, picked: null };
let table;

function request(progress, action) {
  const { view, desk, ready } = state;
  const sent = { ...desk, ready, today: today(), ...action };
  return ask("act", { saved: progress, cards: view?.dealt, action: sent });
}

const acting = (action) => async () => {
  const draft = state.desk.draft;
  const { view } = await update((progress) => request(progress, action));
  accept(view, draft);
  byId("settings-note").textContent = box.open ? view.notice : "";
  showTrouble(box.open ? "" : view.notice);
};
const tap = (action) => run.unlessBusy(acting(action));

// The player has looked up an answer, which must count in any round of that hand.
export const peek = (puzzle, everyTarget) =>
  update((progress) => request(progress, { do: "peek", puzzle, every_target: everyTarget }));

// `sent` is the draft that went with the request. Anything typed since then stays.
function accept(view, sent) {
  const before = state.view;
  const isSameRound = state.desk.round === view.id && (before || state.desk.turn === view.turn);
  const seconds = Math.max(view.seconds, (isSameRound && state.desk.seconds) || 0);
  const draft = isSameRound && state.desk.draft !== sent ? state.desk.draft : view.draft;
  state.view = view;
  note({ round: view.id, turn: view.turn, seconds, draft });
  draw();
  if (view.ending && !before?.ending && !box.open) byId("next").focus();
  if (view.id !== before?.id) prepare();
}

function note(changes) {
  remember(DESK, Object.assign(state.desk, changes));
}

async function prepare() {
  const { settings: chosen, dealt } = state.view;
  state.ready = null;
  // Without it, "Next hand" only takes a little longer.
  state.ready = await ask("prepare", { settings: chosen, cards: dealt }).catch(() => null);
}

function draw() {
  const { view, desk } = state;
  table.input.value = desk.draft;
  table.node.classList.toggle("hunting", view.hunting);
  table.show(view, {
    hand: `${view.id} ${view.hunting}`,
    label: view.label,
    stats: [
      stat("time", "", { id: "time" }),
      stat("streak", view.score.streak, { id: "streak" }),
      stat("score", view.score.points, { id: "score" }),
    ],
    hints: view.hints,
    tools: view.ending ? [] : toolsOf(view),
    after: view.ending ? ending(view) : hunt(view),
    onChoice: drawDeclare,
  });
  drawTime();
  drawSettings(view);
  showInAddressBar("play", view.id);
}

function toolsOf(view) {
  const action = (verb) => () => tap({ do: verb });
  const skip = view.own_is_waiting
    ? tool("skip", word("resume"), action("next"))
    : tool("skip", word(view.hunting ? "giveUp" : "skip"), action("skip"));
  const declare = () => tap({ do: "declare", place: state.picked ?? view.nearest });
  return [
    tool("undo", word("undo"), action("undo"), view.can_undo),
    tool("hint", view.hint_label || word("hint"), action("hint"), Boolean(view.hint_label)),
    view.can_declare && tool("declare", "", declare),
    view.can_claim && tool("none", word("none"), action("none")),
    skip,
  ];
}

function drawDeclare(place) {
  state.picked = place;
  const card = state.view.table[place ?? state.view.nearest];
  table.node.querySelector(".declare")?.replaceChildren(word("declare", card));
}

const foundItem = (pieces) =>
  element(
    "li",
    { class: "found" },
    ...formula(pieces),
    " ",
    element("small", {}, `✓ ${word("found")}`),
  );

function ideaItem({ found, formula: pieces }) {
  if (found) return foundItem(pieces);
  if (pieces) return element("li", {}, ...formula(pieces));
  return element("li", { class: "unfound", "aria-label": word("hidden") }, "?");
}

function hunt({ found }) {
  if (!found.length) return [];
  return [
    element(
      "ol",
      { id: "found", class: "ideas", "aria-label": word("foundSoFar") },
      ...found.map(foundItem),
    ),
  ];
}

function ending({ ending: { remarks, points, level, ideas, can_hunt }, ...view }) {
  const action = (id, text, verb, more = {}) =>
    button(text, () => tap({ do: verb }), { id, ...more });
  const next = word(view.own_is_waiting ? "resume" : "next");
  const buttons = [
    action("next", next, "next", { class: "primary", "aria-describedby": "reward remarks" }),
    can_hunt && action("again", word("again"), "again"),
    can_hunt && action("show-ideas", word("showIdeas"), "ideas"),
    view.is_daily &&
      button(word("shareResult"), () => shareDaily(view.daily), { id: "share-result" }),
  ];
  const reward = element("b", { class: "points" }, points ? word("points", { points }) : "");
  return [
    element("p", { id: "reward" }, reward, level ? stars(level) : ""),
    element("p", { id: "remarks" }, remarks),
    element("ol", { id: "ideas", class: "ideas", tabindex: 0 }, ...ideas.map(ideaItem)),
    element("div", { class: "actions" }, ...buttons.filter(Boolean)),
  ];
}

export const shareDaily = ({ result }) => share(`${result} ${addressOf("play", "daily")}`);

function drawSettings(view) {
  byId("instructions").textContent = view.instructions;
  byId("stakes").textContent = view.ending ? "" : view.stakes;
  byId("deal").textContent = word(view.own_is_open ? "skipAndDeal" : "deal");
  byId("stop-practising").hidden = !view.practising;
  byId("stop-practising").textContent = word("stopPractising", { name: view.practising });
  fillForm(settings, view.settings);
  for (const [name, isOffered] of Object.entries(view.offers)) {
    settings.elements[name].closest("label").hidden = !isOffered;
  }
}

function drawTime() {
  const { view, desk } = state;
  const seconds = view.clock ? Math.max(view.clock - desk.seconds, 0) : desk.seconds;
  byId("time").textContent = clockText(seconds);
  byId("time").classList.toggle("urgent", view.clock > 0 && seconds <= 10);
  // A clock that runs on behind another screen stays in sight.
  const isAway = view.clock > 0 && (tab.hidden || box.open);
  document.body.dataset.clock = box.dataset.clock = isAway ? clockText(seconds) : "";
}

function tick() {
  const { view, desk } = state;
  const isWatching = !document.hidden && !tab.hidden && !box.open;
  if (!view || isCutOff()) return;
  if (isWatching && view.today !== today()) tap({ do: "open" });
  if (view.outcome !== "playing" || !(view.clock || isWatching)) return;
  note({ seconds: desk.seconds + 1 });
  drawTime();
  if (view.clock && desk.seconds >= view.clock) tap({ do: "declare" });
}

export function open(link) {
  const technique = link.match(/^practise=([a-z-]+)/)?.[1];
  if (technique) run(acting({ do: "choose", settings: { technique } }));
  else run(acting(link === "daily" ? { do: "daily" } : { do: "open", link }));
}

function setUpSettings() {
  // An arrow key changes a closed list at each press, which is no choice yet.
  let browsing = false;
  for (const type of ["keydown", "pointerdown"]) {
    settings.addEventListener(type, () => {
      browsing = type === "keydown";
    });
  }
  settings.onchange = ({ target: { name } }) =>
    run(acting({ do: "choose", settings: { [name]: formValues(settings)[name] }, browsing }));
  byId("deal").onclick = () => {
    box.close();
    run(acting({ do: "deal" }));
  };
  byId("stop-practising").onclick = () => tap({ do: "choose", settings: { technique: "" } });
  byId("share").onclick = () => share(location.href);
}

export function setUp() {
  table = board(tab, (move) => tap({ do: "play", move }));
  table.input.oninput = () => note({ draft: table.input.value });
  setUpSettings();
  setInterval(tick, 1000);
  onOtherTab(async () => {
    const before = state.view;
    if (!before || tab.ariaBusy === "true") return;
    const reply = await request(saved(), { do: "open" }).catch(() => null);
    const isCurrent = state.view === before && tab.ariaBusy !== "true";
    if (isCurrent && reply?.view.id === before.id) accept(reply.view, state.desk.draft);
  });
}
