// The Classes screen: the next thing to do for a class, and then its whole term.

import { Connection } from "../core/connection.js";
import { h } from "../core/dom.js";
import { button, linkButton } from "../core/parts.js";
import { HAS_SERVER } from "../core/transport.js";
import { word } from "../core/words.js";
import { readFile, takeInAll } from "./backup.js";
import * as books from "./books.js";
import { filesPanel, putAway, saveReports, settingsPanel } from "./class_files.js";
import { ClassForm } from "./class_form.js";
import { collectKept, strayPanel, watchBooks } from "./collecting.js";
import { checkKeeping, keepingQuestion, keepingStatus } from "./keeping.js";
import { nextStep } from "./next_step.js";
import { pupilBox } from "./pupil_box.js";
import { loadShelf, shelf } from "./shelf.js";
import { askKey, deadKeyQuestion, hideKey, keyQuestion, linkForm } from "./teachers_key.js";
import { termPanel } from "./term.js";
import { isAcross, lastChange, waitingPanel } from "./waiting.js";

export const connection = new Connection();

// `view` is of the book `key`, and null if that cannot be read. `form` is any that is open.
const state = { key: "", view: null, form: null, folds: {}, order: "" };

async function show(key, action) {
  if (key !== state.key && !action) Object.assign(state, { key, view: null, pupil: null });
  const ask = books.askerOf(connection);
  const { view, key: shown } = await books.askShelf(ask, "book", { key, action }, isAcross(action));
  if (view && view.status !== "removed") {
    if (action) books.chooseClass(shown);
    if (action) state.form = null;
    Object.assign(state, { key: shown, view });
    return;
  }
  Object.assign(state, { key: "", view: null, folds: { removed: true } });
  refresh();
}

function act(action, key = state.key) {
  connection.notice = "";
  Object.assign(state, { form: null, said: "" });
  connection.enqueue(() => show(key, action), JSON.stringify(action));
}

function refresh() {
  connection.enqueue(async () => {
    const hadClasses = Boolean(books.currentKey());
    const { notes } = await collectKept(connection);
    connection.notice ||= notes.join(" ");
    if (!hadClasses && books.currentKey()) state.form = null;
    if (books.currentKey()) await show(books.currentKey());
    else Object.assign(state, { key: "", view: null });
    checkKeeping(connection, state.isJustMade);
    state.isJustMade = false;
  });
}

// A job that makes a file. What it gives is told beside its button.
const run = (name, work, pressed) =>
  connection.enqueue(
    async () => {
      connection.notice = "";
      const told = name === "file" ? "fileNotes" : "said";
      try {
        state[told] = await work();
      } finally {
        if (name !== "file") refresh();
      }
    },
    name,
    pressed,
  );

export const open = () => refresh();
export const close = hideKey;
export const translate = refresh;

function choose(key) {
  books.sample.isOpen = key === books.SAMPLE;
  books.chooseClass(key);
  Object.assign(state, { form: null, folds: {}, said: "", fileNotes: "", opened: "" });
  connection.notice = "";
  connection.enqueue(() => books.chooseClass(key)); // an action that still waits chooses its own
  refresh();
}

// The last class's buttons must not stay while the one that she chose waits for its turn.
function shownClass() {
  const key = books.currentKey();
  return key === state.key ? state : { ...state, key, view: null };
}

function openForm(key = "") {
  state.form = new ClassForm(connection, key, key && books.givenName(key), (kept) => {
    state.isJustMade = !key;
    choose(kept);
  });
}

async function openBooks(texts) {
  const { key, said } = await takeInAll(connection, texts);
  choose(key);
  state.opened = said;
}

function openFile({ target }) {
  const [file] = target.files;
  connection.notice = "";
  connection.enqueue(async () => {
    const { books: texts, key } = await readFile(file).finally(() => {
      target.value = "";
    });
    const { names, is_own: isOwn } = key && HAS_SERVER ? await askKey(connection, "try", key) : {};
    const isDead = key && HAS_SERVER && !names && !shelf.classes.length;
    if (isOwn || !(names || isDead)) return openBooks(texts);
    const answer = (adopts) => () =>
      connection.enqueue(async () => {
        state.question = null;
        if (adopts) await askKey(connection, "adopt", key);
        await connection.persist(loadShelf);
        await openBooks(texts);
      });
    const cancel = () => Object.assign(state, { question: null });
    state.question = isDead
      ? { onYes: answer(false), onNo: cancel }
      : { names, no: "onlyClasses", onYes: answer(true), onNo: answer(false) };
  });
}

// A class book needs the quick Python, and its files need the teacher's.
const TEACHERS_JOBS = ["print", "file", "class_list", "typed_list"];
export const frame = () => ({
  python: TEACHERS_JOBS.some((name) => connection.has(name)) ? "teaching" : "playing",
});

const isNew = () => state.form && !state.form.key;
const openButton = () =>
  h(
    "label.button",
    h("input.unseen", { type: "file", name: "book", onchange: openFile }),
    word("openBook"),
  );

function chooser({ key }) {
  const own = ([each, name]) =>
    button(name, () => choose(each), { key: each, "aria-pressed": each === key && !isNew() });
  const archived = books.archivedClasses().filter(([each]) => each === key);
  const shown = [...books.classes(), ...archived];
  const add = button(word("newClass"), () => openForm(), { id: "new-class" });
  return shown.length > 0 && h("div#classes", shown.map(own), key !== books.SAMPLE && add);
}

const newClass = () =>
  h(
    "div.panel#new-class-panel",
    h("h2", word("newClass")),
    h("p", word("aboutClasses")),
    !books.classes().length &&
      button(word("trySample"), () => choose(books.SAMPLE), { id: "try-sample" }),
    state.form.view(),
    HAS_SERVER && !shelf.classes.length && linkForm(connection, refresh),
    h("div.actions", openButton(), linkButton(word("onlySheet"), "#worksheet")),
  );

const sampleNote = () =>
  h(
    "p.panel.asking.line#sample-note",
    h("span", word("aboutSample")),
    button(word("leaveSample"), () => choose(""), { class: "primary" }),
  );

function classView() {
  const { key, view: own } = shownClass();
  const isSample = key === books.SAMPLE;
  const [kept, keepingButtons] = keepingStatus(connection);
  const toggleForm = () => (state.form ? Object.assign(state, { form: null }) : openForm(key));
  const saveReport = (pupil) => run("file", () => saveReports(connection, state, pupil), pupil.id);
  return [
    isSample && sampleNote(),
    own && [waitingPanel(own, act), !own.status && nextStep(state, connection, run)],
    h("div#class-status", own && lastChange(own.last, act), !isSample && kept),
    own?.pupils.length > 0 && [termPanel(state), pupilBox(state, act, saveReport)],
    own?.lessons.length > 0 && filesPanel(state, connection, run),
    !isSample && [
      key && (own || !connection.hasJobs) && settingsPanel(state, connection, act, toggleForm),
      h(
        "div.panel#safety",
        h("h2", word("allClasses")),
        keepingButtons,
        h("div.actions", openButton()),
      ),
    ],
  ];
}

export function view() {
  if (!shelf.isLoaded) return null;
  if (!books.currentKey() && !isNew()) openForm();
  return [
    chooser(shownClass()),
    state.opened && h("p.panel#opened", { role: "status" }, state.opened),
    state.question && (state.question.names ? keyQuestion : deadKeyQuestion)(state.question),
    state.key !== books.SAMPLE && keepingQuestion(connection),
    strayPanel(connection, refresh),
    isNew() ? newClass() : classView(),
    putAway(isNew() ? { ...state, view: null } : shownClass(), act, choose),
  ];
}

watchBooks(connection, refresh);
