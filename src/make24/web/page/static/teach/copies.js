// On the static site: the copy of the classes that is outside the browser.

import { request } from "../core/connection.js";
import { h, redraw } from "../core/dom.js";
import { save } from "../core/files.js";
import { button, today } from "../core/parts.js";
import { askForPersistence } from "../core/persistence.js";
import { STORED } from "../core/storage.js";
import { language, word } from "../core/words.js";
import { backup, backupName, readFile } from "./backup.js";
import { classes, news, takeIn } from "./books.js";
import { note, notes } from "./notes.js";
import * as shelf from "./shelf.js";

const FILE = STORED.backupFile.key;
const WRITING = { mode: "readwrite" };
const canKeepFile = () => Boolean(globalThis.showSaveFilePicker);

// `file` is the handle of the one that is kept up to date, and `isBehind` says that it is not.
const state = { file: null, isBehind: false, isPersisted: false, isOwed: false };
let writing = Promise.resolve();

export function watchCopies() {
  news.addEventListener("change", () => {
    note({ changedAt: Date.now() });
    updateFile();
  });
  news.addEventListener("first", () => {
    askForPersistence();
    if (canKeepFile()) chooseFile();
  });
}

async function storedFile() {
  state.file = (await (await shelf.database()).get(FILE).catch(() => null)) ?? state.file;
  return state.file;
}

export async function checkCopies() {
  state.isPersisted = Boolean(await navigator.storage?.persisted?.().catch(() => false));
  if ((await storedFile()) && notes().changedAt > (notes().safeAt ?? 0)) await updateFile();
  redraw();
}

async function chooseFile() {
  // The picker empties a file that exists, so it suggests a name that no other computer has used.
  const suggestedName = backupName().replace(/\.json$/, ` ${Date.now().toString(36)}.json`);
  try {
    state.file = await showSaveFilePicker({ suggestedName });
  } catch (error) {
    // Without a recent click the browser shows no dialog, and the button is still offered.
    if (error.name === "AbortError") note({ hasRefusedFile: true });
    return redraw();
  }
  const stored = await shelf.database();
  await stored
    .del(FILE)
    .then(() => stored.set(FILE, state.file))
    .catch(() => {});
  await updateFile();
}

// One write at a time, so that an older state never follows a newer.
function updateFile() {
  writing = writing.then(async () => {
    try {
      if (await storedFile()) await write(state.file);
      state.isBehind = false;
    } catch {
      state.isBehind = true;
    }
    redraw();
  });
  return writing;
}

async function write(file) {
  const safeAt = Date.now();
  if ((await file.queryPermission?.(WRITING)) === "prompt") await file.requestPermission(WRITING);
  await takeInChanges(await file.getFile());
  const content = await backup();
  const stream = await file.createWritable();
  await stream.write(content);
  await stream.close();
  note({ safeAt, fileStamp: stampOf(await file.getFile()) });
}

const stampOf = ({ lastModified, size }) => `${lastModified} ${size}`;

// Her other computer may have written to the file. If it cannot be merged, it is not overwritten.
async function takeInChanges(content) {
  if (!content.size || stampOf(content) === notes().fileStamp) return;
  for (const text of (await readFile(content)).books) await takeIn({ ask: request }, text);
  note({ fileStamp: stampOf(content) });
  news.dispatchEvent(new Event("unseen"));
}

export async function downloadBackup() {
  const safeAt = Date.now();
  save(await backup(), backupName());
  note({ safeAt });
  redraw();
}

export async function markingFinished() {
  await writing;
  await checkCopies();
  const isInFile = state.file && !state.isBehind;
  const isDue = notes().changedAt > (notes().safeAt ?? 0) && notes().downloadedOn !== today();
  state.isOwed = isDue && !isInFile && !state.isPersisted;
  if (!state.isOwed || !notes().isOwnComputer) return redraw();
  state.isOwed = false;
  note({ downloadedOn: today() });
  await downloadBackup();
}

function answer(isOwnComputer) {
  note({ isOwnComputer });
  if (state.isOwed) markingFinished();
}

const question = (text, ...buttons) =>
  h("div.panel.asking#copy-question", h("p", word(text)), h("div.actions", buttons));

// The one thing that the teacher is asked, if any.
export function copyQuestion() {
  if (!shelf.areStored())
    return question(
      "bookNotStored",
      button(word("saveBackup"), downloadBackup, { class: "primary" }),
    );
  if (!classes().length) return null;
  if (state.isBehind)
    return question(
      "fileBehind",
      button(word("updateFile"), updateFile, { class: "primary" }),
      button(word("chooseFile"), chooseFile),
    );
  if (state.file) return null;
  if (canKeepFile() && !notes().hasRefusedFile && !state.isOwed)
    return question(
      "askForFile",
      button(word("chooseFile"), chooseFile, { class: "primary" }),
      button(word("noFile"), () => note({ hasRefusedFile: true })),
    );
  if (notes().isOwnComputer !== undefined || state.isPersisted) return null;
  return question(
    "isOwnComputer",
    button(word("ownComputer"), () => answer(true), { class: "primary" }),
    button(word("sharedComputer"), () => answer(false)),
  );
}

export function keptInBrowser() {
  const { safeAt, changedAt, isOwnComputer } = notes();
  const style = { dateStyle: "medium", timeStyle: "short" };
  const time = safeAt && new Date(safeAt).toLocaleString(language(), style);
  const isBehind = !safeAt || changedAt > safeAt;
  const oninput = ({ target }) => note({ isOwnComputer: target.checked });
  return [
    h(
      "p#last-copy",
      { class: isBehind && "bad" },
      time ? word("lastCopy", { time }) : word("noCopy"),
      time && isBehind && ` ${word("changedSince")}`,
      state.file && ` ${word("fileKept", state.file)}`,
      isOwnComputer === false && ` ${word("aboutShared")}`,
    ),
    h(
      "div.actions",
      button(word("saveBackup"), downloadBackup, { id: "backup", class: "once" }),
      canKeepFile() && button(word("chooseFile"), chooseFile),
      !state.file &&
        isOwnComputer !== undefined &&
        h(
          "label.tick",
          h("input", { type: "checkbox", checked: isOwnComputer, oninput }),
          h("span", word("dailyCopy")),
        ),
    ),
  ];
}
