// The Mark tab. A file of answers is never stored, here or anywhere.

import { bringIntoView, byId, element, fillList, formValues, once, today } from "./dom.js";
import { packed, save, unpacked } from "./files.js";
import { drawHandIns, handInFields, hasHandIns, keepHandIns, setUpHandIns } from "./handins.js";
import { addressOf, share } from "./sharing.js";
import { ask, explainFailure, Refusal } from "./requests.js";
import { language, word } from "./words.js";

const [form, grid] = ["mark-form", "grid"].map(byId);

let shown = null; // the request whose marks are showing, and those marks
let edits = 0;

function tell(text, isBad = true) {
  byId("mark-message").textContent = text;
  byId("mark-message").classList.toggle("bad", isBad);
}

async function request() {
  const { worksheet, answers, pasted } = form.elements;
  if (!answers.files.length && !pasted.value.trim() && !hasHandIns()) throw new Refusal(word("needAnswers"));
  return {
    ...formValues(form),
    ...handInFields(),
    today: today(),
    pasted: null,
    worksheet: worksheet.files.length ? await packed(worksheet.files[0]) : null,
    answers: answers.files.length ? await packed(answers.files[0]) : { text: pasted.value },
  };
}

const COLUMNS = ["hand_column", "answer_column", "target_column"];

function offer(name, values) {
  const select = form.elements[name];
  const chosen = select.value;
  select.replaceChildren(element("option", { value: "", "data-word": "findOut" }, word("findOut")), ...values.map((value) => new Option(value, value)));
  select.value = values.includes(chosen) ? chosen : "";
}

// Fills the lists of sheets and columns. A file that cannot be read is explained by Mark.
async function offerContents() {
  const turn = edits;
  const found = await request().then((body) => ask("contents", { ...body, worksheet: null })).catch(() => null);
  if (!found || turn !== edits) return;
  offer("sheet", found.sheets);
  for (const name of COLUMNS) offer(name, found.columns);
}

const attempt = (work) =>
  once(byId("mark-actions"), async () => {
    tell(word("working"), false);
    try {
      await work();
      tell("");
    } catch (error) {
      explainFailure(error, () => attempt(work), tell);
      const labels = [...byId("reading").querySelectorAll("label > span")];
      if (labels.some((label) => error.message.includes(label.textContent))) byId("reading").open = true;
    }
  });

async function mark() {
  forget();
  tell(word("working"), false);
  const turn = edits;
  const body = await request();
  const marks = await ask("mark", body);
  if (turn !== edits) return;
  if (marks.hand_ins.length) {
    // They are kept from now on, so the place that they came from is free for more.
    keepHandIns(marks.hand_ins);
    form.elements.pasted.value = form.elements.answers.value = "";
  }
  drawHandIns(marks.sets);
  shown = { body, marks, language: language() };
  byId("doubt-text").textContent = marks.doubt;
  byId("doubt").hidden = byId("show-anyway").hidden = !marks.doubt;
  if (!marks.doubt) return draw(marks);
  byId("doubt").focus({ preventScroll: true });
  bringIntoView(byId("doubt"));
}

async function download() {
  const { workbook, name } = await ask("mark", { ...shown.body, download: true, today: today() });
  save(unpacked(workbook), name);
}

const downloadSlips = () =>
  once(byId("feedback"), async () => {
    const { body, marks } = shown;
    const say = (text) => (byId("slip-notes").textContent = text);
    say(word("working"));
    try {
      save(await ask("slips", body), `${marks.name}.pdf`);
      say(marks.slip_notes.join(" "));
    } catch (error) {
      explainFailure(error, downloadSlips, say);
    }
  });

// Marks never stay under other files.
function forget() {
  edits += 1;
  shown = null;
  byId("marks").hidden = byId("doubt").hidden = byId("download-marks").hidden = true;
  grid.replaceChildren();
  tell("");
}

const line = (heading, cells) => element("tr", {}, element("th", { scope: "row" }, heading), ...cells);
const plain = (text) => element("td", {}, text);

function markCell(cell) {
  if (!cell) return plain("");
  return element("td", { class: cell.kind }, element("button", { type: "button", tabindex: -1 }, cell.sign));
}

function draw({ headline, source, legend, notes, numbers, pupils, totals, hardest, mistakes, hardest_set }) {
  byId("hardest-set").hidden = !hardest_set;
  byId("slip-notes").textContent = "";
  byId("headline").textContent = headline;
  byId("mark-source").textContent = source;
  byId("show-anyway").hidden = true;
  byId("legend").textContent = legend;
  fillList(byId("mark-notes"), notes);
  const headings = [word("pupil"), ...numbers, word("total")].map((text) => element("th", { scope: "col" }, text));
  const body = element("tbody");
  for (const { name, cells, total } of pupils) body.append(line(name, [...cells.map(markCell), plain(total)]));
  const foot = element("tfoot", {}, line(word("total"), totals.map(plain)));
  grid.replaceChildren(element("table", {}, element("thead", {}, element("tr", {}, ...headings)), body, foot));
  grid.querySelector("button")?.removeAttribute("tabindex");
  byId("explanation").replaceChildren(word("tapCell"));
  const list = ([title, rows]) =>
    element("table", {}, element("caption", {}, word(title)), ...rows.map(([name, count]) => line(name, [plain(count)])));
  byId("findings").replaceChildren(...Object.entries({ hardest, mistakes }).filter(([, rows]) => rows.length).map(list));
  byId("marks").hidden = byId("download-marks").hidden = false;
  byId("headline").focus({ preventScroll: true });
  bringIntoView(byId("headline"), "start");
}

function explain(button) {
  const place = button.parentNode.cellIndex - 1;
  const { name, cells } = shown.marks.pupils[button.closest("tr").sectionRowIndex];
  const { puzzle, answer, message } = cells[place];
  const title = [name, word("question", { number: shown.marks.numbers[place] }), puzzle].filter(Boolean).join(" · ");
  byId("explanation").replaceChildren(element("b", {}, title), element("code", {}, answer), element("span", {}, message));
  // One cell is in the tab order, and the arrow keys move among the others.
  const before = grid.querySelector("button:not([tabindex])");
  before.tabIndex = -1;
  before.removeAttribute("aria-current");
  button.removeAttribute("tabindex");
  button.setAttribute("aria-current", true);
  button.focus();
}

function move(event) {
  const [across, down] = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[event.key] ?? [];
  const cell = event.target.closest("td");
  if (across === undefined || !cell) return;
  event.preventDefault();
  const rows = cell.closest("tbody").rows;
  for (let row = cell.parentNode.sectionRowIndex, column = cell.cellIndex; rows[(row += down)]?.cells[(column += across)]; ) {
    const button = rows[row].cells[column].querySelector("button");
    if (button) return explain(button);
  }
}

// What was chosen for one file must not be applied to the next.
function forgetContents() {
  for (const name of ["sheet", ...COLUMNS]) offer(name, []);
  form.elements.encoding.value = "";
}

// Unlike a click, this may overtake a marking that is under way.
function markHandIns() {
  forget();
  drawHandIns();
  if (hasHandIns()) mark().then(() => tell(""), (error) => explainFailure(error, markHandIns, tell));
}

export function open() {
  const { answers, pasted } = form.elements;
  if (!answers.files.length && !pasted.value.trim()) markHandIns();
  else if (shown && shown.language !== language()) attempt(mark);
}

export function setUp() {
  const { answers, pasted } = form.elements;
  form.oninput = ({ target }) => {
    // The answers come from one place: the one that was used last.
    if (target === answers || target === pasted) {
      (target === answers ? pasted : answers).value = "";
      forgetContents();
    }
    forget();
    if (byId("reading").open && target.name !== "rules") offerContents();
  };
  form.onreset = () => {
    forget();
    forgetContents();
    setTimeout(drawHandIns);
  };
  forgetContents();
  byId("reading").ontoggle = () => byId("reading").open && offerContents();
  byId("show-anyway").onclick = () => draw(shown.marks);
  form.onsubmit = (event) => {
    event.preventDefault();
    attempt(mark);
  };
  byId("download-marks").onclick = () => attempt(download);
  byId("download-slips").onclick = downloadSlips;
  byId("hardest-set").onclick = () => share(addressOf("set", shown.marks.hardest_set), word("hardest"));
  setUpHandIns(markHandIns);
  grid.onclick = ({ target }) => target.matches("button") && explain(target);
  grid.onkeydown = move;
}
