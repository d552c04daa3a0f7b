// The Mark screen: a file's marks, or else a lesson of the class book.
// A file of answers is stored only if the teacher adds it to the book.

import { Connection, messageOf, Refusal, request } from "../core/connection.js";
import { h, redraw } from "../core/dom.js";
import { packed, save, unpacked } from "../core/files.js";
import { choices, fold, form, labelled, list, textArea, textBox } from "../core/forms.js";
import { keepHandIns } from "../core/hand_ins.js";
import { button, scrollIntoSight } from "../core/parts.js";
import { HAS_SERVER } from "../core/transport.js";
import { word } from "../core/words.js";
import { shareWithClass } from "./assigning.js";
import * as books from "./books.js";
import { collectKept, strayPanel, watchBooks } from "./collecting.js";
import { keepingQuestion, markingFinished } from "./keeping.js";
import { learningPanel } from "./learning_panel.js";
import { lessonControls } from "./lesson_controls.js";
import { LessonPanel } from "./lesson_panel.js";
import { marksPanel } from "./marks_grid.js";
import { saveSlips } from "./next_step.js";
import { isScanning, scanner, stopScanning } from "./scanning.js";
import { isAcross, lastChange, waitingPanel } from "./waiting.js";

const COLUMNS = ["name_column", "hand_column", "answer_column", "target_column"];
const READING_CONTROLS = ["sheet", "encoding", ...COLUMNS.map((name) => name.replace("_", "-"))];

// After one cross for the last pupil, more may follow before the marking is finished.
const ROW_MS = 10000;

export const connection = new Connection(() => books.unsentTicks.size > 0);

const state = {
  values: { pasted: "" },
  files: {}, // the `worksheet` and the `answers`
  contents: { sheets: [], columns: [] }, // of the file of answers
  edits: 0, // counts changes to the form, so that marks never stay under other files
  shown: null, // the marks, the request that gave them, and the chosen cell
  book: null, // the view of the current class, with one of its lessons
  lesson: "", // that was asked for. Otherwise it is the latest.
  where: { lesson: "", date: "" }, // in the book that a file's marks are to go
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
    ...state.where,
    key: books.currentKey(),
    title: state.title,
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
      const ask = (route, body) => connection.ask(route, body, isCurrent);
      await work((route, body) => books.askShelf(ask, route, body, route === "mark"), isCurrent);
    } catch (error) {
      if (!isCurrent()) return;
      state.error = messageOf(error);
      state.needsLesson ||= ["lesson", "worksheet"].includes(error.control);
      if (READING_CONTROLS.includes(error.control)) showReading();
    }
  }, `${name} ${edits}`);
}

function mark() {
  run("mark", async (ask, isCurrent) => {
    const body = await requestBody();
    const { marks, plan, hand_ins: handIns, notes } = await ask("mark", body);
    if (!isCurrent()) return;
    if (!marks) {
      // They are kept from now on, so the place that they came from is free for more.
      keepHandIns(handIns);
      forgetAnswers();
      state.unread = notes;
      return showLesson(null, true);
    }
    const isHeldBack = Boolean(marks.doubt) && (state.shown?.isHeldBack ?? true);
    Object.assign(state, {
      slipNotes: "",
      shown: { body, marks, plan, isHeldBack },
    });
  });
}

// Only hand-ins that the teacher has just given, and only with no file open, lead to their lesson.
async function showLesson(action, followsHandIns) {
  const collected = await collectKept(connection);
  state.unread = [...new Set([...state.unread, ...collected.notes])];
  if (followsHandIns && !hasAnswers()) goTo(collected);
  if (collected.change && !isScanning()) markingFinished();
  const key = action ? state.book.key : books.currentKey();
  const body = { key, action, shows: "lesson", lesson: state.lesson };
  const ask = (route, sent) => connection.ask(route, sent);
  const { view } = key ? await books.askShelf(ask, "book", body, isAcross(action)) : {};
  if (!panel.hasTicks) showBook(key, view);
}

function showBook(key, view) {
  state.book = view && { ...view, key };
  if (hasAnswers()) return;
  state.shown = view?.marks && { marks: view.marks, lesson: view.lesson.id };
}

const panel = new LessonPanel((key, lesson, takeTicks) =>
  connection.enqueue(async () => {
    const action = { do: "tick", of: lesson, ticks: takeTicks() };
    const body = { key, action, shows: "lesson", lesson };
    try {
      const { view, faults } = await books.askShelf(books.askerOf(connection), "book", body);
      panel.tell(faults);
      if (!panel.hasTicks && key === state.book?.key) showBook(key, view);
      state.isMarking = true;
      clearTimeout(state.finishing);
      const isRowOpen = action.ticks.at(-1)?.place !== undefined;
      if (view.grid.is_done) state.finishing = setTimeout(finishMarking, isRowOpen ? ROW_MS : 0);
    } catch (error) {
      refresh(); // so that the grid shows only what the book has
      throw error;
    } finally {
      panel.answered(lesson, action.ticks);
      if (!connection.isShown) books.news.dispatchEvent(new Event("unseen"));
    }
  }),
);

function finishMarking() {
  if (state.isMarking) markingFinished();
  state.isMarking = false;
}

function goTo({ key, lesson }) {
  if (![...books.classes(), ...books.archivedClasses()].some(([each]) => each === key)) return;
  books.chooseClass(key);
  state.lesson = lesson;
}

function act(action) {
  connection.enqueue(() => showLesson(action), action && JSON.stringify(action));
  if (action && state.shown?.body) mark();
}

function refresh(place) {
  if (place && !hasAnswers()) goTo(place);
  act();
}

// The marks go where the sentence beside the button says, whatever has been opened since.
const addToBook = () =>
  run("enter", async (ask) => {
    const place = await ask("enter", state.shown.body);
    clear();
    refresh(place);
    markingFinished();
  });

// What a download is made from: the file, or the lesson in its book.
const sourceOf = ({ body, lesson }) => body ?? { key: state.book.key, lesson };

const downloadMarks = () =>
  run("download", async (ask) => {
    const { workbook, name } = await ask("workbook", sourceOf(state.shown));
    save(unpacked(workbook), name);
  });

const downloadSlips = () =>
  run("slips", async (ask) => {
    const { shown } = state;
    const name = `${shown.marks.name} ${word("downloadSlips")}`;
    if (shown.body) save(await ask("slips", shown.body), `${name}.pdf`);
    else await saveSlips(connection, state.book.key, shown.lesson, name);
    state.slipNotes = shown.marks.slip_notes.join(" ");
  });

function forgetMarks() {
  Object.assign(state, { edits: state.edits + 1, shown: null, error: "", unread: [] });
  connection.retry();
}

// What was chosen for one file must not be applied to the next.
function forgetAnswers() {
  state.values = { pasted: "", rules: state.values.rules };
  Object.assign(state, { title: "", where: { lesson: "", date: "" }, needsLesson: false });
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
  if (target.closest("#destination")) return;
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
  if (!hasAnswers() && state.book?.lesson) return refresh();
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
    await showLesson(null, true);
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
  const fields = new URLSearchParams(link);
  state.hasArrived = fields.has("arrived");
  if (fields.has("class")) books.chooseClass(fields.get("class"));
  state.lesson = fields.get("lesson") ?? "";
  connection.enqueue(() => showLesson(null, link === "kept"));
  if (state.shown?.body) mark();
}

export function close() {
  stopScanning();
  finishMarking();
}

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

const lessonsOf = (book) =>
  book?.lessons
    .map(({ id, title, date }, place) => [id, `${place + 1}. ${title} ${date}`])
    .reverse() ?? [];

// The marks of a file stay, and only the sentence on what they would change is new.
function markAgain() {
  state.edits += 1;
  if (state.shown) state.shown.plan = null;
  mark();
}

function chooseClass({ target }) {
  books.chooseClass(target.value);
  Object.assign(state, { lesson: "", unread: [] });
  state.where.lesson = "";
  act();
  if (hasAnswers()) markAgain();
}

function chooser({ book, unread }) {
  const classes = [
    ...books.classes(),
    ...books.archivedClasses().filter(([key]) => key === book?.key),
  ];
  const classList = () =>
    list({ book: books.currentKey() }, "book", classes, { onchange: chooseClass });
  const lessonList = () =>
    list({ lesson: book.lesson.id }, "lesson", lessonsOf(book), {
      onchange: ({ target }) => refresh({ key: book.key, lesson: target.value }),
    });
  return h(
    "div#hand-ins",
    h(
      "div.fields",
      classes.length > 1 && labelled(word("class"), classList()),
      book?.lesson && !hasAnswers() && labelled(word("lesson"), lessonList()),
    ),
    h(
      "div.actions",
      scanner(() => connection.enqueue(() => showLesson(null, true)), markingFinished),
    ),
    state.hasArrived &&
      h("p.panel#has-arrived", { role: "status" }, `✓ ${word("reachedItsClass")}`),
    h(
      "ul.hints#unread",
      unread.map((note) => h("li.bad", note)),
    ),
  );
}

// Where in the book a file's marks are to go.
function destination({ book, where }) {
  const options = [["", word("findOut")], ["new", word("newLesson")], ...lessonsOf(book)];
  const props = { onchange: markAgain };
  return h(
    "div.fields#destination",
    labelled(labelOf("lesson"), list(where, "lesson", options, { ...props, name: "to-lesson" })),
    labelled(word("date"), textBox(where, "date", { ...props, type: "date" })),
  );
}

function markForm({ values, error, shown }) {
  const message = error || (connection.hasJobs && word("working"));
  return form(
    ".panel#mark-form",
    markAfresh,
    { oninput: changeForm },
    h("h2", word("fromElsewhere")),
    h(
      "div.fields",
      fileBox("worksheet"),
      fileBox("answers"),
      labelled(word("markRules"), list(values, "rules", choices("rules"))),
    ),
    labelled(word("paste"), textArea(values, "pasted", { rows: 3, wrap: "off" })),
    h("p.note", word("headings"), " ", word("markLimits")),
    HAS_SERVER && state.book && h("p.note#inbox-note", word("inboxOpen")),
    reading(state),
    h("p#mark-message", { role: "status", class: error && "bad" }, message),
    !shown && state.needsLesson && state.book?.lesson && destination(state),
    h(
      "div.actions#mark-actions",
      h("button.primary.once", word("mark")),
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

const shareHardest = (link) =>
  run("hardest", async (ask) => {
    const reply = await ask("set_hands", { key: books.currentKey(), link });
    state.lesson ||= state.book?.lesson?.id ?? "";
    act();
    shareWithClass(reply.key, reply.link, word("hardest"));
  });

function feedback({ marks, body, plan }) {
  const isPrinting = connection.has(`slips ${state.edits}`);
  const adding = { id: "add-to-book", class: "primary once", disabled: !plan?.can_add };
  return [
    body && [destination(state), h("p#plan", { role: "status" }, plan?.text ?? word("working"))],
    h(
      "div.actions#feedback",
      body && button(word("addToBook"), addToBook, adding),
      button(word("downloadSlips"), downloadSlips, { id: "download-slips", class: "once" }),
      button(word("downloadMarks"), downloadMarks, { id: "download-marks", class: "once" }),
      marks.hardest_set &&
        button(word("hardestSet"), () => shareHardest(marks.hardest_set), { id: "hardest-set" }),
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
  const isLearning = !shown?.body && state.book?.learning;
  return [
    chooser(state),
    !HAS_SERVER && keepingQuestion(connection),
    strayPanel(connection, refresh),
    state.book && waitingPanel(state.book, act),
    lastChange(state.book?.last, act),
    shown?.marks.doubt && doubt(shown),
    !shown?.body && state.book?.grid && panel.view(state.book, shown && feedback(shown)),
    isLearning && learningPanel(state.book),
    shown?.body && !shown.isHeldBack && marksPanel(shown, feedback(shown)),
    markForm(state),
    (shown?.lesson || isLearning) && lessonControls(state.book, state.folds, act),
  ];
}

watchBooks(connection, refresh);
addEventListener("dragover", (event) => connection.isShown && event.preventDefault());
addEventListener("drop", takeFiles);
addEventListener("paste", takeFiles);
