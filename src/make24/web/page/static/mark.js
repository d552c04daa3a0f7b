// The Mark screen. A file of answers is never stored, here or anywhere.

import { Connection, messageOf, Refusal, request } from "./connection.js";
import { h, redraw } from "./dom.js";
import { packed, save, unpacked } from "./files.js";
import { choices, fold, form, labelled, list, textArea } from "./forms.js";
import { changeHandIns, handIns, keepHandIns, onHandInElsewhere } from "./handins.js";
import { marksPanel } from "./marks.js";
import { button, scrollIntoSight, today } from "./parts.js";
import { addressOf, share } from "./sharing.js";
import { language, word } from "./words.js";

const COLUMNS = ["hand_column", "answer_column", "target_column"];

export const connection = new Connection();

const state = {
  values: { pasted: "" },
  files: {}, // the `worksheet` and the `answers`
  contents: { sheets: [], columns: [] }, // of the file of answers
  edits: 0, // counts changes to the form, so that marks never stay under other files
  shown: null, // the marks, the request that gave them, and the chosen cell
  error: "",
  slipNotes: "",
  folds: {},
};

const hasAnswers = () => Boolean(state.files.answers || state.values.pasted.trim());

async function requestBody() {
  const { values, files } = state;
  const { links, classList, set } = handIns();
  if (!hasAnswers() && !links.length) throw new Refusal(word("needAnswers"));
  return {
    ...values,
    pasted: null,
    kept: links.map((link) => `#result?${link}`).join("\n"),
    class_list: classList,
    set,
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
      const labels = ["sheet", "encoding", ...COLUMNS].map(labelOf);
      if (labels.some((label) => state.error.includes(label))) showReading();
    }
  }, `${name} ${edits}`);
}

function mark() {
  run("mark", async (ask, isCurrent) => {
    const body = await requestBody();
    const marks = await ask("mark", body);
    if (!isCurrent()) return;
    if (marks.hand_ins.length) {
      // They are kept from now on, so the place that they came from is free for more.
      keepHandIns(marks.hand_ins);
      state.values.pasted = "";
      state.files.answers = null;
    }
    const isHeldBack = Boolean(marks.doubt) && (state.shown?.isHeldBack ?? true);
    Object.assign(state, {
      slipNotes: "",
      shown: { body, marks, isHeldBack, language: language() },
    });
  });
}

const downloadMarks = () =>
  run("download", async (ask) => {
    const { workbook, name } = await ask("mark", {
      ...state.shown.body,
      download: true,
      today: today(),
    });
    save(unpacked(workbook), name);
  });

const downloadSlips = () =>
  run("slips", async (ask) => {
    const { body, marks } = state.shown;
    save(await ask("slips", body), `${marks.name}.pdf`);
    state.slipNotes = marks.slip_notes.join(" ");
  });

function forgetMarks() {
  Object.assign(state, { edits: state.edits + 1, shown: null, error: "" });
  connection.retry();
}

// What was chosen for one file must not be applied to the next.
function forgetAnswers() {
  state.values = { pasted: "", rules: state.values.rules };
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
  // The answers come from one place: the one that was used last.
  if (target.name === "answers" || target.name === "pasted") forgetAnswers();
  if (target.name === "pasted") state.values.pasted = target.value;
  if (target.type === "file") state.files[target.name] = target.files[0];
  forgetMarks();
  if (target.name === "set") markHandIns();
  if (state.folds.reading && target.name !== "rules") findContents();
}

function clear() {
  forgetAnswers();
  Object.assign(state, { values: { pasted: "" }, files: {} });
  forgetMarks();
}

function markAfresh() {
  if (connection.has(`mark ${state.edits}`)) return;
  forgetMarks();
  mark();
}

function markHandIns() {
  forgetMarks();
  if (handIns().links.length) mark();
}

export function markText(pasted) {
  clear();
  state.values.pasted = pasted;
  location.hash = "#mark";
  mark();
}

// The link "kept" leads here from a hand-in that has just been stored.
export function open(link) {
  if (link === "kept") {
    clear();
    history.replaceState(null, "", "#mark");
  }
  if (!hasAnswers()) markHandIns();
  else if (state.shown?.language !== language()) translate();
}

export function translate() {
  state.error = "";
  if (state.shown) mark();
}

export const frame = () => ({ python: "teaching" });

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

function keptHandIns(kept) {
  const sets = state.shown?.marks.sets ?? [];
  const count = word("handInsKept", { count: kept.links.length });
  const chosen = { set: sets.some(([key]) => key === kept.set) && kept.set };
  const oninput = ({ target }) => changeHandIns({ set: target.value });
  const remove = () => {
    if (!confirm(word("reallyClear"))) return;
    changeHandIns({ links: [], set: "" });
    forgetMarks();
  };
  return h(
    "div.fields#hand-ins",
    sets.length
      ? labelled(count, list(chosen, "set", sets, { id: "hand-ins-set", oninput }))
      : h("p", count),
    button(word("clearHandIns"), remove, { id: "clear-hand-ins" }),
  );
}

function markForm({ values, folds, error, shown }) {
  const kept = handIns();
  const oninput = ({ target }) => changeHandIns({ classList: target.value });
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
      labelled(word("oneName"), textArea(kept, "classList", { id: "class-list", oninput })),
    ),
    kept.links.length > 0 && keptHandIns(kept),
    h("p#mark-message", { role: "status", class: error && "bad" }, message),
    h(
      "div.actions#mark-actions",
      h("button.primary.once", word("mark")),
      shown &&
        !shown.isHeldBack &&
        button(word("downloadMarks"), downloadMarks, { id: "download-marks", class: "once" }),
      button(word("clear"), clear, { key: "clear" }),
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

function feedback({ marks }) {
  const shareHardest = () => share(addressOf("set", marks.hardest_set), word("hardest"));
  const isPrinting = connection.has(`slips ${state.edits}`);
  return [
    h(
      "div.actions#feedback",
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
    markForm(state),
    shown?.marks.doubt && doubt(shown),
    shown && !shown.isHeldBack && marksPanel(shown, feedback(shown)),
  ];
}

onHandInElsewhere(() => {
  if (connection.isShown && !hasAnswers()) markHandIns();
  redraw();
});
