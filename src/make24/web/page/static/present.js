// The Present screen: a set on the projector, led by the teacher.

import { byId, element, fillForm, formValues, showInAddressBar } from "./dom.js";
import { button, clockText, inTurn } from "./parts.js";
import { ask } from "./requests.js";
import { sound } from "./sounds.js";
import { goal, hugeCards, ideaInSteps, toggleFullScreen } from "./stage.js";
import { recall, remember } from "./storage.js";
import { word } from "./words.js";

const [tab, form] = ["present-tab", "present-form"].map(byId);
const stage = element("div", { class: "board stage", hidden: "", tabindex: -1 });
const input = element("input", { class: "answer", maxlength: 200, autocomplete: "off" });
const typed = element("form", { class: "typed" }, input);
const run = inTurn(tab);
const KEY = "make24.present";
const FORWARD = [" ", "PageDown", "ArrowRight", "ArrowDown"];
const BACK = ["PageUp", "ArrowLeft", "ArrowUp"];

// `lesson` outlives a reload. Its `step` is 0 for the cards, 1 for the hint, then one for each idea.
const state = { lesson: null, hand: null, verdict: null };

function change(changes) {
  state.lesson = { ...state.lesson, ...changes };
  remember(KEY, state.lesson);
  draw();
}

async function goTo(place) {
  const { link, seconds } = state.lesson;
  state.hand = await ask("present", { link, place });
  state.verdict = null;
  input.value = "";
  change({ place, step: 0, left: seconds });
}

function forward() {
  const { place, step } = state.lesson;
  const last = 1 + state.hand.ideas.length;
  state.verdict = null;
  if (step < last) change({ step: step + 1 });
  else if (place + 1 < state.hand.total) run.unlessBusy(() => goTo(place + 1));
  else change({ step: last + 1 });
}

function back() {
  const { place, step } = state.lesson;
  if (step) change({ step: step - 1 });
  else if (place) run.unlessBusy(() => goTo(place - 1));
}

function team(points, index) {
  const add = (amount) => () =>
    change({ points: state.lesson.points.with(index, Math.max(0, points + amount)) });
  const number = index + 1;
  const plus = button(word("team", { number }), add(1));
  plus.append(element("b", {}, points));
  return element(
    "div",
    { class: "team" },
    plus,
    button("−", add(-1), { "aria-label": word("takePoint", { number }) }),
  );
}

function saying() {
  const { lesson, hand, verdict } = state;
  if (verdict)
    return element(
      "span",
      { class: verdict.correct ? "good" : "bad" },
      `${verdict.answer}\u2003${verdict.message}`,
    );
  if (lesson.step > 1 + hand.ideas.length) return word("theEnd");
  return lesson.step === 1 ? hand.hint : "";
}

function draw() {
  const { lesson, hand } = state;
  stage.hidden = !lesson?.isOpen || !hand;
  form.hidden = !stage.hidden;
  if (stage.hidden) return;
  const ideas = hand.ideas.slice(0, Math.max(lesson.step - 1, 0));
  const tool = (sign, name, listener) =>
    button(sign, listener, { "aria-label": word(name), title: word(name) });
  input.placeholder = input.ariaLabel = word("calledOut");
  stage.replaceChildren(
    element(
      "div",
      { class: "status" },
      goal(hand.board),
      element("b", { class: "clock" }),
      element("span", {}, `${lesson.place + 1} / ${hand.total}`),
    ),
    hugeCards(hand.board),
    element("p", { class: "message", role: "status" }, saying()),
    element("ol", { class: "steps" }, ...ideas.map((steps) => ideaInSteps(steps))),
    element("div", { class: "teams" }, ...lesson.points.map(team)),
    element(
      "div",
      { class: "tools quiet" },
      typed,
      tool("‹", "back", back),
      tool("›", "forward", forward),
      button(word("fullScreen"), toggleFullScreen),
      tool("✕", "dismiss", close),
    ),
  );
  stage.focus();
  drawClock();
}

function drawClock() {
  const { seconds, left } = state.lesson;
  const clock = stage.querySelector(".clock");
  clock.textContent = seconds ? clockText(left) : "";
  clock.classList.toggle("urgent", left <= 5);
}

function tick() {
  const { lesson } = state;
  if (tab.hidden || stage.hidden || !lesson.left || lesson.step > 1) return;
  lesson.left -= 1;
  remember(KEY, lesson);
  if (!lesson.left) sound("bad");
  drawClock();
}

function close() {
  if (document.fullscreenElement) toggleFullScreen();
  change({ isOpen: false });
}

async function begin() {
  const { link: pasted, level, seconds, teams } = formValues(form);
  const { link } = pasted.trim()
    ? await ask("locate", { link: pasted.replace(/^.*#[a-z]*\?/, "") })
    : await ask("fresh", { level, count: 20 });
  const points = Array(Number(teams)).fill(0);
  state.lesson = { version: 1, link, seconds: Number(seconds), points, isOpen: true };
  await goTo(0);
  showInAddressBar("present", link);
}

function pressKey(event) {
  const { key, target, ctrlKey, metaKey, altKey } = event;
  if (tab.hidden || stage.hidden || ctrlKey || metaKey || altKey) return;
  if (target === input && input.value && !key.startsWith("Page")) return;
  if ([...FORWARD, ...BACK].includes(key)) {
    event.preventDefault();
    (FORWARD.includes(key) ? forward : back)();
  } else if (key === "Escape") close();
  else if (key.length === 1) input.focus();
}

export function open(link) {
  const kept = recall(KEY);
  const isResumed = kept?.isOpen && kept.link === link && Array.isArray(kept.points);
  state.lesson = state.hand = null;
  fillForm(form, { link: link && location.href });
  form.oninput();
  draw();
  run(async () => {
    if (!isResumed) return;
    state.hand = await ask("present", { link, place: kept.place });
    change(kept);
  });
}

export function setUp() {
  tab.append(stage);
  form.oninput = () => {
    form.elements.level.disabled = Boolean(form.elements.link.value.trim());
  };
  form.onsubmit = (event) => {
    event.preventDefault();
    if (!document.fullscreenElement) toggleFullScreen();
    run.unlessBusy(begin);
  };
  typed.onsubmit = (event) => {
    event.preventDefault();
    const answer = input.value.trim();
    const { link, place } = state.lesson;
    run.unlessBusy(async () => {
      if (!answer) return;
      state.verdict = { answer, ...(await ask("present", { link, place, answer })) };
      sound(state.verdict.correct ? "good" : "bad");
      input.value = "";
      draw();
    });
  };
  addEventListener("keydown", pressKey);
  setInterval(tick, 1000);
}
