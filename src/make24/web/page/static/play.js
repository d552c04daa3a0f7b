// The Play tab. It sends actions and draws the views that come back.

import { cardButton, confetti, numberNode, slideOnto } from "./cards.js";
import { desk, isTimeUp, layDesk, note } from "./desk.js";
import { bringIntoView, byId, element, fillForm, fillList, formValues, isBusy, setBusy, showInAddressBar } from "./dom.js";
import { showEnding, showRecord } from "./ending.js";
import { ask, explainFailure, isCutOff, showTrouble } from "./requests.js";
import { onOtherTab, saved, update } from "./storage.js";
import { word } from "./words.js";

const [tab, table, operators, settings] = ["play-tab", "table", "operators", "settings"].map(byId);
const DOUBLE_TAP_MS = 700;

let view = null;
let chosen = {}; // the place of the first card, then the operator
let ready = null; // the next hand
let latest = Promise.resolve();

function today() {
  const now = new Date();
  return new Date(now - now.getTimezoneOffset() * 60000).toISOString().slice(0, 10);
}

const request = (progress, action) =>
  ask("act", { saved: progress, cards: view?.dealt, action: { ...desk, ready, today: today(), ...action } });

// A tap counts only when nothing is under way, so taps never pile up.
const tap = (action, options) => isBusy(tab) || act(action, options);

function act(action, { animation, then } = {}) {
  const turn = (latest = latest.then(async () => {
    const draft = desk.draft;
    try {
      const [reply] = await Promise.all([update((progress) => request(progress, action)), animation]);
      accept(reply.view, draft);
      showTrouble(reply.view.notice);
      then?.();
    } catch (error) {
      if (view) draw();
      explainFailure(error, () => tap(action, { then }));
    }
    setBusy(tab, turn !== latest);
  }));
  setBusy(tab, true);
}

export const peek = (puzzle) => update((progress) => request(progress, { do: "peek", puzzle }));

function accept(next, draft) {
  const [before, isNew] = [view, next.id !== view?.id];
  const focused = document.activeElement;
  view = next;
  layDesk(view, draft);
  draw();
  table.classList.toggle("dealt", isNew);
  if (isNew || before.hunting !== view.hunting) byId("announcer").textContent = `${view.label} ${view.announcement}`;
  if (!isNew && !before.ending && view.ending?.points) confetti(byId("felt"));
  if (view.hints.length > before?.hints.length) bringIntoView(byId("hints").lastChild);
  const isLost = before && (!focused.offsetParent || focused.disabled) && !table.contains(document.activeElement);
  if (isLost || (view.ending && before && !before.ending)) focusRound();
  if (isNew && before && !settings.contains(focused)) bringIntoView(byId("felt"));
  if (isNew) prepare();
}

const focusRound = () => (view.ending ? byId("next") : table.firstChild).focus();

async function prepare() {
  ready = null;
  // Without it, "Next hand" only takes a little longer.
  ready = await ask("prepare", { settings: view.settings, cards: view.dealt }).catch(() => null);
}

export function open(link, cameByButton) {
  const then = () => cameByButton && focusRound();
  act({ do: "open", link }, { then });
}

function drawCards() {
  const focused = [...table.children].indexOf(document.activeElement);
  const cards = view.table.map((card, place) => {
    const copy = view.table.slice(0, place).filter((other) => !other.from && other.value === card.value);
    const button = cardButton(card, copy.length, view.look);
    button.disabled = Boolean(view.ending);
    button.onclick = () => tapCard(place);
    return button;
  });
  table.replaceChildren(...cards);
  table.dataset.cards = Math.min(view.dealt, 6);
  cards[Math.min(focused, cards.length - 1)]?.focus();
}

function drawOperators() {
  const focused = operators.contains(document.activeElement) && document.activeElement.value;
  operators.replaceChildren(
    ...view.operators.map((operator) => {
      const { symbol, sign } = operator;
      const button = element("button", { type: "button", value: symbol, "aria-label": word(symbol) }, sign);
      button.onclick = () => tapOperator(operator);
      return button;
    }),
  );
  operators.classList.toggle("many", view.operators.length > 5);
  [...operators.children].find(({ value }) => value === focused)?.focus();
}

function draw() {
  const { ending, hunting, score, offers } = view;
  drawCards();
  drawOperators();
  for (const node of document.querySelectorAll(".while-playing")) node.hidden = Boolean(ending);
  byId("felt").classList.toggle("hunting", hunting);
  byId("goal").replaceChildren(numberNode(view.target));
  const texts = { label: view.label, streak: score.streak, score: score.points, instructions: view.instructions, stakes: view.stakes };
  for (const [id, text] of Object.entries(texts)) byId(id).textContent = text;
  byId("hint").textContent = view.hint_label || word("hint");
  byId("skip").textContent = word(hunting ? "giveUp" : "skip");
  byId("deal").textContent = word(view.own_is_open ? "skipAndDeal" : "deal");
  byId("hint").disabled = !view.hint_label;
  byId("none").hidden = !view.can_claim;
  byId("declare").hidden = !view.can_declare;
  byId("resume").hidden = !view.own_is_waiting;
  byId("back").hidden = !view.is_stuck;
  byId("sharing").hidden = true;
  fillForm(settings, view.settings);
  for (const [name, offered] of Object.entries(offers)) settings.elements[name].closest("label").hidden = !offered;
  fillList(byId("hints"), view.hints);
  showEnding(view);
  showRecord(view);
  showInAddressBar("play", view.id);
  choose({});
  if (ending || (view.message && view.tone !== "hint")) say(view.message, view.tone);
}

function say(text, tone = "plain") {
  byId("message").replaceChildren(element("span", { class: tone }, text));
}

const declared = () => chosen.place ?? view.nearest;

function choose(choice) {
  chosen = choice;
  [...table.children].forEach((card, place) => card.setAttribute("aria-pressed", place === choice.place));
  for (const button of operators.children) button.setAttribute("aria-pressed", button.value === choice.operator);
  byId("declare").textContent = word("declare", view.table[declared()]);
  say(word(choice.operator ? "pickSecond" : "place" in choice ? "pickOperator" : "pickCard"));
}

function tapCard(place) {
  if (isBusy(tab)) return;
  const { place: first, operator } = chosen;
  if (place === first) return choose({});
  if (!operator) return view.table[place].wins ? tap({ do: "play", move: [place] }) : choose({ place });
  const animation = slideOnto(table.children[first], table.children[place]);
  const hadFocus = table.contains(document.activeElement);
  const then = () => hadFocus && !view.ending && table.children[place - (first < place)]?.focus();
  tap({ do: "play", move: [first, operator, place] }, { animation, then });
}

function tapOperator({ symbol, operands }) {
  const place = chosen.place ?? (view.table.length === 1 ? 0 : undefined);
  if (place === undefined) say(word("pickCardFirst"));
  else if (operands === 1) tap({ do: "play", move: [place, symbol] });
  else choose({ place, operator: symbol });
}

function pressKey(event) {
  const operator = view?.operators.find(({ symbol }) => symbol === event.key.replace("x", "*"));
  if (event.ctrlKey || event.metaKey || view?.ending || !(operator || event.key === "Escape")) return;
  event.preventDefault();
  if (operator) tapOperator(operator);
  else choose({});
}

function tick() {
  const watching = view?.clock || (!document.hidden && !tab.hidden);
  if (!watching || isCutOff() || view?.outcome !== "playing") return;
  note({ seconds: desk.seconds + 1 });
  if (isTimeUp()) tap({ do: "declare" });
}

async function share(text) {
  byId("sharing").hidden = false;
  byId("link-label").textContent = word("copyThis");
  byId("link").value = text;
  byId("link").focus();
  byId("link").select();
  // The clipboard is closed to pages on a classroom's plain HTTP, so the text is shown as well.
  const copied = await navigator.clipboard?.writeText(text).then(() => true, () => false);
  if (copied) byId("link-label").textContent = word("copied");
}

// The second tap of a double tap must not press whatever button has come to lie there.
function guardAgainstDoubleTaps(area) {
  let last = {};
  const listener = (event) => {
    const { timeStamp, clientX: x, clientY: y, target } = event;
    const isRepeat = timeStamp - last.timeStamp < DOUBLE_TAP_MS && Math.hypot(x - last.x, y - last.y) < 20;
    const hasChanged = target !== last.target || target.textContent !== last.text;
    if (event.detail && isRepeat && hasChanged) {
      event.stopPropagation();
      event.preventDefault();
    } else if (event.detail) last = target.closest(".actions") ? { timeStamp, x, y, target, text: target.textContent } : {};
  };
  area.addEventListener("click", listener, true);
}

function setUpSettings() {
  // An arrow key changes a closed list at each press, which is no choice yet.
  let browsing = false;
  settings.onkeydown = () => (browsing = true);
  settings.onpointerdown = () => (browsing = false);
  settings.onchange = ({ target }) =>
    act({ do: "choose", settings: { [target.name]: formValues(settings)[target.name] }, browsing });
  byId("deal").onclick = () => tap({ do: "deal" }, { then: focusRound });
  byId("practise").onclick = () => tap({ do: "choose", settings: { technique: view.weakest } });
  byId("stop-practising").onclick = () => tap({ do: "choose", settings: { technique: "" } });
}

export function setUp() {
  const deeds = { back: "undo", resume: "next", "show-ideas": "ideas" };
  for (const id of ["undo", "hint", "none", "skip", "again", "next", "daily", ...Object.keys(deeds)]) {
    byId(id).onclick = () => tap({ do: deeds[id] ?? id });
  }
  byId("declare").onclick = () => tap({ do: "declare", place: declared() });
  byId("share").onclick = () => share(location.href);
  byId("share-result").onclick = () => share(`${view.daily.result} ${location.href}`);
  byId("answer").oninput = () => note({ draft: byId("answer").value });
  byId("answer-form").onsubmit = (event) => {
    event.preventDefault();
    if (desk.draft?.trim()) tap({ do: "play", move: desk.draft });
  };
  byId("felt").onkeydown = pressKey;
  setUpSettings();
  guardAgainstDoubleTaps(tab);
  setInterval(tick, 1000);
  onOtherTab(async () => {
    const reply = view && !isBusy(tab) && (await request(saved(), { do: "open" }).catch(() => null));
    if (reply && reply.view.id === view.id && !isBusy(tab)) accept(reply.view, desk.draft);
  });
}
