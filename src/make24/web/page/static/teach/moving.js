// The books and inboxes that the last release kept in this browser, on their way to the shelf.

import { Refusal } from "../core/connection.js";
import { keepHandIns } from "../core/hand_ins.js";
import { forget, recall, remember, STORED, storedIds, text } from "../core/storage.js";
import { HAS_SERVER } from "../core/transport.js";
import { chooseClass, takeIn } from "./books.js";
import { notes } from "./notes.js";
import { askServer } from "./server.js";
import { areStored, loadShelf } from "./shelf.js";

const { key: INBOXES, version } = STORED.inboxes;

// Each has its `code`, `token`, the number of its `book`, and how many links were `taken`.
const inboxes = () => [recall(INBOXES)?.inboxes ?? []].flat().filter(Boolean);
const keepInboxes = (list) =>
  list.length ? remember(INBOXES, { version, inboxes: list }) : forget(INBOXES);

async function moveBook(connection, number) {
  const old = text(STORED.oldBook.key + number);
  const { key } = await takeIn(connection, old);
  // Taken in once more, it must add nothing to the book that was stored.
  const isWhole = !Object.keys((await takeIn(connection, old)).books).length && areStored();
  const tied = inboxes().map((each) => (each.book === number ? { ...each, key } : each));
  if (notes().current === number) chooseClass(key);
  const areTied = !tied.length || keepInboxes(tied);
  if (isWhole && areTied && text(STORED.oldBook.key + number) === old)
    forget(STORED.oldBook.key + number);
}

async function moveInbox(connection, { code, token, key, book, taken }) {
  if (!key && storedIds(STORED.oldBook).includes(book)) return;
  const body = { code, token, key, taken };
  const { strays } = await connection.persist(() => askServer("old_inbox", body));
  if (!strays.length || keepHandIns(strays))
    keepInboxes(inboxes().filter((each) => each.code !== code));
  await connection.persist(loadShelf);
}

const tried = new Set();

// What cannot be moved stays where it is, and the teacher is told.
async function tryOnce(connection, name, move) {
  if (tried.has(name)) return;
  tried.add(name);
  try {
    await move();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    connection.notice = error.message;
  }
}

export async function openShelf(connection) {
  await connection.persist(loadShelf);
  for (const number of storedIds(STORED.oldBook))
    await tryOnce(connection, number, () => moveBook(connection, number));
  for (const inbox of HAS_SERVER ? inboxes() : [])
    await tryOnce(connection, inbox.code, () => moveInbox(connection, inbox));
}
