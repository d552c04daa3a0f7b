// The class books that this browser keeps. Python owns their format and every change to them.

import { redraw } from "../core/dom.js";
import { save } from "../core/files.js";
import { handIns, releaseHandIns } from "../core/hand_ins.js";
import { today } from "../core/parts.js";
import {
  forget,
  isInStorage,
  recall,
  remember,
  STORED,
  setAside,
  storedIds,
  text,
} from "../core/storage.js";
import { newArrivals } from "./inboxes.js";

const CLASSES = STORED.classes.key;
const PREFIX = STORED.book.key;
const WAITING = STORED.handIns.key;
const POLL_MS = 2000;

export const bookIds = () => storedIds(STORED.book).sort((first, second) => first - second);

export const bookOf = (id) => recall(PREFIX + id);
export const isBookStored = (id) => isInStorage(PREFIX + id);

// `current` is the class that is open, `copies` the day of each one's last file, and `last` the
// highest number so far, since an inbox may still name a class that was removed.
const classes = () => ({
  version: STORED.classes.version,
  copies: {},
  last: 0,
  ...recall(CLASSES),
});
const note = (changes) => remember(CLASSES, { ...classes(), ...changes });

export const newId = () => String(Math.max(classes().last, ...bookIds()) + 1);
export const currentId = () => bookIds().find((id) => id === classes().current) ?? bookIds()[0];
export const chooseClass = (current) => note({ current });
export const dayOfCopy = (id) => classes().copies[id];

// A book may be large, so its name is not read again for each drawing.
const names = new Map();
export function nameOf(id) {
  if (!names.has(id)) names.set(id, String(bookOf(id)?.name ?? `#${id}`));
  return names.get(id);
}

function store(id, book) {
  names.delete(id);
  // Without this, a browser may clear the storage of a site that has not been used for a week.
  navigator.storage?.persist?.().catch(() => {});
  return remember(PREFIX + id, book);
}

export function removeBook(id) {
  note({ last: Number(newId()) - 1 });
  forget(PREFIX + id);
}

export function saveCopy(id) {
  const content = new Blob([text(PREFIX + id)], { type: "application/json" });
  save(content, `${nameOf(id)} ${today()}.json`);
  note({ copies: { ...classes().copies, [id]: today() } });
}

// If another tab changes a book in the meantime, the work is done again on top of that.
async function onTopOfOtherTabs(work) {
  const all = () => bookIds().map((id) => text(PREFIX + id));
  for (;;) {
    const before = all();
    const reply = await work();
    if (all().join() === before.join()) return reply;
  }
}

// Asks a route that takes a `book`, and keeps any that comes back.
export async function askWithBook(connection, route, id, body) {
  const reply = await onTopOfOtherTabs(() =>
    connection.ask(route, { ...body, book: bookOf(id), today: today() }),
  );
  if (reply.book) {
    store(id, reply.book);
    chooseClass(id);
  }
  return reply;
}

async function putIntoBooks(connection, body) {
  const reply = await onTopOfOtherTabs(() => {
    const books = Object.fromEntries(bookIds().map((id) => [id, bookOf(id)]));
    const where = { books, current: currentId(), new: newId(), today: today() };
    return connection.ask("collect", { ...body, ...where });
  });
  for (const [id, book] of Object.entries(reply.books)) store(id, book);
  return { ...reply, isStored: bookIds().every(isBookStored) };
}

// Puts the waiting hand-ins into the books. They stop waiting only when the books are stored.
// Gives the `latest` one's book and lesson, and `notes` on those that cannot be read.
export async function collectWaiting(connection) {
  const waiting = handIns();
  if (!waiting.links.length && !waiting.classList) return { notes: [] };
  const text = waiting.links.map((link) => `#result?${link}`).join("\n");
  const reply = await putIntoBooks(connection, { text, class_list: waiting.classList });
  if (reply.notes.length) setAside(WAITING);
  if (reply.isStored) releaseHandIns(waiting);
  return reply;
}

// Calls `refresh` when the books may have changed: in another tab, or through an inbox.
export function watchBooks(connection, refresh) {
  addEventListener("storage", ({ key }) => {
    if (key?.startsWith(PREFIX)) names.clear();
    const isNews = key?.startsWith(PREFIX) || (key === WAITING && handIns().links.length);
    if (isNews && connection.isShown) refresh();
    redraw();
  });
  const poll = async () => {
    if (connection.isShown && !connection.hasJobs) await collectArrivals(connection, refresh);
    setTimeout(poll, POLL_MS);
  };
  setTimeout(poll, POLL_MS);
}

export async function collectArrivals(connection, refresh) {
  for (const { text, to, done } of await newArrivals()) {
    connection.enqueue(async () => {
      const { latest, isStored } = await putIntoBooks(connection, { text, to });
      done(isStored);
      refresh(latest);
    });
    redraw();
  }
}
