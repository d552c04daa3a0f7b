// The Classes screen: a class over its lessons, and what to do next.

import { Connection } from "../core/connection.js";
import { h } from "../core/dom.js";
import { save, unpacked } from "../core/files.js";
import { choices, fold, labelled, list } from "../core/forms.js";
import { button, linkButton, today } from "../core/parts.js";
import { recall, STORED } from "../core/storage.js";
import { HAS_SERVER } from "../core/transport.js";
import { word } from "../core/words.js";
import { readFile, saveBook, takeInAll } from "./backup.js";
import * as books from "./books.js";
import { ClassForm } from "./class_form.js";
import { collectKept, strayPanel, watchBooks } from "./collecting.js";
import { checkKeeping, keepingQuestion, keepingStatus } from "./keeping.js";
import { loadShelf, shelf } from "./shelf.js";
import { askKey, hideKey, keyQuestion } from "./teachers_key.js";
import { findings, termPanel } from "./term.js";
import { isAcross, lastChange, waitingPanel } from "./waiting.js";

export const connection = new Connection();
const ask = (route, body) => connection.ask(route, body);

// `view` is of the book `key`, and null if that cannot be read. `form` is any that is open.
const state = { key: "", view: null, form: null, folds: {}, report: {}, notes: "" };

async function show(key, action) {
  const form = String(recall(STORED.worksheet.key) ?? "");
  if (key !== state.key && !action) Object.assign(state, { key, view: null, chosen: null });
  const reply = await books.askShelf(ask, "book", { key, action, form }, isAcross(action));
  if (reply.view && !reply.view.is_removed) {
    if (action) books.chooseClass(reply.key);
    Object.assign(state, { key: reply.key, view: reply.view });
    return;
  }
  Object.assign(state, { key: "", view: null, folds: { removed: true } });
  refresh();
}

function act(action, key = state.key) {
  connection.notice = "";
  state.form = null;
  connection.enqueue(() => show(key, action), JSON.stringify(action));
}

function refresh() {
  connection.enqueue(async () => {
    const hadClasses = books.classes().length > 0;
    const { notes } = await collectKept(connection);
    connection.notice ||= notes.join(" ");
    if (!hadClasses && books.classes().length) state.form = null;
    if (books.currentKey()) await show(books.currentKey());
    else Object.assign(state, { key: "", view: null });
    checkKeeping(connection);
  });
}

export const open = () => refresh();
export const close = hideKey;

export const translate = refresh;

function choose(key) {
  books.chooseClass(key);
  Object.assign(state, { form: null, folds: {}, notes: "", said: "" });
  connection.notice = "";
  refresh();
}

function openForm(key = "") {
  state.form = new ClassForm(connection, key, key && books.nameOf(key), choose);
}

async function openBooks(texts) {
  const { key, said } = await takeInAll(connection, texts);
  choose(key);
  state.said = said;
}

function openFile({ target }) {
  const [file] = target.files;
  connection.notice = "";
  connection.enqueue(async () => {
    const { books: texts, key } = await readFile(file).finally(() => {
      target.value = "";
    });
    const { names, is_own: isOwn } = key && HAS_SERVER ? await askKey(connection, "try", key) : {};
    if (!names || isOwn) return openBooks(texts);
    const answer = (adopts) => () =>
      connection.enqueue(async () => {
        state.question = null;
        if (adopts) await askKey(connection, "adopt", key);
        await connection.persist(loadShelf);
        await openBooks(texts);
      });
    state.question = { names, no: "onlyClasses", onYes: answer(true), onNo: answer(false) };
  });
}

const download = (route, keep) =>
  connection.enqueue(async () => {
    const { key, view, report } = state;
    keep(await books.askShelf(ask, route, { ...report, key }), view);
  }, route);

const downloadMarks = () =>
  download("workbook", ({ workbook, name }) => save(unpacked(workbook), name));

const downloadReports = () =>
  download("reports", (pdf, view) => {
    save(pdf, `${view.name} ${word("reports")} ${today()}.pdf`);
    state.notes = view.report_notes.join(" ");
  });

// A class book needs the quick Python, and its files need the teacher's.
const isPrinting = () => connection.has("reports") || connection.has("workbook");
const isReading = () => connection.has("class_list") || connection.has("typed_list");
export const frame = () => ({ python: isPrinting() || isReading() ? "teaching" : "playing" });

const isNew = () => state.form && !state.form.key;

function chooser({ key }) {
  const own = ([each, name]) =>
    button(name, () => choose(each), { key: each, "aria-pressed": each === key && !isNew() });
  const file = h("input.unseen", { type: "file", name: "book", onchange: openFile });
  return h(
    "div.actions#classes",
    books.classes().map(own),
    books.classes().length > 0 && button(word("newClass"), () => openForm(), { id: "new-class" }),
    h("label.button", file, word("openBook")),
  );
}

const newClass = () =>
  h(
    "div.panel",
    h("h2", word("newClass")),
    h("p", word("aboutClasses")),
    state.form.view(),
    linkButton(word("onlySheet"), "#worksheet"),
  );

const nextSteps = (view) =>
  h(
    "div.panel#next-steps",
    h("h2", view.name),
    !view.lessons.length && h("p", word("noLessons")),
    h(
      "div.actions",
      linkButton(
        word(view.lessons.length ? "nextSheet" : "firstSheet"),
        view.lessons.length ? `#worksheet?${view.next}` : "#worksheet",
        { class: "primary", id: "next-sheet" },
      ),
      linkButton(word("collectAndMark"), "#mark"),
    ),
  );

const advice = (view) =>
  h(
    "div.panel",
    h("div.fields#advice", findings("nextTiers", view.tiers), findings("classMisses", view.missed)),
    h(
      "div.actions",
      labelled(word("reportLanguage"), list(state.report, "lang", choices("sheet lang"))),
      button(word("reports"), downloadReports, { id: "download-reports", class: "once" }),
      button(word("downloadMarks"), downloadMarks, { id: "download-book-marks", class: "once" }),
    ),
    h("p", { role: "status" }, isPrinting() ? word("working") : state.notes),
  );

const restorable = (key, name, ...buttons) => h("li", { key }, h("span", name), buttons);

function removed({ view, folds }) {
  const lessons = (view?.removed ?? []).map(({ id, title, date }) =>
    restorable(
      id,
      `${title} (${date})`,
      button(word("restore"), () => act({ do: "restore", of: id })),
    ),
  );
  const erase = (key, name) =>
    confirm(word("reallyErase", { name })) && act({ do: "erase", of: "class" }, key);
  const classes = books.removedClasses().map(([key, name]) =>
    restorable(
      key,
      name,
      button(word("restore"), () => act({ do: "restore", of: "class" }, key)),
      button(word("deleteForGood"), () => erase(key, name)),
    ),
  );
  const rows = [...classes, ...lessons];
  return (
    rows.length > 0 &&
    h("div.panel#removed", fold(folds, "removed", word("removedThings"), h("ul.choices", rows)))
  );
}

const spellings = (view) =>
  view.spellings.map(([name, pupil]) =>
    h(
      "p.line",
      { key: name },
      h("span", `${name} → ${pupil}`),
      button(word("remove"), () => act({ do: "forget", name })),
    ),
  );

function keeping({ key, view, form }) {
  const toggle = () => (form ? Object.assign(state, { form: null }) : openForm(key));
  return h(
    "div.panel#keeping",
    view && h("div.actions", button(word("editClass"), toggle, { "aria-expanded": Boolean(form) })),
    view && form && [form.view(), spellings(view)],
    h(
      "div.actions",
      button(word("saveBook"), () => connection.enqueue(() => saveBook(key), "save"), {
        id: "save-book",
        class: "once",
      }),
      button(word("removeClass"), () => act({ do: "remove", of: "class" }), {
        id: "remove-class",
        class: "once",
      }),
    ),
  );
}

export function view() {
  if (!shelf.isLoaded) return null;
  if (!books.classes().length && !isNew()) openForm();
  const { key, view: own } = state;
  const strays = [
    state.said && h("p.panel#opened", { role: "status" }, state.said),
    state.question && keyQuestion(state.question),
    keepingQuestion(connection),
    strayPanel(connection, refresh),
  ];
  if (isNew()) return [chooser(state), strays, newClass(), removed({ ...state, view: null })];
  return [
    chooser(state),
    strays,
    own && [lastChange(own.last, act), waitingPanel(own, act), nextSteps(own)],
    own?.pupils.length > 0 && termPanel(state, act),
    own?.lessons.length > 0 && advice(own),
    key && (own || !connection.hasJobs) && keeping(state),
    h("div.panel#safety", keepingStatus(connection, refresh)),
    removed(state),
  ];
}

watchBooks(connection, refresh);
