// The Worksheet screen. Its link holds every choice and the seed, so it brings the same sheet back.

import { Abandoned, Connection, messageOf } from "../core/connection.js";
import { h, redraw } from "../core/dom.js";
import { packed, save } from "../core/files.js";
import {
  choices,
  fold,
  form,
  fromPuzzleFields,
  houseRuleTicks,
  labelled,
  list,
  textArea,
  textBox,
  tick,
  toPuzzleFields,
} from "../core/forms.js";
import { button, showInAddressBar, today } from "../core/parts.js";
import { pageAddress } from "../core/sharing.js";
import { recall, remember, STORED } from "../core/storage.js";
import { config, language, word } from "../core/words.js";
import { inboxOf, shareWithClass } from "./assigning.js";
import { askShelf, chooseClass, classes, currentKey } from "./books.js";
import "./keeping.js";
import { openShelf } from "./moving.js";
import { lastChange } from "./waiting.js";

const KEY = STORED.worksheet.key;
const VERSION = "1";
const NO_CLASS = "-";
const TYPING_MS = 400;
const PREVIEWS = [
  { part: "questions", id: "preview", name: "preview" },
  { part: "key", id: "key-preview", name: "keyPreview" },
];

export const connection = new Connection();

const state = {
  values: {},
  start: { age: "" },
  folds: {},
  link: null, // of the sheet that the form holds; null while a link is read, or if it is damaged
  job: new AbortController(), // of the preview, since only the latest is wanted
  isStale: false,
  pictures: {}, // the address of each preview
  enlarged: {},
  sets: [],
  isForClass: true,
  change: null, // that setting this sheet made to the class's book
  question: null, // which lesson it is, and what to `resume` once that is said
  message: "",
  isBad: false,
};
let timer;

const freshSeed = () => String(Math.floor(Math.random() * 1e9));

// The form does not hold a link's choices until Python has read it, so a change would drop them.
const isWaitingForLink = () => state.link === null && connection.hasJobs;

// Choices that mean nothing beside the teacher's own hands are greyed out, and are not sent.
function isUnused(name) {
  if (name === "versions" && state.values.tiers && !isUnused("tiers")) return true;
  const source = Object.keys(config.unused).find((each) => state.values[each]?.trim());
  // The box for the target takes the range of targets too.
  if (!source || (source === "hand" && name === "target")) return false;
  return config.unused[source].includes(config.choices.allow.includes(name) ? "allow" : name);
}

function fields() {
  const chosen = Object.entries(toPuzzleFields(state.values))
    .filter(([name, value]) => value && !isUnused(name))
    .map(([name, value]) => [name, value === true ? "1" : value]);
  // The seed is last and `n` is its length, so a link that was cut short can be told.
  const { seed, ...others } = Object.fromEntries(chosen);
  return { v: VERSION, n: [...seed].length, lang: language(), ...others, seed };
}

const requestBody = () => ({ ...fields(), today: today(), address: pageAddress().split("?")[0] });
const classKey = () => (state.isForClass ? currentKey() : "");

function dropPreview() {
  state.job.abort();
  state.job = new AbortController();
  connection.retry();
}

const tell = (message, isBad = false) => Object.assign(state, { message, isBad });

function keep() {
  const { lang, ...others } = fields();
  // Only a link that is passed on pins the page's language.
  remember(KEY, String(new URLSearchParams(state.values.lang ? fields() : others)));
  const link = String(new URLSearchParams(fields()));
  dropPreview();
  Object.assign(state, { link, isStale: true, sets: [], change: null, question: null });
  showInAddressBar(connection, "worksheet", link);
}

function refresh(note = "") {
  clearTimeout(timer);
  keep();
  tell(word("working"));
  const { signal } = state.job;
  connection.enqueue(() => preview(requestBody(), note, signal));
  redraw();
}

async function preview(body, note, signal) {
  const isLatest = () => !signal.aborted;
  try {
    const { notes, sets } = await connection.askUntil(signal, "plan", body);
    if (isLatest()) state.sets = sets;
    redraw();
    for (const { part } of PREVIEWS) {
      const picture = await connection.askUntil(signal, "worksheet", { ...body, preview: part });
      URL.revokeObjectURL(state.pictures[part]);
      state.pictures[part] = URL.createObjectURL(picture);
    }
    if (!isLatest()) return;
    state.isStale = false;
    tell([note, ...notes].join(" ").trim());
  } catch (error) {
    if (!isLatest()) return;
    state.pictures = {};
    tell(messageOf(error), true);
  }
}

// A refusal belongs beside the form's buttons, and not in the banner.
const run = (name, work, pressed) =>
  connection.enqueue(
    () => work().catch((error) => error instanceof Abandoned || tell(messageOf(error), true)),
    name,
    pressed,
  );

// A download goes on whatever becomes of the form, until it is cancelled.
let downloading = new AbortController();

// Makes the sheet a lesson. It gives nothing if the teacher must first say which.
async function assign(body, lesson, resume) {
  const ask = (...request) => connection.askUntil(downloading.signal, ...request);
  const reply = await askShelf(ask, "assign", { ...body, key: classKey(), lesson });
  state.question = reply.question && { ...reply.question, resume };
  state.change = reply.change ?? state.change;
  state.isForClass = true;
  chooseClass(reply.key);
  return !reply.question && reply;
}

const undo = (action) =>
  run("undo", async () => {
    const ask = (...request) => connection.ask(...request);
    await askShelf(ask, "book", { key: currentKey(), action }, true);
    state.change = null;
  });

const download = (lesson) =>
  run("download", async () => {
    const { signal } = downloading;
    const body = requestBody();
    const ask = (...request) => connection.askUntil(signal, ...request);
    const isLesson = classKey() || body.qr;
    const made = isLesson ? await assign(body, lesson, download) : await ask("plan", body);
    if (!made) return;
    const place = isLesson && {
      key: made.key,
      lesson_id: made.lesson_id,
      inbox: inboxOf(made.key),
    };
    save(await askShelf(ask, "worksheet", { ...body, ...place }), made.name);
  });

function cancel() {
  downloading.abort();
  downloading = new AbortController();
  clearTimeout(timer);
  dropPreview();
  tell(word("cancelledSheet"));
}

// A preview that nobody sees must not hold up Mark.
export function close() {
  clearTimeout(timer);
  if (!connection.has("download")) dropPreview();
}

function fillFrom(name, files) {
  const whole = name === "hands";
  const { link } = state;
  run(null, async () => {
    const replies = [];
    for (const file of files)
      replies.push(await connection.ask("hands", { file: await packed(file), whole }));
    if (link && !state.link) return; // a link has been opened since, and replaces this form
    const before = whole ? "" : (state.values[name] ?? "").trim();
    state.values[name] = [before, ...replies.map(({ text }) => text)].join("\n").trim();
    if (whole) state.values.count = "";
    refresh(replies.flatMap(({ notes }) => notes).join(" "));
  });
}

function show({ v, n, targets, ...given }) {
  const values = fromPuzzleFields({ target: targets, ...given });
  if (values.lang === language()) values.lang = "";
  values.seed ||= freshSeed();
  const house = [...config.choices.allow, "in_order"].some((name) => values[name]);
  const folds = {
    house,
    own: Boolean(values.hands || values.hand),
  };
  Object.assign(state, { values, folds, start: { age: "" } });
  refresh();
}

export function open(link) {
  connection.enqueue(() => openShelf(connection), "shelf");
  if (link && link === state.link) return refresh();
  if (!link) return show(Object.fromEntries(new URLSearchParams(String(recall(KEY) ?? ""))));
  clearTimeout(timer);
  dropPreview();
  Object.assign(state, { link: null, pictures: {}, sets: [] });
  const { signal } = state.job;
  tell(word("working"));
  // A damaged link gets no sheet, since any other would be taken for the one that was sent.
  run(null, async () => show(await connection.askUntil(signal, "form", { link })));
}

export const translate = () => state.link && refresh();
export const frame = () => ({ python: "teaching" });

// The year is shown where it can be changed, since a teacher may want the next one.
function followYear(values) {
  const year = String(new Date().getFullYear());
  if (values.rules === "year" && !values.hand?.trim() && !values.hands?.trim()) {
    values.hand = year;
    state.folds.own = true;
  } else if (values.rules !== "year" && values.hand === year) values.hand = "";
}

// An age replaces what ages and stages choose, and leaves every other choice alone.
function followAge(values, age) {
  const chosen = config.ages[age];
  if (!chosen) return;
  const isCountOwn = !Object.values(config.ages).some(({ count }) => count === values.count);
  const count = (isCountOwn && values.count) || chosen.count;
  for (const name of Object.values(config.ages).flatMap(Object.keys)) values[name] = "";
  Object.assign(values, chosen, { count, stage: "" });
}

function changeForm({ target }) {
  const { values } = state;
  if (target.type === "file") {
    fillFrom(target.dataset.fills, [...target.files]);
    target.value = "";
    return;
  }
  if (target.name === "class") {
    state.isForClass = target.value !== NO_CLASS;
    if (state.isForClass) chooseClass(target.value);
  }
  if (target.name === "age") followAge(values, target.value);
  if (target.name === "rules") followYear(values);
  // A count that is left over from dealing would cut the teacher's list.
  if (target.name === "hands") values.count = "";
  values.seed ||= freshSeed();
  keep();
  clearTimeout(timer);
  timer = setTimeout(refresh, TYPING_MS);
}

function control({ name, kind, placeholder, longest }) {
  const { values } = state;
  const label = word(`field ${name}`);
  const props = { disabled: isUnused(name) || isWaitingForLink() };
  if (kind === "flag") return tick(values, name, label, props);
  if (config.choices[`sheet ${name}`])
    return labelled(label, list(values, name, choices(`sheet ${name}`), props));
  if (kind !== "list") {
    const inputmode = kind === "count" ? "numeric" : null;
    return labelled(
      label,
      textBox(values, name, { ...props, placeholder, inputmode, maxlength: longest }),
    );
  }
  const file = h("input", {
    type: "file",
    multiple: name === "exclude",
    "data-fills": name,
    disabled: isWaitingForLink(),
  });
  return [
    labelled(label, textArea(values, name, { ...props, placeholder })),
    labelled(word("fromFile"), file),
  ];
}

const controls = (section) =>
  config.sheetFields.filter((field) => field.section === section).map(control);

function setButton([letter], place) {
  const name = letter ? word("linkTo", { letter }) : word("setForClass");
  const set = (lesson) =>
    run(
      "set",
      async () => {
        const reply = await assign(requestBody(), lesson, set);
        if (reply) shareWithClass(reply.key, reply.sets[place][1], name);
      },
      place,
    );
  return button(name, () => set(), { class: "once" });
}

const whichLesson = ({ reason, lessons, resume }) =>
  h(
    "div.asking#which-lesson",
    { role: "alert" },
    h("p", reason),
    h(
      "div.actions",
      [...lessons, ["new", word("newLesson")]].map(([id, name]) => button(name, () => resume(id))),
    ),
  );

function sheetForm({ values, folds, message, isBad }) {
  const shuffle = () => {
    values.seed = freshSeed();
    refresh();
  };
  const disabled = isWaitingForLink();
  const options = [...classes(), [NO_CLASS, word("noClass")]];
  return form(
    ".panel#sheet-form",
    () => download(),
    { novalidate: true, oninput: changeForm },
    h(
      "div.fields",
      options.length > 1 &&
        labelled(
          word("class"),
          list({ class: classKey() || NO_CLASS }, "class", options, { disabled }),
        ),
      labelled(word("age"), list(state.start, "age", choices("age"), { id: "age", disabled })),
      controls("main"),
    ),
    h("p#sheet-message", { role: "status", class: isBad && "bad" }, message),
    h(
      "div.actions#sheet-actions",
      h(
        "button.primary.once#download",
        { disabled: !state.link },
        word(connection.has("download") ? "working" : "download"),
      ),
      button(word("shuffle"), shuffle, { id: "shuffle", disabled }),
      connection.hasJobs && button(word("cancel"), cancel, { id: "cancel-sheet" }),
    ),
    h(
      "div#sheet-lesson",
      state.question && whichLesson(state.question),
      lastChange(state.change, undo),
    ),
    h(
      "div.actions#sheet-sets",
      state.sets.length > 1 && h("p.note", word("onScreen")),
      state.sets.map(setButton),
    ),
    previews(),
    h(
      "div#sheet-folds",
      fold(
        folds,
        "more",
        word("moreChoices"),
        controls("class"),
        h("div.fields", controls("more")),
      ),
      fold(
        folds,
        "house",
        word("houseRules"),
        h("div.fields", houseRuleTicks(values, { disabled: disabled || isUnused("allow") })),
      ),
      fold(folds, "own", word("ownHands"), controls("own")),
      fold(folds, "earlier", word("earlier"), controls("earlier")),
      button(word("clear"), () => show({}), { id: "clear-sheet" }),
    ),
  );
}

function paper({ part, id, name }) {
  const onclick = () => {
    state.enlarged[part] = !state.enlarged[part];
  };
  const picture = h("img", { id, src: state.pictures[part], alt: word(name) });
  return h(
    "div.paper",
    { tabindex: 0, class: state.enlarged[part] && "enlarged", onclick },
    picture,
  );
}

const previews = () =>
  state.pictures.key &&
  h(
    "div#previews",
    { class: state.isStale && "stale" },
    paper(PREVIEWS[0]),
    h("p.note", word("zoom")),
    paper(PREVIEWS[1]),
  );

export const view = () => sheetForm(state);
