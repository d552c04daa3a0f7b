// Playing a set: ten hands against the clock, a friend's challenge, or a teacher's sheet.

import { board, tool } from "./board.js";
import { byId, element } from "./dom.js";
import { record, startRun } from "./games.js";
import { keepHandIns } from "./handins.js";
import { button, clockText, inTurn, stat } from "./parts.js";
import { ask, isCutOff } from "./requests.js";
import { addressOf, qrCode, share } from "./sharing.js";
import { ownKey, profileName, recall, remember } from "./storage.js";
import { word } from "./words.js";

const tab = byId("set-tab");
const panel = element("div", { class: "panel sheet" });
const run = inTurn(tab);
const TICK_MS = 100;

// `key` is where the attempt is saved, and `spent` the milliseconds on the current hand.
let state = { view: null };
let table;

const acting = (action) => async () => {
  const asked = state;
  const { key, link, rival, view: before, spent } = asked;
  const sent = { link, rival, turn: before?.turn, tenths: Math.round(spent / 100), ...action };
  const { saved, view } = await ask("attempt", { saved: recall(key), action: sent });
  remember(key, saved);
  if (state !== asked) return;
  const isSameHand = before?.current === view.current && before?.stage === view.stage;
  const [clockKey, clockHand, clockSpent] = [recall(ownKey("clock"))].flat();
  const kept = !before && clockKey === key && clockHand === view.current ? clockSpent : 0;
  if (!isSameHand || (typeof action.move === "string" && view.board?.tone !== "bad"))
    table.input.value = "";
  Object.assign(state, {
    view,
    spent: Math.max(100 * (view.tenths ?? 0), isSameHand ? state.spent : kept),
  });
  if (view.stage === "finished" && view.level) state.best = (await record(view.result)).best;
  const isHandIn = view.stage === "finished" && !view.is_timed;
  if (isHandIn) state.code = await qrCode(addressOf("result", view.result));
  draw();
};
const tap = (action) => run.unlessBusy(acting(action));

function draw() {
  const { view } = state;
  table.node.hidden = view?.stage !== "playing";
  panel.hidden = !view || view.stage === "playing";
  if (!view) return;
  if (view.stage === "playing") return drawBoard(view);
  panel.replaceChildren(
    element("h2", {}, view.title),
    ...(view.stage === "start" ? opening(view) : ending(view)),
  );
  panel.querySelector("input, .primary")?.focus({ preventScroll: true });
}

function opening({ introduction, is_timed }) {
  const name = element("input", {
    name: "name",
    maxlength: 40,
    autocomplete: "off",
    value: profileName(),
  });
  const form = element(
    "form",
    { class: "stack" },
    element("label", is_timed ? { hidden: "" } : {}, element("span", {}, word("yourName")), name),
    element("button", { class: "primary" }, word("start")),
  );
  name.disabled = is_timed;
  form.onsubmit = (event) => {
    event.preventDefault();
    tap({ do: "start", name: name.value });
  };
  queueMicrotask(() => is_timed && form.lastChild.focus());
  return [...introduction.map((line) => element("p", {}, line)), form];
}

function drawBoard(view) {
  const action = (verb) => () => tap({ do: verb });
  const { won, current, is_timed } = view;
  table.show(view.board, {
    hand: `${view.link} ${current}`,
    wasWon: view.board.tone === "good" && view.board.outcome === "playing",
    stats: [
      stat("handNumber", `${current + 1} / ${won.length}`, { id: "set-place" }),
      is_timed ? stat("time", "", { id: "set-time" }) : stat("solved", won.filter(Boolean).length),
    ],
    hints: view.hints,
    tools: [
      tool("undo", word("undo"), action("undo"), view.board.can_undo),
      view.hint_label && tool("hint", view.hint_label, action("hint"), view.can_hint),
      view.can_claim && tool("none", word("none"), action("none")),
      tool("skip", view.skip_label, action("skip")),
      !is_timed && tool("finish", word("handIn"), action("finish")),
    ],
  });
  drawTime();
}

function drawTime() {
  const text = clockText((100 * state.view.earlier_tenths + state.spent) / 1000);
  if (byId("set-time")) byId("set-time").textContent = text;
}

function tick(elapsed) {
  const { view } = state;
  // A run's clock does not stop for another screen, where the answer could be looked up.
  const isWatching = view?.is_timed || (!tab.hidden && !document.hidden);
  if (view?.stage !== "playing" || !isWatching || isCutOff() || tab.ariaBusy === "true") return;
  state.spent += elapsed;
  remember(ownKey("clock"), [state.key, view.current, Math.round(state.spent)]);
  drawTime();
}

function times({ rows, rival }) {
  const most = Math.max(...rows.map(({ seconds, par }) => Math.max(seconds, par)));
  const cell = (value) => element("td", {}, value ? value.toFixed(1) : "–");
  const line = (row) => {
    const bar = element("td", {
      class: `bar ${row.seconds <= row.par ? "fast" : ""}`,
      "aria-hidden": true,
    });
    bar.style.setProperty("--time", `${(100 * row.seconds) / most}%`);
    bar.style.setProperty("--par", `${(100 * row.par) / most}%`);
    const marks = `${row.won ? "✓" : "✗"}${" 💡".repeat(Math.min(row.hints, 3))}`;
    const hand = element("th", { scope: "row" }, `${row.hand} ${marks}`);
    return element(
      "tr",
      {},
      hand,
      bar,
      cell(row.seconds),
      cell(row.par),
      ...(rival ? [cell(row.rival)] : []),
    );
  };
  const headings = [word("cards"), "", word("seconds"), word("par"), ...(rival ? [rival] : [])];
  const head = headings.map((text) =>
    element(text ? "th" : "td", text ? { scope: "col" } : {}, text),
  );
  return element("table", { id: "times" }, element("tr", {}, ...head), ...rows.map(line));
}

function ending(view) {
  const result = addressOf("result", view.result);
  const headline = element("p", { id: "set-headline" }, view.headline);
  if (!view.is_timed) return [headline, ...handIn(view, result)];
  const buttons = [
    view.level &&
      button(word("runAgain"), () => run.unlessBusy(() => startRun(view.level)), {
        class: "primary",
      }),
    view.retry &&
      element("a", { class: "button", href: `#set?${view.retry}` }, word("retryMissed")),
    button(word("challenge"), () => share(result), { class: "challenge" }),
  ];
  return [
    headline,
    element("p", { id: "set-remarks" }, element("b", {}, state.best ?? ""), " ", view.remarks),
    element("div", { class: "actions" }, ...buttons.filter(Boolean)),
    times(view),
  ];
}

function handIn(view, result) {
  const buttons = [
    button(word("sendHandIn"), () => share(result), { class: "primary" }),
    view.can_resume && button(word("keepWorking"), () => tap({ do: "resume" })),
    button(
      word("anotherPupil"),
      () => confirm(word("reallyRestart", view)) && tap({ do: "restart" }),
    ),
  ];
  const advice = element("p", {}, element("b", {}, view.name), " · ", word("showTeacher"));
  return [state.code, advice, element("div", { class: "actions" }, ...buttons.filter(Boolean))];
}

export function open(link, screen) {
  if (state.view && state.address === location.hash) return run(acting({ do: "open" }));
  const asked = { view: null, spent: 0, address: location.hash };
  state = asked;
  draw();
  run(async () => {
    const found = await ask("locate", { link, is_result: screen === "result" });
    if (state !== asked) return;
    if (screen === "result" && !found.is_timed) {
      keepHandIns([found.result]);
      byId("mark-form").reset();
      return location.replace("#mark");
    }
    Object.assign(state, { link: found.link, key: ownKey(`set.${found.key}`) });
    state.rival = screen === "result" ? link : "";
    await acting({ do: "open" })();
  });
}

export function setUp() {
  table = board(tab, (move) => tap({ do: "play", move }));
  tab.append(panel);
  let last = performance.now();
  setInterval(() => {
    const now = performance.now();
    tick(now - last);
    last = now;
  }, TICK_MS);
}
