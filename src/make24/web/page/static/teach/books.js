// The class books that this browser keeps. Python owns their format and every change to them.

import { redraw } from "../core/dom.js";
import { save } from "../core/files.js";
import { today } from "../core/parts.js";
import { isInStorage, recall, remember, STORED, storedIds, text } from "../core/storage.js";
import { word } from "../core/words.js";

const CLASSES = STORED.classes.key;
const PREFIX = STORED.book.key;

const keys = () => storedIds(STORED.book);
export const isBookStored = (key) => isInStorage(PREFIX + key);

// `current` is the class that was opened last, and `copies` the day of each one's last file.
const notes = () => ({ version: STORED.classes.version, copies: {}, ...recall(CLASSES) });
const note = (changes) => remember(CLASSES, { ...notes(), ...changes });
export const dayOfCopy = (key) => notes().copies[key];

// A book may be large, so its name is not read again for each drawing.
const heads = new Map();

function headOf(key) {
  if (!heads.has(key)) {
    const { name, status } = recall(PREFIX + key) ?? {};
    heads.set(key, { key, name: String(name ?? ""), status: status ?? "" });
  }
  return heads.get(key);
}

const withStatus = (wanted) =>
  keys()
    .map(headOf)
    .filter(({ status }) => status === wanted)
    .map(({ key, name }) => [key, name || word("myClass")])
    .sort((first, second) => first[1].localeCompare(second[1], undefined, { numeric: true }));

// Each is a key with a name.
export const classes = () => withStatus("");
export const removedClasses = () => withStatus("removed");
export const nameOf = (key) => headOf(key).name || word("myClass");

// Only the teacher changes the class that is open, and only in this tab.
let current = notes().current;

export function currentKey() {
  if (!classes().some(([key]) => key === current)) current = classes()[0]?.[0] ?? "";
  return current;
}

export function chooseClass(key) {
  current = key;
  note({ current });
}

export function saveCopy(key) {
  const content = new Blob([text(PREFIX + key)], { type: "application/json" });
  save(content, `${nameOf(key)} ${today()}.json`);
  note({ copies: { ...notes().copies, [key]: today() } });
}

// The reply to this tab's latest action, which tells of every class that it changed.
export const latest = { reply: null };

// Asks a route about the class `body.key`, or about all if `isAcross`, and keeps what it changes.
// If another tab changes a book in the meantime, the work is done again on top of that.
export async function askShelf(ask, route, body, isAcross = false) {
  const texts = () =>
    keys()
      .filter((key) => isAcross || key === body.key)
      .map((key) => [key, text(PREFIX + key)]);
  for (;;) {
    const before = texts();
    const reply = await ask(route, { ...body, books: Object.fromEntries(before), today: today() });
    if (texts().join() !== before.join()) continue;
    if (reply.books && (reply.change || reply.undone)) latest.reply = reply;
    for (const [key, book] of Object.entries(reply.books ?? {})) {
      heads.delete(key);
      // Without this, a browser may clear the storage of a site that is not used for a week.
      navigator.storage?.persist?.().catch(() => {});
      remember(PREFIX + key, JSON.parse(book));
    }
    return reply;
  }
}

export const areStored = () => keys().every(isBookStored);

export function onBookChange(listener) {
  addEventListener("storage", ({ key }) => {
    if (!key?.startsWith(PREFIX)) return;
    heads.clear();
    listener();
    redraw();
  });
}
