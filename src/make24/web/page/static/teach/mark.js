// The Mark screen: a file's marks, or else a lesson of the class book.
// A file of answers is stored only if the teacher adds it to the book.

import { Connection, messageOf, Refusal, request } from "../core/connection.js";
import { h, redraw } from "../core/dom.js";
import { packed, save, unpacked } from "../core/files.js";
import { choices, fold, form, labelled, list, textArea } from "../core/forms.js";
import { keepHandIns } from "../core/hand_ins.js";
import { button, scrollIntoSight, today } from "../core/parts.js";
import { language, word } from "../core/words.js";
import { shareWithClass } from "./assigning.js";
import * as books from "./books.js";
import { hasInbox } from "./inboxes.js";
import { lessonControls } from "./lesson_controls.js";
import { marksPanel } from "./marks_grid.js";
import { scanner, stopScanning } from "./scanning.js";

const COLUMNS = ["hand_column", "answer_column", "target_column"];
const READING_CONTROLS = ["sheet", "encoding", "hand-column", "answer-column", "target-column"];

export const connection = new Connection();

const state = {
  values: { pasted: "" },
  files: {}, // the `worksheet` and the `answers`
  contents: { sheets: [], columns: [] }, // of the file of answers
  edits: 0, // counts changes to the form, so that marks never stay under other files
  shown: null, // the marks, the request that gave them, and the chosen cell
  book: null, // the view of the current class, with one of its lessons
  lesson: "", // that was asked for. Otherwise it is the latest.
  classList: { text: "" },
  unread: [], // notes on links that could not be read
  title: "", // for pasted answers that came from a race
  error: "",
  slipNotes: "",
  folds: {},
};

const hasAnswers = () => Boolean(state.files.answers || state.values.pasted.trim());

async function requestBody() {
  const { values, files } = state;
  if (!hasAnswers()) throw new Refusal(word("needAnswers"));
  return {
    ...values,
    pasted: null,
    class_list: state.classList.text,
    title: state.title,
    today: today(),
    worksheet: files.worksheet ? await packed(files.worksheet) : null,
    answers: files.answers ? await packed(files.answers) : { text: values.pasted },
  };
}

// `work` gets a function that asks Python, for as long as the form is unchanged.
function run(name, work) {
  const { edits } = state;
  const isCurrent = () => edits === state.edits;
  state.error = "";
  connection.enqueue(async () => {
    try {
      await work((route, body) => connection.ask(route, body, isCurrent), isCurrent);
    } catch (error) {
      if (!isCurrent()) return;
      state.error = messageOf(error);
      if (READING_CONTROLS.includes(error.control)) showReading();
    }
  }, `${name} ${edits}`);
}

function mark() {
  run("mark", async (ask, isCurrent) => {
    const body = await requestBody();
    const { marks, hand_ins: handIns, notes } = await ask("mark", body);
    if (!isCurrent()) return;
    if (!marks) {
      // They are kept from now on, so the place that they came from is free for more.
      keepHandIns(handIns);
      forgetAnswers();
      state.unread = notes;
      return showLesson();
    }
    const isHeldBack = Boolean(marks.doubt) && (state.shown?.isHeldBack ?? true);
    Object.assign(state, {
      slipNotes: "",
      shown: { body, marks, isHeldBack, language: language() },
    });
  });
}

async function showLesson(action) {
  const { latest, notes } = await books.collectWaiting(connection);
  state.unread.push(...notes);
  if (latest) goTo(latest);
  // An action is on the book that is shown, whichever class another tab has opened since.
  const id = action ? (state.book?.id ?? books.currentId() ?? books.newId()) : books.currentId();
  const body = { action, lesson: state.lesson };
  const { view } = id ? await books.askWithBook(connection, "book", id, body) : {};
  if (!state.folds.class || state.book?.id !== id) state.classList.text = view?.class_list ?? "";
  state.book = view && { ...view, id };
  if (hasAnswers()) return;
  state.shown = view?.marks && { marks: view.marks, lesson: view.lesson.id };
}

function goTo({ book, lesson }) {
  books.chooseClass(book);
  state.lesson = lesson;
}

const act = (action) => connection.enqueue(() => showLesson(action));

// `latest` is where a hand-in has just gone.
function refresh(latest) {
  if (latest) goTo(latest);
  act();
}

const addToBook = () =>
  run("enter", async () => {
    const book = books.currentId() ?? books.newId();
    const { lesson } = await books.askWithBook(connection, "enter", book, state.shown.body);
    clear();
    refresh({ book, lesson });
  });

// What a download is made from: the file, or the lesson in its book.
const sourceOf = ({ body, lesson }) => ({
  ...(body ?? { book: books.bookOf(state.book.id), lesson }),
  today: today(),
});

const downloadMarks = () =>
  run("download", async (ask) => {
    const { workbook, name } = await ask("workbook", sourceOf(state.shown));
    save(unpacked(workbook), name);
  });

const downloadSlips = () =>
  run("slips", async (ask) => {
    const { shown } = state;
    save(await ask("slips", sourceOf(shown)), `${shown.marks.name}.pdf`);
    state.slipNotes = shown.marks.slip_notes.join(" ");
  });

function forgetMarks() {
  Object.assign(state, { edits: state.edits + 1, shown: null, error: "", unread: [] });
  connection.retry();
}

// What was chosen for one file must not be applied to the next.
function forgetAnswers() {
  state.values = { pasted: "", rules: state.values.rules };
  state.title = "";
  state.files.answers = null;
  state.contents = { sheets: [], columns: [] };
}

// Fills the lists of sheets and columns. A file that cannot be read is explained by Mark.
async function findContents() {
  const { edits } = state;
  const found = await requestBody()
    .then((body) => request("contents", { ...body, worksheet: null }))
    .catch(() => null);
  if (found && edits === state.edits) state.contents = found;
  redraw();
}

function showReading() {
  state.folds.reading = true;
  findContents();
}

function changeForm({ target }) {
  if (target.id === "class-list") return;
  // The answers come from one place: the one that was used last.
  if (target.name === "answers" || target.name === "pasted") forgetAnswers();
  if (target.name === "pasted") state.values.pasted = target.value;
  if (target.type === "file") state.files[target.name] = target.files[0];
  forgetMarks();
  if (!hasAnswers()) refresh();
  if (state.folds.reading && target.name !== "rules") findContents();
}

function clear() {
  forgetAnswers();
  Object.assign(state, { values: { pasted: "" }, files: {} });
  forgetMarks();
}

function clearAndRefresh() {
  clear();
  refresh();
}

function markAfresh() {
  if (connection.has(`mark ${state.edits}`)) return;
  if (!hasAnswers() && state.book?.marks) return refresh();
  forgetMarks();
  mark();
}

export function markText(pasted, title) {
  clear();
  Object.assign(state, { title, values: { pasted } });
  location.hash = "#mark";
  mark();
}

// A file that is dropped or pasted anywhere on the screen is marked at once.
function takeFiles(event) {
  const files = [...(event.dataTransfer ?? event.clipboardData).files];
  if (!connection.isShown || !files.length) return;
  event.preventDefault();
  const isPdf = ({ name }) => /\.pdf$/i.test(name);
  const answers = files.filter((file) => !isPdf(file));
  state.files.worksheet = files.find(isPdf) ?? state.files.worksheet;
  forgetMarks();
  if (answers.length > 1) collectFiles(answers);
  else if (answers.length) {
    forgetAnswers();
    state.files.answers = answers[0];
    mark();
  }
  redraw();
}

// Several files at once are taken for messages with hand-ins, such as saved mails.
function collectFiles(files) {
  forgetAnswers();
  run("mark", async (ask) => {
    for (const file of files) {
      const notes = await collectFile(ask, file).catch((error) => [messageOf(error)]);
      state.unread.push(...notes.map((note) => `${file.name}: ${note}`));
    }
    await showLesson();
  });
}

async function collectFile(ask, file) {
  const found = await ask("mark", { answers: await packed(file) });
  keepHandIns(found.hand_ins);
  return found.hand_ins.length ? found.notes : [word("markAlone")];
}

// The link "kept" leads here from a hand-in that has just been stored.
export function open(link) {
  if (link) {
    clear();
    history.replaceState(null, "", "#mark");
  }
  state.lesson = new URLSearchParams(link).get("lesson") ?? "";
  refresh();
  books.collectArrivals(connection, refresh);
  if (state.shown?.body && state.shown.language !== language()) mark();
}

export const close = stopScanning;

export function translate() {
  state.error = "";
  if (state.shown?.body) mark();
  else refresh();
}

// A class book needs only the quick Python.
export const frame = () => ({
  python: hasAnswers() || connection.has(`slips ${state.edits}`) ? "teaching" : "playing",
});

const labelOf = (name) => word(`box ${name.replace("_", "-")}`);

// A file box cannot be filled by a script, only emptied.
const fileBox = (name) =>
  labelled(
    labelOf(name),
    h("input", { type: "file", name, value: state.files[name] ? undefined : "" }),
  );

function reading({ values, contents, folds }) {
  const found = (name, options) =>
    labelled(
      labelOf(name),
      list(values, name, [["", word("findOut")], ...options.map((each) => [each, each])]),
    );
  const lists = h(
    "div.fields",
    found("sheet", contents.sheets),
    labelled(labelOf("encoding"), list(values, "encoding", choices("encoding"))),
    COLUMNS.map((name) => found(name, contents.columns)),
  );
  const onclick = ({ target }) => target.matches("summary") && !folds.reading && findContents();
  return h("div#reading", { onclick }, fold(folds, "reading", word("howToRead"), lists));
}

function chooser({ book, unread }) {
  const classes = books.bookIds().map((id) => [id, books.nameOf(id)]);
  const lessons = book?.lessons.map(({ id, title, date }) => [id, `${date} ${title}`]) ?? [];
  const choose = (changes) => {
    clear();
    refresh({ book: book?.id, lesson: "", ...changes });
  };
  const classList = () =>
    list({ book: books.currentId() }, "book", classes, {
      onchange: ({ target }) => choose({ book: target.value }),
    });
  const lessonList = () =>
    list({ lesson: book.lesson.id }, "lesson", lessons.reverse(), {
      onchange: ({ target }) => choose({ lesson: target.value }),
    });
  return h(
    "div#hand-ins",
    h(
      "div.fields",
      classes.length > 1 && labelled(word("class"), classList()),
      book?.lesson && labelled(word("lesson"), lessonList()),
    ),
    h("div.actions", scanner(refresh)),
    hasInbox() && h("p.note#inbox-note", word("inboxOpen")),
    book && !books.isBookStored(book.id) && h("p.bad", { role: "alert" }, word("bookNotStored")),
    h(
      "ul.hints#unread",
      unread.map((note) => h("li.bad", note)),
    ),
  );
}

function markForm({ values, folds, error, shown }) {
  const onchange = () => {
    act({ do: "class", text: state.classList.text });
    if (shown?.body) mark();
  };
  const message = error || (connection.hasJobs && word("working"));
  return form(
    ".panel#mark-form",
    markAfresh,
    { oninput: changeForm },
    h(
      "div.fields",
      fileBox("worksheet"),
      fileBox("answers"),
      labelled(word("markRules"), list(values, "rules", choices("rules"))),
    ),
    labelled(word("paste"), textArea(values, "pasted", { rows: 3, wrap: "off" })),
    h("p.note", word("headings"), " ", word("markLimits")),
    reading(state),
    fold(
      folds,
      "class",
      word("classList"),
      labelled(word("oneName"), textArea(state.classList, "text", { id: "class-list", onchange })),
    ),
    h("p#mark-message", { role: "status", class: error && "bad" }, message),
    h(
      "div.actions#mark-actions",
      h("button.primary.once", word("mark")),
      shown &&
        !shown.isHeldBack &&
        button(word("downloadMarks"), downloadMarks, { id: "download-marks", class: "once" }),
      button(word("clear"), clearAndRefresh, { key: "clear" }),
    ),
  );
}

const doubt = (shown) =>
  h(
    "div.panel#doubt",
    { tabindex: -1, autofocus: true, mounted: scrollIntoSight },
    h("h2", word("doubtful")),
    h("p#doubt-text", shown.marks.doubt),
    shown.isHeldBack &&
      button(word("showAnyway"), () => Object.assign(shown, { isHeldBack: false }), {
        id: "show-anyway",
      }),
  );

function feedback({ marks, body }) {
  const shareHardest = () => shareWithClass(marks.hardest_set, word("hardest"));
  const isPrinting = connection.has(`slips ${state.edits}`);
  return [
    h(
      "div.actions#feedback",
      body && button(word("addToBook"), addToBook, { id: "add-to-book", class: "primary once" }),
      button(word("downloadSlips"), downloadSlips, { id: "download-slips", class: "once" }),
      marks.hardest_set && button(word("hardestSet"), shareHardest, { id: "hardest-set" }),
    ),
    h(
      "p#slip-notes",
      { role: "status" },
      isPrinting ? word("working") : state.error || state.slipNotes,
    ),
  ];
}

export function view() {
  const { shown } = state;
  return [
    chooser(state),
    markForm(state),
    shown?.marks.doubt && doubt(shown),
    shown && !shown.isHeldBack && marksPanel(shown, feedback(shown)),
    shown?.lesson && lessonControls(state.book, state.folds, act),
  ];
}

books.watchBooks(connection, refresh);
addEventListener("dragover", (event) => connection.isShown && event.preventDefault());
addEventListener("drop", takeFiles);
addEventListener("paste", takeFiles);
