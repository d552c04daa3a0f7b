// The Present screen: a set on the projector, led by the teacher.

import { goal, table } from "../core/cards.js";
import { Connection } from "../core/connection.js";
import { h, redraw } from "../core/dom.js";
import { choices, form, labelled, list, textBox } from "../core/forms.js";
import { button, clockText, showInAddressBar } from "../core/parts.js";
import { ideaInSteps, toggleFullScreen } from "../core/projector.js";
import { sound } from "../core/sounds.js";
import { recall, remember, STORED } from "../core/storage.js";
import { word } from "../core/words.js";

const KEY = STORED.presentation.key;
const FORWARD = [" ", "PageDown", "ArrowRight", "ArrowDown"];
const BACK = ["PageUp", "ArrowLeft", "ArrowUp"];

export const connection = new Connection();

// `lesson` outlives a reload. Its `step` is 0 for the cards, 1 for the hint, then one for each idea.
const state = { lesson: null, hand: null, verdict: null, answer: "", values: {} };

const isOnStage = () => Boolean(state.lesson?.isOpen && state.hand);

function change(changes) {
  state.lesson = { ...state.lesson, ...changes };
  remember(KEY, state.lesson);
}

async function goTo(place) {
  const { link, seconds } = state.lesson;
  state.hand = await connection.ask("present", { link, place });
  Object.assign(state, { verdict: null, answer: "" });
  change({ place, step: 0, left: seconds });
}

// Each press waits its turn, so that none of a clicker's is lost.
const forward = () =>
  connection.enqueue(async () => {
    const { place, step } = state.lesson;
    const last = 1 + state.hand.ideas.length;
    state.verdict = null;
    if (step < last) change({ step: step + 1 });
    else if (place + 1 < state.hand.total) await goTo(place + 1);
    else change({ step: last + 1 });
  });

const back = () =>
  connection.enqueue(async () => {
    const { place, step } = state.lesson;
    if (step) change({ step: step - 1 });
    else if (place) await goTo(place - 1);
  });

function check() {
  const answer = state.answer.trim();
  if (!answer) return;
  state.answer = "";
  connection.enqueue(async () => {
    const { link, place } = state.lesson;
    state.verdict = { answer, ...(await connection.ask("present", { link, place, answer })) };
    sound(state.verdict.correct ? "good" : "bad");
  });
}

function leave() {
  if (document.fullscreenElement) toggleFullScreen();
  change({ isOpen: false });
}

function begin() {
  if (!document.fullscreenElement) toggleFullScreen();
  connection.enqueue(async () => {
    const { link: pasted, level, seconds = 0, teams = 0 } = state.values;
    const { link } = pasted.trim()
      ? await connection.ask("locate", {
          link: pasted.slice(pasted.indexOf("#") + 1).replace(/^[a-z]*\?/, ""),
        })
      : await connection.ask("fresh", { level, count: 20 });
    const points = Array(Number(teams)).fill(0);
    Object.assign(state, {
      hand: null,
      lesson: { version: 1, link, seconds: Number(seconds), points, isOpen: true },
    });
    await goTo(0);
    showInAddressBar(connection, "present", link);
  }, "begin");
}

async function resume(lesson) {
  state.hand = await connection.ask("present", { link: lesson.link, place: lesson.place });
  state.lesson ??= lesson;
}

function lastLesson() {
  const kept = recall(KEY);
  return Array.isArray(kept?.points) ? kept : null;
}

const goOn = () =>
  connection.enqueue(async () => {
    await resume(lastLesson());
    change({ isOpen: true });
    showInAddressBar(connection, "present", state.lesson.link);
  }, "begin");

export function open(link) {
  const kept = lastLesson();
  state.lesson = state.hand = null;
  state.values.link = link && location.href;
  if (kept?.isOpen && kept.link === link) connection.enqueue(() => resume(kept));
}

export const translate = () => isOnStage() && connection.enqueue(() => resume(state.lesson));

export function pressKey(event) {
  const { key, target, ctrlKey, metaKey, altKey } = event;
  if (!isOnStage() || ctrlKey || metaKey || altKey) return;
  if (target.matches(".answer") && state.answer && !key.startsWith("Page")) return;
  if ([...FORWARD, ...BACK].includes(key)) {
    event.preventDefault();
    (FORWARD.includes(key) ? forward : back)();
  } else if (key === "Escape" && document.fullscreenElement) toggleFullScreen();
  else if (key.length === 1) document.querySelector("#present-tab .answer").focus();
}

export const frame = () => ({ look: isOnStage() && "has-stage", isInRound: isOnStage() });

export const view = () => (isOnStage() ? stage(state) : settings(state.values));

const settings = (values) =>
  form(
    ".panel.sheet.stack#present-form",
    begin,
    {},
    h("p", word("aboutPresent")),
    labelled(word("presentSource"), textBox(values, "link")),
    h(
      "div.fields",
      labelled(
        word("level"),
        list(values, "level", choices("dealLevel"), { disabled: Boolean(values.link.trim()) }),
      ),
      labelled(word("countdown"), list(values, "seconds", ["", "15", "30", "60", "120"])),
      labelled(word("teams"), list(values, "teams", ["", "2", "3", "4", "5", "6"])),
    ),
    h("button.primary", word("start")),
    lastLesson()?.points.some(Boolean) &&
      button(word("resumeLesson", { points: lastLesson().points.join(" : ") }), goOn),
  );

function team(points, index) {
  const add = (amount) => () =>
    change({ points: state.lesson.points.with(index, Math.max(0, points + amount)) });
  const number = index + 1;
  return h(
    "div.team",
    button([word("team", { number }), h("b", points)], add(1)),
    button("−", add(-1), { "aria-label": word("takePoint", { number }) }),
  );
}

function saying({ lesson, hand, verdict }) {
  if (verdict)
    return h(
      "span",
      { class: verdict.correct ? "good" : "bad" },
      `${verdict.answer}\u2003${verdict.message}`,
    );
  if (lesson.step > 1 + hand.ideas.length) return word("theEnd");
  return lesson.step === 1 && hand.hint;
}

function stage({ lesson, hand }) {
  const tool = (sign, name, listener) =>
    button(sign, listener, { "aria-label": word(name), title: word(name) });
  const input = {
    class: "answer",
    maxlength: 200,
    placeholder: word("calledOut"),
    "aria-label": word("calledOut"),
  };
  return h(
    "div.board.stage",
    { tabindex: -1, autofocus: true },
    h(
      "div.status",
      goal(hand.board.target),
      h(
        "b.clock",
        { class: lesson.left <= 5 && "urgent" },
        lesson.seconds > 0 && clockText(lesson.left),
      ),
      h("span", `${lesson.place + 1} / ${hand.total}`),
    ),
    table(hand.board),
    h("p.message", { role: "status" }, saying(state)),
    h(
      "ol.steps",
      hand.ideas.slice(0, Math.max(lesson.step - 1, 0)).map((steps) => ideaInSteps(steps)),
    ),
    h("div.teams", lesson.points.map(team)),
    h(
      "div.tools.quiet",
      form(".typed", check, {}, textBox(state, "answer", input)),
      tool("‹", "back", back),
      tool("›", "forward", forward),
      button(word("fullScreen"), toggleFullScreen),
      tool("✕", "dismiss", leave),
    ),
  );
}

function countSecond() {
  if (!connection.isShown || !isOnStage() || !state.lesson.left || state.lesson.step > 1) return;
  change({ left: state.lesson.left - 1 });
  if (!state.lesson.left) sound("bad");
  redraw();
}

setInterval(countSecond, 1000);
