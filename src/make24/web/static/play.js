// The Play tab. The rules are on the server: this sends actions and draws what comes back.

import { cardButton, confetti, numberNode, slideOnto } from "./cards.js";
import { byId, element, fillList } from "./dom.js";
import { showEnding } from "./ending.js";
import { linkTo, showInAddressBar } from "./links.js";
import { progress, save } from "./progress.js";
import { ask, Refusal, showTrouble } from "./server.js";
import { word } from "./words.js";

const table = byId("table");
const operators = [...byId("operators").children];

let view = null;
let chosen = {}; // the place of the first card, then the operator
let queue = Promise.resolve();

// Requests go one at a time, since each needs the round that the last one gave.
function request(route, body, { isNew = false, animation, then } = {}) {
  const retry = () => request(route, body, { isNew, then });
  table.setAttribute("aria-busy", true);
  queue = queue.then(async () => {
    try {
      const [reply] = await Promise.all([ask(route, body(), retry), animation]);
      if (reply) accept(reply, isNew);
      else if (view) draw();
      if (reply) then?.();
    } catch (error) {
      if (!(error instanceof Refusal)) reportError(error);
      if (view) draw();
      else if (route === "move") isNew ? resume() : deal();
      queue.then(() => showTrouble(error.message));
    } finally {
      table.setAttribute("aria-busy", false);
    }
  });
}

function accept(reply, isNew) {
  const justWon = !isNew && view?.round.outcome === "playing" && reply.round.outcome === "won";
  const phaseChanged = view && Boolean(view.ending) !== Boolean(reply.ending);
  view = reply;
  save({ round: reply.round, score: reply.score ?? progress.score });
  if (isNew) save({ seconds: 0, draft: "", rules: reply.round.rules });
  draw();
  table.classList.toggle("dealt", isNew);
  if (justWon) confetti(byId("felt"));
  if (phaseChanged) (reply.ending ? byId("next") : table.firstChild).focus();
}

function act(action, move, options) {
  request("move", () => ({ round: progress.round, score: progress.score, action, move }), options);
}

function deal(daily = false) {
  const { rules, level } = progress;
  const body = { rules, level: Number(level) || null, impossible: level === "impossible", daily };
  request("deal", () => body, { isNew: true });
}

const resume = () => (progress.round ? act("look") : deal());

export function open(linked) {
  const isCurrent = linked && progress.round && linkTo("", linked) === linkTo("", progress.round);
  if (!linked || isCurrent) resume();
  else request("move", () => ({ round: linked, score: progress.score }), { isNew: true });
}

function draw() {
  const { round, ending } = view;
  const focused = [...table.children].indexOf(document.activeElement);
  const cards = view.table.map((card, place) => {
    const copy = view.table.slice(0, place).filter((other) => !other.from && other.value === card.value);
    const button = cardButton(card, copy.length, view.look);
    button.disabled = Boolean(ending);
    button.onclick = () => tapCard(place);
    return button;
  });
  table.replaceChildren(...cards);
  table.dataset.cards = Math.min(round.numbers.length, 6);
  cards[Math.min(focused, cards.length - 1)]?.focus();
  for (const button of operators) button.hidden = !round.ops.includes(button.value);
  for (const node of document.querySelectorAll(".while-playing")) node.hidden = Boolean(ending);
  byId("goal").replaceChildren(numberNode(round.target));
  byId("streak").textContent = progress.score.streak ?? 0;
  byId("score").textContent = progress.score.points ?? 0;
  byId("instructions").textContent = view.instructions;
  byId("answer").value = progress.draft;
  byId("play-rules").value = round.rules;
  byId("sharing").hidden = true;
  fillList(byId("hints"), view.hints);
  showEnding(ending);
  showTime();
  showInAddressBar("play", round);
  choose({});
  if (round.outcome === "won") say(view.message || word("correct"), "good");
  else if (ending) say(view.message);
  else if (view.message && view.tone !== "hint") say(view.message, view.tone);
}

function say(text, tone = "plain") {
  byId("message").replaceChildren(element("span", { class: tone }, text));
}

function choose(choice) {
  chosen = choice;
  [...table.children].forEach((card, place) => card.setAttribute("aria-pressed", place === choice.place));
  for (const button of operators) button.setAttribute("aria-pressed", button.value === choice.operator);
  say(word(choice.operator ? "pickSecond" : "place" in choice ? "pickOperator" : "pickCard"));
}

function tapCard(place) {
  if (table.getAttribute("aria-busy") === "true") return;
  const { place: first, operator } = chosen;
  if (place === first) return choose({});
  if (!operator) return view.table[place].wins ? act("play", [place]) : choose({ place });
  const animation = slideOnto(table.children[first], table.children[place]);
  const hadFocus = table.contains(document.activeElement);
  const then = () => hadFocus && !view.ending && table.children[place - (first < place)]?.focus();
  act("play", [first, operator, place], { animation, then });
}

function tapOperator(operator) {
  if ("place" in chosen) choose({ place: chosen.place, operator });
}

function submitAnswer(event) {
  event.preventDefault();
  const typed = byId("answer").value;
  const then = () => {
    // A wrong answer stays to be mended, and so does anything typed in the meantime.
    if (view.tone !== "bad" && progress.draft === typed) save({ draft: (byId("answer").value = "") });
  };
  if (typed.trim()) act("play", typed, { then });
}

function showTime() {
  const seconds = String(progress.seconds % 60).padStart(2, "0");
  byId("time").textContent = `${Math.floor(progress.seconds / 60)}:${seconds}`;
}

function tick() {
  const watching = !document.hidden && !byId("play-tab").hidden && byId("retry").offsetParent === null;
  if (!watching || view?.round.outcome !== "playing") return;
  save({ seconds: progress.seconds + 1 });
  showTime();
}

async function share() {
  byId("sharing").hidden = false;
  byId("link-label").textContent = word("link");
  byId("link").value = location.href;
  byId("link").focus();
  byId("link").select();
  // The clipboard is closed to pages on a classroom's plain HTTP, so the link is shown as well.
  const copied = await navigator.clipboard?.writeText(location.href).then(() => true, () => false);
  if (copied) byId("link-label").textContent = word("copied");
}

export function setUp() {
  for (const action of ["undo", "hint", "none", "skip", "again"]) byId(action).onclick = () => act(action);
  for (const button of operators) button.onclick = () => tapOperator(button.value);
  for (const setting of ["rules", "level"]) {
    const select = byId(`play-${setting}`);
    select.value = progress[setting];
    select.onchange = () => {
      save({ [setting]: select.value });
      deal();
    };
  }
  byId("next").onclick = () => deal();
  byId("daily").onclick = () => deal(true);
  byId("share").onclick = share;
  byId("answer").oninput = () => save({ draft: byId("answer").value });
  byId("answer-form").onsubmit = submitAnswer;
  byId("felt").onkeydown = (event) => {
    const button = operators.find(({ value }) => value === event.key.replace("x", "*"));
    if (event.ctrlKey || event.metaKey || !(button || event.key === "Escape")) return;
    event.preventDefault();
    if (!button) choose({});
    else if (!button.hidden) tapOperator(button.value);
  };
  setInterval(tick, 1000);
}
