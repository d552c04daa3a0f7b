// The Solve screen: slots over a keypad. Answers stay out of the page until they are asked for.

import { cardLook } from "../core/cards.js";
import { Connection, messageOf, request } from "../core/connection.js";
import { h, redraw } from "../core/dom.js";
import {
  choices,
  fold,
  form,
  fromPuzzleFields,
  houseRuleTicks,
  labelled,
  list,
  textBox,
  toPuzzleFields,
} from "../core/forms.js";
import { button, linkButton, scrollIntoSight, showInAddressBar, stars } from "../core/parts.js";
import { placeholderPuzzle } from "../core/placeholders.js";
import { knownResult } from "../core/precomputed.js";
import { notePeek, sendPeeks } from "../core/progress.js";
import { cancelSearch, status } from "../core/transport.js";
import { config, word } from "../core/words.js";
import { answers } from "./solutions.js";

const MOST_SLOTS = 12;
const NO_QUESTION = { question: null, result: null, error: "", hints: 0, isRevealed: false };

export const connection = new Connection();

// `values` are the form's, and `isFromLink` says that the player did not choose its rules.
// `question` is what was asked of them, and `hints` and `isRevealed` how much of `result` shows.
const state = { values: { numbers: "" }, isFromLink: false, folds: {}, ...NO_QUESTION };

const rulesName = () => state.values.rules || config.choices.rules[0];
const preset = () => config.presets[rulesName()];
const typedCards = () => state.values.numbers.split(/[\s,，、]+/).filter(Boolean);
const keyOf = (text) => preset().keys.find((key) => key.includes(text.toUpperCase()));
const isFull = () => Boolean(state.question) || typedCards().length >= preset().slots;
const isWorking = () =>
  Boolean(state.question && !state.error && (!state.result || state.result.isPartial));

// The cards, if the question is one whose answer may have been worked out ahead.
function usualCards({ route, body }) {
  const { numbers, link, target, rules, ...changes } = body;
  const puzzle = link
    ? placeholderPuzzle(link)
    : {
        cards: typedCards().map((text) => keyOf(text)?.[1]),
        target,
        rules,
        isPreset: !Object.values(changes).some(Boolean),
      };
  const usual = config.choices.rules[0];
  const isUsual =
    route === "explain" &&
    puzzle?.isPreset &&
    (puzzle.rules || usual) === usual &&
    (puzzle.target || config.presets[usual].target) === config.presets[usual].target;
  return isUsual ? puzzle.cards : null;
}

async function solve(question, kept = {}) {
  forget();
  Object.assign(state, { question }, kept);
  const isWanted = () => state.question === question;
  const cards = usualCards(question);
  const known = cards && (await knownResult(cards));
  if (known && isWanted() && !state.result) accept(known);
  try {
    const result = await connection.ask(question.route, question.body, isWanted);
    if (isWanted()) accept(result);
  } catch (error) {
    if (isWanted()) state.error = messageOf(error);
  }
  redraw();
}

function accept(result) {
  const { fields, targets, rows } = result;
  if (state.question.body.link) {
    state.values = fromPuzzleFields({
      ...fields,
      numbers: fields.numbers.join(" "),
      target: targets ?? fields.target,
    });
    state.isFromLink = true;
  }
  state.result = result;
  if (rows) peek(fields, targets);
  showInAddressBar(connection, "solve", linkOf(result));
  redraw();
}

function peek(puzzle, targets) {
  notePeek(puzzle, targets);
  sendPeeks(request).catch(() => {}); // the next round sends what is left
}

const ask = (route = "explain") => solve({ route, body: toPuzzleFields(state.values) });

// A verdict never stays under another hand.
function forget() {
  if (isWorking() && !state.result) cancelSearch();
  Object.assign(state, NO_QUESTION);
  connection.retry();
}

function type(numbers) {
  forget();
  state.values.numbers = numbers;
  showInAddressBar(connection, "solve", "");
}

// A link's target and rules were for its own hand alone.
function clear() {
  if (state.isFromLink) Object.assign(state, { values: {}, isFromLink: false });
  type("");
}

function pressCard(name) {
  if (isFull()) clear();
  type([...typedCards(), name].join(" "));
  if (isFull()) ask();
}

const backspace = () => type(shownCards().slice(0, -1).join(" "));

function changeRules({ target }) {
  state.isFromLink = false;
  const isNewGame = target.name === "rules" && typedCards().length !== preset().slots;
  type(
    target.name === "rules" && (preset().hand || isNewGame) ? preset().hand : state.values.numbers,
  );
  if (target.name !== "target" && isFull()) ask();
}

const linkOf = (result) => result?.table_link ?? result?.link;

export function open(link) {
  if (link && link !== linkOf(state.result)) solve({ route: "explain", body: { link } });
  else translate();
}

export function translate() {
  const { question, hints, isRevealed } = state;
  if (question) solve({ ...question }, { hints, isRevealed });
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

export const view = () =>
  form(
    "#solve-form",
    () => ask(),
    {},
    rulesLine(state),
    h("div.felt", slots(), state.question ? verdict(state) : h("p.prompt", word("tapYourCards"))),
    state.result && details(state),
    keypad(state),
  );

function rulesLine({ values, result, folds }) {
  const target = result?.targets ?? result?.fields.target ?? (values.target || preset().target);
  const changes = [...config.choices.allow, "in_order"]
    .filter((name) => values[name])
    .map((name) => word(name));
  if (values.ops) changes.push(`${word("operators")} ${values.ops}`);
  if (values.faces) changes.push(`${word("faces")} ${values.faces}`);
  const summary = [`${word("make")} ${target}`, word(`rules ${rulesName()}`), ...changes].join(
    " · ",
  );
  const onchange = ({ target: { name } }) =>
    name === "target" && isFull() && !state.question && ask();
  const content = [
    h(
      "div.fields.wide",
      labelled(
        word("targets"),
        textBox(values, "target", { placeholder: preset().target, enterkeyhint: "go" }),
      ),
      labelled(word("rules"), list(values, "rules", choices("rules"))),
    ),
    fold(
      folds,
      "house",
      word("houseRules"),
      h(
        "div.fields",
        houseRuleTicks(values),
        labelled(word("operators"), list(values, "ops", choices("ops"))),
        labelled(word("faces"), list(values, "faces", choices("faces"))),
      ),
    ),
  ];
  const props = { oninput: changeRules, onchange };
  return h("div#solve-choices", props, fold(folds, "rules", summary, content));
}

// Once Python has read the hand, the slots show how it was read.
const shownCards = () =>
  state.result?.fields.numbers ?? typedCards().map((text) => keyOf(text)?.[1] ?? text);

function slots() {
  const cards = shownCards().slice(0, MOST_SLOTS);
  const count = state.result ? cards.length : Math.max(cards.length, preset().slots);
  const slot = (_, index) => {
    if (index >= cards.length)
      return h("li.slot.empty", {
        class: index === cards.length && "next",
        "aria-label": word("emptySlot"),
      });
    const [kind, face] = cardLook({ value: cards[index].slice(0, 12), slot: index }, preset().look);
    return h("li.slot", { class: kind, "aria-label": cards[index] }, face);
  };
  return h(
    "ol#slots",
    { "aria-label": word("cards"), style: { "--slots": count } },
    Array.from({ length: count }, slot),
  );
}

function verdict({ result, error, isRevealed }) {
  const { rating, ideas = [], note } = result ?? {};
  const waiting = status("searching").loading ? "answerLoading" : "working";
  const reveal = () => {
    state.isRevealed = true;
    peek(result.fields);
  };
  return h(
    "div#result",
    h(
      "div",
      { role: "status" },
      result && h("p.unseen#subject", `${result.title} · ${word(`rules ${result.fields.rules}`)}`),
      h(
        "h2#verdict",
        { class: (error || !result) && "quiet-verdict" },
        result?.verdict ?? (error || word(waiting)),
      ),
      // The reason for a rating names the last step, so it waits with the answers.
      h(
        "div#rating",
        rating && [
          stars(rating.level),
          " ",
          (isRevealed && rating.text) || word("levelOf", rating),
        ],
        note && h("div", note),
      ),
    ),
    !result && !error && button(word("cancel"), () => type(state.values.numbers), { id: "cancel" }),
    ideas.length > 0 &&
      !isRevealed &&
      h(
        "div.actions",
        button(word("showAnswer"), reveal, { id: "reveal", class: "gold" }),
        hintButton(state),
      ),
  );
}

const hintButton = ({ result, hints }) =>
  button(word("hint"), () => Object.assign(state, { hints: hints + 1 }), {
    id: "solve-hint",
    disabled: result.isPartial ? hints > 0 : hints >= result.hints.length,
  });

function details({ result, hints, isRevealed }) {
  const taken =
    result.isPartial && hints ? [word("answerLoading")] : (result.hints ?? []).slice(0, hints);
  const hint = (text) => h("li", { key: text, mounted: scrollIntoSight }, text);
  return [
    !isRevealed && h("ol.hints#solve-hints", { "aria-live": "polite" }, taken.map(hint)),
    answers(result, isRevealed),
    h(
      "div.actions#solve-actions",
      result.playable && linkButton(word("playThis"), `#play?${result.link}`, { id: "play-this" }),
      !result.rows && button(word("reach"), () => ask("reach"), { id: "reach" }),
    ),
    h("p.note#solve-rules", result.instructions),
  ];
}

function keypad({ values }) {
  const { keys } = preset();
  const input = {
    placeholder: word("typeHand"),
    "aria-label": word("yourCards"),
    enterkeyhint: "go",
    oninput: ({ target }) => type(target.value),
  };
  const columns = Math.max(Math.ceil((keys.length + 2) / (keys.length > 16 ? 4 : 3)), 4);
  const key = ([name]) => button(name, () => pressCard(name), { key: name });
  return h(
    "div#keypad",
    h("div.line", textBox(values, "numbers", input), h("button", word("solve"))),
    h(
      "div.keys",
      { role: "group", "aria-label": word("pick"), style: { "--columns": columns } },
      h("div#picker", keys.map(key)),
      button("⌫", backspace, { id: "backspace", "aria-label": word("backspace") }),
      button(word("clear"), clear, { id: "clear", class: state.question && "primary" }),
    ),
  );
}
