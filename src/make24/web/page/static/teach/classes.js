// The Classes screen: a class over its lessons, and what to do next.

import { Connection } from "../core/connection.js";
import { h } from "../core/dom.js";
import { packed, save, unpacked } from "../core/files.js";
import { choices, fold, form, labelled, list, textArea, textBox } from "../core/forms.js";
import { button, linkButton, today } from "../core/parts.js";
import { recall, STORED } from "../core/storage.js";
import { word } from "../core/words.js";
import * as books from "./books.js";
import { matches, strangers } from "./pupils.js";
import { findings, termPanel } from "./term.js";

export const connection = new Connection();

// `view` is of the book `id`, and null if that cannot be read. `values` are those of its form.
const state = { id: null, view: null, isNew: false, values: {}, folds: {}, report: {}, notes: "" };

async function show(id, action) {
  const form = String(recall(STORED.worksheet.key) ?? "");
  if (id !== state.id && !action) Object.assign(state, { id, view: null, chosen: null });
  const { view } = await books.askWithBook(connection, "book", id, { action, form });
  const isEditing = state.isNew || (state.view && state.folds.list);
  if (action || !isEditing) state.values = { name: view.name, text: view.class_list };
  Object.assign(state, { id, view, isNew: state.isNew && !action });
}

function act(action, id = state.id) {
  connection.notice = "";
  connection.enqueue(() => show(id, action), JSON.stringify(action));
}

function refresh() {
  connection.enqueue(async () => {
    connection.notice ||= (await books.collectWaiting(connection)).notes.join(" ");
    if (books.currentId()) await show(books.currentId());
    else Object.assign(state, { id: null, view: null });
  });
}

export function open() {
  refresh();
  books.collectArrivals(connection, refresh);
}

export const translate = refresh;

function openFile({ target }) {
  const [file] = target.files;
  connection.notice = "";
  connection.enqueue(async () => {
    const { data = "" } = await packed(file).finally(() => Object.assign(target, { value: "" }));
    const action = { do: "load", text: data };
    const { book } = await connection.ask("book", { action });
    const isSame = (id) => JSON.stringify(books.bookOf(id)) === JSON.stringify(book);
    await show(books.bookIds().find(isSame) ?? books.newId(), action);
  });
}

const download = (route, keep) =>
  connection.enqueue(async () => {
    const { id, view, report } = state;
    keep(await books.askWithBook(connection, route, id, report), view);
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
export const frame = () => ({ python: isPrinting() ? "teaching" : "playing" });

function chooser({ id, isNew }) {
  const choose = (each) => () => {
    books.chooseClass(each);
    Object.assign(state, { isNew: false, folds: {}, notes: "" });
    connection.notice = "";
    refresh();
  };
  const own = (each) =>
    button(books.nameOf(each), choose(each), { key: each, "aria-pressed": each === id && !isNew });
  const add = () => Object.assign(state, { isNew: true, values: {} });
  const file = h("input.unseen", { type: "file", name: "book", onchange: openFile });
  return h(
    "div.actions#classes",
    books.bookIds().map(own),
    books.bookIds().length > 0 && button(word("newClass"), add, { id: "new-class" }),
    h("label.button", file, word("openBook")),
  );
}

const classForm = (id, submit) =>
  form(
    ".stack#class-form",
    () => act({ do: "class", ...state.values }, id ?? books.newId()),
    {},
    labelled(word("className"), textBox(state.values, "name", { maxlength: 40 })),
    labelled(word("classNames"), textArea(state.values, "text", { rows: 6 })),
    h("button.primary.once", word(submit)),
  );

const newClass = () =>
  h(
    "div.panel",
    h("h2", word("newClass")),
    h("p", word("aboutClasses")),
    classForm(null, "makeClass"),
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

function keeping({ id, view, folds }) {
  const day = books.dayOfCopy(id);
  const remove = () => {
    if (!confirm(word("reallyRemoveClass", { name: books.nameOf(id) }))) return;
    books.removeBook(id);
    Object.assign(state, { id: null, view: null, values: {}, folds: {} });
    connection.notice = "";
    refresh();
  };
  return h(
    "div.panel#keeping",
    view && [
      view.listed.length > 0 && strangers(view.strangers, view, act),
      fold(
        folds,
        "list",
        word("editClass"),
        classForm(id, "saveClass"),
        !view.listed.length && strangers(view.strangers, view, act),
        matches(view, act),
      ),
    ],
    !books.isBookStored(id) && h("p.bad", { role: "alert" }, word("bookNotStored")),
    h("p#last-copy", day ? word("lastCopy", { day }) : word("noCopy")),
    h(
      "div.actions",
      button(word("saveBook"), () => books.saveCopy(id), { id: "save-book", class: "once" }),
      button(word("removeClass"), remove, { id: "remove-class" }),
    ),
  );
}

export function view() {
  const { id, view: own, isNew } = state;
  if (isNew || !books.bookIds().length) return [chooser(state), newClass()];
  return [
    chooser(state),
    own && nextSteps(own),
    own?.lessons.length > 0 && [termPanel(state), advice(own)],
    id && (own || !connection.hasJobs) && keeping(state),
  ];
}

books.watchBooks(connection, refresh);
