// The Solve tab. Answers stay out of the page until they are asked for.

import { byId, element, fillList } from "./dom.js";
import { linkTo, showInAddressBar } from "./links.js";
import { ask } from "./server.js";
import { treeDrawing } from "./tree.js";
import { stars, word } from "./words.js";

const form = byId("solve-form");
const FACES = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"];

let asked = null; // the latest puzzle, and how much of its answer is showing
let result = null;

async function solve(question) {
  asked = question;
  showOnly(word("working"));
  try {
    const reply = await ask("explain", question.puzzle, () => solve(question));
    if (asked !== question) return;
    result = reply;
    if (reply) draw();
    else byId("result").hidden = true;
  } catch (error) {
    if (asked === question) showOnly(error.message);
  }
}

function showOnly(text) {
  byId("result").hidden = false;
  byId("verdict").textContent = text;
  byId("solve-actions").hidden = true;
  for (const id of ["rating", "solve-hints", "answers"]) byId(id).replaceChildren();
}

function draw() {
  const { status, rating, hints, ideas, closest, puzzle } = result;
  showInAddressBar("solve", puzzle);
  byId("verdict").textContent = status === "unknown" ? result.message : word(status);
  // The reason for a rating names the last step, so it waits with the answers.
  const told = rating && (asked.revealed ? rating.text : word("levelOf", rating));
  byId("rating").replaceChildren(...(rating ? [stars(rating.level), " ", told] : [result.note]));
  fillList(byId("solve-hints"), hints.slice(0, asked.hints));
  byId("solve-actions").hidden = !ideas.length && !closest;
  byId("solve-hint").disabled = asked.hints >= hints.length;
  byId("reveal").disabled = asked.revealed;
  byId("play-this").hidden = !result.playable || !ideas.length;
  byId("play-this").href = linkTo("play", puzzle);
  const panels = ideas.map((idea, index) => ideaPanel(word("idea", { number: index + 1 }), idea));
  if (closest) panels.push(ideaPanel(word("closest"), closest));
  if (ideas.length && !result.complete) panels.push(element("p", { class: "note" }, word("more")));
  byId("answers").replaceChildren(...(asked.revealed ? panels : []));
}

const ideaPanel = (heading, { text, steps, tree }) =>
  element(
    "article",
    { class: "panel idea" },
    element(
      "div",
      {},
      element("h3", {}, heading),
      element("p", { class: "expression" }, text),
      element("ol", {}, ...steps.map((step) => element("li", {}, step))),
    ),
    treeDrawing(tree, word("tree", { expression: text })),
  );

export function open(linked) {
  const isCurrent = linked && result && linkTo("", linked) === linkTo("", result.puzzle);
  if (linked && !isCurrent) {
    for (const name of ["numbers", "target", "rules"]) form.elements[name].value = linked[name];
    solve({ puzzle: linked, hints: 0, revealed: false });
  } else if (asked) {
    solve(asked);
  }
}

export function setUp() {
  const { numbers } = form.elements;
  for (const face of FACES) {
    const button = element("button", { type: "button" }, face);
    button.onclick = () => (numbers.value = `${numbers.value.trim()} ${face}`.trim());
    byId("picker").append(button);
  }
  byId("clear").onclick = () => (numbers.value = "");
  form.onsubmit = (event) => {
    event.preventDefault();
    const puzzle = Object.fromEntries(new FormData(form));
    solve({ puzzle: { ...puzzle, target: puzzle.target.trim() || null }, hints: 0, revealed: false });
  };
  byId("solve-hint").onclick = () => {
    asked.hints += 1;
    draw();
    if (byId("solve-hint").disabled) byId("reveal").focus();
  };
  byId("reveal").onclick = () => {
    asked.revealed = true;
    draw();
    byId("answers").focus();
  };
}
