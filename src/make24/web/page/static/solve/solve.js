// The Solve screen: slots and a keypad. Answers stay out of the page until they are asked for.

import { cardLook } from "../core/cards.js";
import { Connection, messageOf, request } from "../core/connection.js";
import { h, redraw } from "../core/dom.js";
import { form, fromPuzzleFields, textBox, toPuzzleFields } from "../core/forms.js";
import { button, linkButton, scrollIntoSight, showInAddressBar, stars } from "../core/parts.js";
import { placeholderPuzzle } from "../core/placeholders.js";
import { knownResult } from "../core/precomputed.js";
import { notePeek, sendPeeks } from "../core/progress.js";
import { cancelSearch, status } from "../core/transport.js";
import { config, word } from "../core/words.js";
import { choicesFold, presetOf, rulesName, rulesText } from "./choices.js";
import { keepChoices, ownChoices } from "./own_choices.js";
import { answers } from "./solutions.js";
import { readTyped } from "./typed_hand.js";

const MOST_SLOTS = 12;
// Arrow keys choose each entry of a list that they pass, and none of those is worth a search.
const BROWSING_MS = 400;
const NO_QUESTION = { question: null, result: null, error: "", hints: 0, isRevealed: false };

export const connection = new Connection();

const ownValues = () => ({ ...ownChoices().values, numbers: "" });

// `values` are the form's, and `isFromLink` says that the player did not choose its rules.
// `linked` has the link's values, which come back whenever its cards are typed again.
// `question` is what was asked of them, and `hints` and `isRevealed` how much of `result` shows.
const state = { values: ownValues(), isFromLink: false, linked: null, folds: {}, ...NO_QUESTION };

const preset = () => presetOf(state.values);
// A, J, Q and K may be typed in any game, so these are the keys of the usual one.
const keyOf = (text) => presetOf({}).keys.find((key) => key.includes(text.toUpperCase()));
const isFull = () => Boolean(state.question) || typed().cards.length >= preset().slots;
const isWorking = () =>
  Boolean(state.question && !state.error && (!state.result || state.result.isPartial));

function typed() {
  const { numbers, join } = state.values;
  const { joins, plates } = preset();
  return readTyped(numbers, { joins: joins || join, plates: plates || join });
}

// The cards, if the question is one whose answer may have been worked out ahead.
function usualCards({ route, body }) {
  const { numbers, link, target, rules, ...changes } = body;
  const { cards, ending, target: ownTarget } = typed();
  const usual = config.choices.rules[0];
  const usualTarget = config.presets[usual].target;
  const puzzle = link
    ? placeholderPuzzle(link)
    : {
        cards: cards.map((text) => keyOf(text)?.[1]),
        target,
        rules,
        isPreset: !Object.values(changes).some(Boolean) && (!ending || ownTarget === usualTarget),
      };
  const isUsual =
    route === "explain" &&
    puzzle?.isPreset &&
    (puzzle.rules || usual) === usual &&
    (puzzle.target || usualTarget) === usualTarget;
  return isUsual ? puzzle.cards : null;
}

async function solve(question, kept = {}) {
  forget();
  Object.assign(state, { question }, kept);
  const isWanted = () => state.question === question;
  const cards = usualCards(question);
  if (cards) {
    knownResult(cards).then((known) => {
      if (known && isWanted() && !state.result) accept(known);
    });
  }
  if (question.control?.matches("select"))
    await new Promise((resolve) => setTimeout(resolve, BROWSING_MS));
  try {
    const result = await connection.ask(question.route, question.body, isWanted);
    if (isWanted()) accept(result);
  } catch (error) {
    if (isWanted()) state.error = messageOf(error);
  }
  redraw();
}

function accept(result) {
  const { fields, targets, rows, isPartial, ideas } = result;
  if (state.isFromLink) {
    state.values = fromPuzzleFields({
      ...fields,
      numbers: fields.numbers.join(" "),
      target: targets ?? fields.target,
    });
  } else keepChoices(state.values, linkOf(result));
  noteLinked();
  state.result = result;
  if (rows) peek({ targets });
  if (isPartial ? !ideas.length : result.is_unsolved) peek({ is_unsolved: true });
  showInAddressBar(connection, "solve", linkOf(result));
  redraw();
}

// Without `seen`, she has seen the solutions.
function peek(seen = {}) {
  notePeek({ puzzle: state.result.fields, ...seen });
  sendPeeks(request).catch(() => {}); // the next round sends what is left
}

// `control` is the choice whose change asks the question.
const ask = (route = "explain", control = null) =>
  solve({
    route,
    body: toPuzzleFields({ ...state.values, rules: rulesName(state.values) }),
    control,
  });

function submit() {
  // A phone's keyboard would cover the result.
  if (matchMedia("(pointer: coarse)").matches) document.activeElement.blur();
  ask();
}

// A verdict never stays under another hand.
function forget() {
  if (isWorking() && !state.result) cancelSearch();
  Object.assign(state, NO_QUESTION);
  connection.retry();
}

function setHand(numbers) {
  forget();
  state.values.numbers = numbers;
  showInAddressBar(connection, "solve", "");
}

const sortedCards = () => typed().cards.map(typedValue).sort().join(" ");

function noteLinked() {
  state.linked = state.isFromLink ? { values: { ...state.values }, cards: sortedCards() } : null;
}

// A link's target and rules are for its own cards alone.
function typeHand(numbers) {
  if (state.linked) {
    state.values = { ...state.linked.values, numbers };
    state.isFromLink = sortedCards() === state.linked.cards;
    if (!state.isFromLink) state.values = ownValues();
    else if (typed().ending) state.values.target = "";
  }
  setHand(numbers);
}

function clear() {
  if (state.isFromLink) state.values = ownValues();
  Object.assign(state, { isFromLink: false, linked: null });
  setHand("");
}

// A target that was typed after the cards stays there.
const setCards = (cards) => setHand([...cards, typed().ending].join(" ").trim());

function pressCard(name) {
  if (isFull()) clear();
  setCards([...typed().cards, name]);
  if (isFull()) ask();
}

function backspace() {
  const cards = shownCards().slice(0, -1);
  if (cards.length) setCards(cards);
  else clear();
}

// The cards stay as they are. With none, Python takes the game's own hand, if it has one.
function changeChoice({ target: control }) {
  Object.assign(state, { isFromLink: false, linked: null });
  setHand(state.values.numbers);
  keepChoices(state.values);
  if (control.name !== "target") askIfReady(control);
}

function askIfReady(control) {
  if (isFull() || (preset().hand && !typed().cards.length)) ask("explain", control);
}

const linkOf = (result) => result?.table_link ?? result?.link;

// What to show of a link until Python has read it.
function valuesOf(link) {
  const fields = Object.fromEntries(new URLSearchParams(link));
  const { cards = "", target, targets, rules, ops, allow, in_order, faces } = fields;
  const changes = { ops, allow, in_order, faces };
  return fromPuzzleFields({ numbers: cards, target: targets ?? target, rules, ...changes });
}

export function open(link) {
  if (!link || link === linkOf(state.result)) return translate();
  // After a reload, the link is that of her own hand.
  const own = ownChoices();
  state.isFromLink = link !== own.link;
  state.values = state.isFromLink ? valuesOf(link) : own.values;
  noteLinked();
  solve({ route: "explain", body: { link } });
}

export function translate() {
  const { question, hints, isRevealed } = state;
  if (question) solve({ ...question, control: null }, { hints, isRevealed });
}

export function pressKey({ key, target, ctrlKey, metaKey, altKey }) {
  if (target.closest("input, select") || ctrlKey || metaKey || altKey) return;
  if (key === "Backspace") backspace();
  else if (key.length === 1 && key !== " ") {
    const input = document.querySelector("#solve-form [name=numbers]");
    input.focus();
    if (state.question) input.select();
  }
}

export const frame = () => ({ python: "searching", look: "has-keypad" });

export function view() {
  const { result, values } = state;
  const target =
    result?.targets ??
    result?.fields.target ??
    (typed().target || values.target || preset().target);
  const onchange = ({ target: { name } }) => name === "target" && !state.question && askIfReady();
  const places = preset().keys.length + 2;
  const columns = Math.max(Math.ceil(places / (places > 18 ? 4 : 3)), 4);
  return form(
    "#solve-form",
    submit,
    { style: { "--columns": columns, "--rows": Math.ceil(places / columns) } },
    choicesFold(state, target, { oninput: changeChoice, onchange }),
    h("div#solve-output", felt(state), result && h("div#solve-details", details(state))),
    keypad(state),
  );
}

// Where there is no room for all, the verdict wins over the answer, and a list in use over both.
function showResult(answer) {
  const control = state.question?.control;
  // The page must not move under a finger that may tick another box.
  if (control?.type === "checkbox") return;
  for (const node of [answer, document.getElementById("result"), control])
    if (node) scrollIntoSight(node);
}

function typedValue(text) {
  const isCourt = /^[jqk]$/i.test(text);
  return (isCourt && state.values.faces?.toString()) || (keyOf(text)?.[1] ?? text);
}

// Once Python has read the hand, the slots show how it was read.
const shownCards = () => state.result?.fields.numbers ?? typed().cards.map(typedValue);

function felt({ question }) {
  const drawn = slots();
  return h(
    "div.felt",
    { style: { "--slots": drawn.length } },
    h("ol#slots", { "aria-label": word("cards") }, drawn),
    question ? verdict(state) : h("p.prompt", word("tapYourCards")),
  );
}

function slots() {
  const cards = shownCards().slice(0, MOST_SLOTS);
  const count =
    state.question && cards.length ? cards.length : Math.max(cards.length, preset().slots);
  const slot = (_, index) => {
    if (index >= cards.length)
      return h("li.slot.empty", {
        class: index === cards.length && "next",
        "aria-label": word("emptySlot"),
      });
    const [kind, face] = cardLook({ value: cards[index].slice(0, 12), slot: index }, preset().look);
    return h("li.slot", { class: kind, "aria-label": cards[index] }, face);
  };
  return Array.from({ length: count }, slot);
}

function verdict({ result, error, isRevealed }) {
  const { rating, ideas = [], note } = result ?? {};
  const waiting = status("searching").loading ? "answerLoading" : "working";
  const text = result?.verdict ?? (error || word(waiting));
  const reveal = () => {
    state.isRevealed = true;
    peek();
  };
  const cancel = () => setHand(state.values.numbers);
  return h(
    "div#result",
    h(
      "div",
      { role: "status" },
      result && h("p#subject", `${result.title} · ${rulesText(fromPuzzleFields(result.fields))}`),
      h(
        "h2#verdict",
        { key: text, class: !result && "quiet-verdict", mounted: () => showResult() },
        text,
      ),
      // The reason for a rating names a step, so it waits with the answers.
      h(
        "div#rating",
        rating && [
          stars(rating.level),
          " ",
          (isRevealed && rating.text) || word("levelOf", rating),
        ],
        note && h("div#solve-note", note),
      ),
    ),
    !result && !error && button(word("cancel"), cancel, { id: "cancel" }),
    ideas.length > 0 &&
      !isRevealed &&
      h(
        "div.actions",
        button(word("showAnswer"), reveal, { id: "reveal", class: "gold" }),
        hintButton(state),
      ),
  );
}

function takeHint() {
  state.hints += 1;
  peek({ hints: state.hints });
}

const hintButton = ({ result, hints }) =>
  button(word("hint"), takeHint, {
    id: "solve-hint",
    disabled: result.isPartial ? hints > 0 : hints >= result.hints.length,
  });

function details({ result, hints, isRevealed }) {
  const taken =
    result.isPartial && hints ? [word("answerLoading")] : (result.hints ?? []).slice(0, hints);
  const hint = (text) => h("li", { key: text, mounted: scrollIntoSight }, text);
  return [
    !isRevealed && h("ol.hints#solve-hints", { "aria-live": "polite" }, taken.map(hint)),
    answers(result, isRevealed, showResult),
    h(
      "div.actions#solve-actions",
      result.playable && linkButton(word("playThis"), `#play?${result.link}`, { id: "play-this" }),
      !result.rows && button(word("reach"), () => ask("reach"), { id: "reach" }),
    ),
    h("p.note#solve-rules", result.instructions),
  ];
}

function keypad({ values, question }) {
  const input = {
    placeholder: word("typeHand"),
    "aria-label": word("yourCards"),
    enterkeyhint: "go",
    oninput: ({ target }) => typeHand(target.value),
  };
  const key = ([name]) => button(name, () => pressCard(name), { key: name });
  return h(
    "div#keypad",
    h("div.line", textBox(values, "numbers", input), h("button", word("solve"))),
    h(
      "div.keys",
      { role: "group", "aria-label": word("pick") },
      h("div#picker", preset().keys.map(key)),
      button("⌫", backspace, { id: "backspace", "aria-label": word("backspace") }),
      button(word("clear"), clear, { id: "clear", class: question && "primary" }),
    ),
  );
}
