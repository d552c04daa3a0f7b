// The Solve tab. Answers stay out of the page until they are asked for.

import { puzzleFields, showPuzzleFields } from "./choices.js";
import { bringIntoView, byId, element, fillList, formula, showInAddressBar } from "./dom.js";
import { peek } from "./play.js";
import { ask, explainFailure } from "./requests.js";
import { treeDrawing } from "./tree.js";
import { stars, word } from "./words.js";

const form = byId("solve-form");
const FACES = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"];

let asked = null; // the latest question, and how much of its answer is showing
let result = null;

async function solve(question) {
  asked = question;
  showOnly(word("working"));
  try {
    const reply = await ask(question.route, question.body);
    if (asked !== question) return;
    result = reply;
    if (question.body.link) showPuzzleFields(form, { ...reply.fields, numbers: reply.fields.numbers.join(" ") });
    draw();
    bringIntoView(byId("result"));
  } catch (error) {
    if (asked === question) explainFailure(error, () => solve(question), showOnly);
  }
}

const solveAfresh = (route, body) => solve({ route, body, hints: 0, revealed: false });

function showOnly(text) {
  byId("result").hidden = !text;
  byId("verdict").textContent = text;
  byId("solve-actions").hidden = true;
  for (const id of ["subject", "solve-rules", "rating", "solve-hints", "answers"]) byId(id).replaceChildren();
}

// A verdict never stays under another hand.
function forget() {
  asked = result = null;
  showOnly("");
  history.replaceState(null, "", "#solve");
}

function draw() {
  const { rating, hints = [], ideas = [], closest, rows, link, fields } = result;
  if (!rows) showInAddressBar("solve", link);
  byId("subject").textContent = `${result.title} · ${word(`rules ${fields.rules}`)}`;
  byId("verdict").textContent = result.verdict;
  byId("solve-rules").textContent = result.instructions;
  // The reason for a rating names the last step, so it waits with the answers.
  const told = rating && (asked.revealed ? rating.text : word("levelOf", rating));
  byId("rating").replaceChildren(...(rating ? [stars(rating.level), " ", told] : []), element("div", {}, result.note));
  fillList(byId("solve-hints"), hints.slice(0, asked.hints));
  byId("solve-actions").hidden = !ideas.length;
  byId("solve-hint").disabled = asked.hints >= hints.length;
  byId("reveal").disabled = asked.revealed;
  byId("play-this").hidden = !result.playable;
  byId("play-this").href = `#play?${link}`;
  const panels = asked.revealed ? ideas.map((idea, index) => ideaPanel(word("idea", { number: index + 1 }), idea)) : [];
  if (panels.length && !result.complete) panels.push(element("p", { class: "note" }, word("more")));
  if (closest) panels.push(ideaPanel(word("closest"), closest));
  if (rows) panels.push(element("dl", { class: "panel reach" }, ...rows.map(reachRow)));
  byId("answers").replaceChildren(...panels);
}

const reachRow = ([target, pieces]) =>
  element("div", {}, element("dt", {}, target), element("dd", {}, ...formula(pieces ?? ["–"])));

const ideaPanel = (heading, idea) =>
  element(
    "article",
    { class: "panel idea", tabindex: -1 },
    element(
      "div",
      {},
      element("h3", {}, heading),
      element("p", { class: "expression" }, ...formula(idea.formula)),
      element("ol", {}, ...idea.drawn_steps.map((step) => element("li", {}, ...formula(step)))),
    ),
    treeDrawing(idea.tree, word("tree", { expression: idea.text })),
  );

export function open(link) {
  if (link && link !== result?.link) solveAfresh("explain", { link });
  else if (asked) solve(asked);
}

export function setUp() {
  const { numbers } = form.elements;
  const type = (text) => {
    numbers.value = text;
    forget();
  };
  for (const face of FACES) {
    const button = element("button", { type: "button" }, face);
    button.onclick = () => type(`${numbers.value.trim()} ${face}`.trim());
    byId("picker").append(button);
  }
  byId("clear").onclick = () => type("");
  form.oninput = forget;
  form.onsubmit = (event) => {
    event.preventDefault();
    const fields = puzzleFields(form);
    const isRange = /\d\s*[-–~]\s*\d/.test(fields.target);
    if (isRange || event.submitter?.id === "reach") solveAfresh("reach", { ...fields, targets: isRange ? fields.target : "" });
    else solveAfresh("explain", { ...fields, target: fields.target.trim() });
  };
  byId("solve-hint").onclick = () => {
    asked.hints += 1;
    draw();
    if (byId("solve-hint").disabled) byId("play-this").focus({ preventScroll: true });
    bringIntoView(byId("solve-hints").lastChild);
  };
  byId("reveal").onclick = () => {
    asked.revealed = true;
    draw();
    byId("answers").firstChild.focus({ preventScroll: true });
    bringIntoView(byId("answers").firstChild, "start");
    peek(result.fields).catch(() => null);
  };
}
