// The Solve screen. Answers stay out of the page until they are asked for.

import { puzzleFields, showPuzzleFields } from "./choices.js";
import { bringIntoView, byId, element, fillList, formula, showInAddressBar } from "./dom.js";
import { button } from "./parts.js";
import { peek } from "./practice.js";
import { ask, explainFailure, showTrouble } from "./requests.js";
import { cancelSearch } from "./transport.js";
import { treeDrawing } from "./tree.js";
import { stars, word } from "./words.js";

const form = byId("solve-form");
const FACES = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"];
const NOTHING = { question: null, result: null, message: "", hints: 0, isRevealed: false };

// The question that the form holds, its result, and how much of that is showing.
let state = NOTHING;

function change(changes) {
  state = { ...state, ...changes };
  draw();
}

async function solve(question, kept = {}) {
  if (isWorking()) cancelSearch();
  change({ ...NOTHING, ...kept, question });
  try {
    const result = await ask(question.route, question.body);
    if (state.question !== question) return;
    if (question.body.link) {
      const { fields, targets } = result;
      showPuzzleFields(form, {
        ...fields,
        numbers: fields.numbers.join(" "),
        target: targets ?? fields.target,
      });
    }
    change({ result });
    if (result.rows) peek(result.fields, true).catch(() => null);
    if (result.closest) bringIntoView(byId("answers"));
  } catch (error) {
    if (state.question !== question) return;
    const retry = () => state.question === question && solve(question, kept);
    explainFailure(error, retry, (message) => change({ message: message || " " }));
  }
  bringIntoView(byId("result"));
}

const isWorking = () => Boolean(state.question && !state.result && !state.message);

// A verdict never stays under another hand.
function forget() {
  if (isWorking()) cancelSearch();
  showTrouble("");
  change(NOTHING);
  showInAddressBar("solve", "");
}

function draw() {
  const { result, message, isRevealed } = state;
  const { rating, hints = [], ideas = [], link } = result ?? {};
  byId("result").hidden = !(result || message.trim() || isWorking());
  byId("cancel").hidden = !isWorking();
  byId("subject").textContent = result
    ? `${result.title} · ${word(`rules ${result.fields.rules}`)}`
    : "";
  byId("verdict").textContent = result?.verdict ?? (message || word("working"));
  byId("solve-rules").textContent = result?.instructions ?? "";
  // The reason for a rating names the last step, so it waits with the answers.
  const told = rating
    ? [stars(rating.level), " ", isRevealed ? rating.text : word("levelOf", rating)]
    : [];
  byId("rating").replaceChildren(...told, element("div", {}, result?.note ?? ""));
  fillList(byId("solve-hints"), hints.slice(0, state.hints));
  byId("solve-actions").hidden = !ideas.length;
  byId("solve-hint").disabled = state.hints >= hints.length;
  byId("reveal").disabled = isRevealed;
  byId("play-this").hidden = !result?.playable;
  byId("play-this").href = `#play?${link}`;
  byId("answers").replaceChildren(...(result ? answers(result) : []));
  if (result) showInAddressBar("solve", linkOf(result));
}

function answers({ ideas = [], closest, rows, complete }) {
  const shown = state.isRevealed ? ideas : [];
  return [
    ...shown.map((idea, index) => ideaPanel(word("idea", { number: index + 1 }), idea)),
    shown.length > 0 && !complete && element("p", { class: "note" }, word("more")),
    closest && ideaPanel(word("closest"), closest),
    rows && element("dl", { class: "panel reach" }, ...rows.map(reachRow)),
  ].filter(Boolean);
}

const reachRow = ([target, pieces]) =>
  element("div", {}, element("dt", {}, target), element("dd", {}, ...formula(pieces ?? ["–"])));

function ideaPanel(heading, idea) {
  const steps = idea.drawn_steps.map((step) => element("li", {}, ...formula(step)));
  const text = element(
    "div",
    {},
    element("h3", {}, heading),
    element("p", { class: "expression" }, ...formula(idea.formula)),
    element("ol", {}, ...steps),
  );
  const tree = treeDrawing(idea.tree, word("tree", { expression: idea.text }));
  return element("article", { class: "panel idea", tabindex: -1 }, text, tree);
}

const linkOf = (result) => result?.table_link ?? result?.link;

export function open(link) {
  const { result, question, hints, isRevealed } = state;
  if (link && link !== linkOf(result)) solve({ route: "explain", body: { link } });
  // The language may have changed, so the same question is asked again.
  else if (question) solve({ ...question }, { hints, isRevealed });
}

export function setUp() {
  const { numbers } = form.elements;
  const type = (text) => {
    numbers.value = text;
    forget();
  };
  byId("picker").append(
    ...FACES.map((face) => button(face, () => type(`${numbers.value.trim()} ${face}`.trim()))),
  );
  byId("clear").onclick = () => type("");
  byId("cancel").onclick = form.oninput = forget;
  form.onsubmit = (event) => {
    event.preventDefault();
    solve({
      route: event.submitter?.id === "reach" ? "reach" : "explain",
      body: puzzleFields(form),
    });
  };
  byId("solve-hint").onclick = () => {
    change({ hints: state.hints + 1 });
    if (byId("solve-hint").disabled) byId("play-this").focus({ preventScroll: true });
    bringIntoView(byId("solve-hints").lastChild);
  };
  byId("reveal").onclick = () => {
    change({ isRevealed: true });
    byId("answers").firstChild.focus({ preventScroll: true });
    bringIntoView(byId("answers").firstChild, "start");
    peek(state.result.fields, false).catch(() => null);
  };
}
