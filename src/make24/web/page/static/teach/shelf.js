// Where the class books are: on the server. `make24 site` puts IndexedDB in this file's place.

import { Refusal } from "../core/connection.js";
import { word } from "../core/words.js";
import { askServer } from "./server.js";

const POLL_MS = 2000;

// Each of the `classes` has its `key`, `name` and `status`.
export const shelf = { classes: [], inboxes: {}, is_shut_out: false, isLoaded: false };

// True if any book has changed.
export async function loadShelf() {
  const before = JSON.stringify(shelf);
  Object.assign(shelf, await askServer("classes", { renews: !shelf.isLoaded }), { isLoaded: true });
  return JSON.stringify(shelf) !== before;
}

export const textOf = async (key) => (await askServer("book_text", { key })).text;
export const areStored = () => true;

// The server adds the books to the request, and has saved them when it replies.
export async function askWithBooks(ask, route, body) {
  const reply = await ask(route, body);
  const changed = Object.keys(reply.books ?? {});
  if (!changed.length) return reply;
  const hasLoaded = await loadShelf().catch(() => null);
  if (hasLoaded !== null && !shelf.classes.length) throw new Refusal(word("needsCookie"));
  return reply;
}

export function watchShelf(connection, refresh) {
  const isIdle = () => connection.isShown && !connection.hasJobs && !document.hidden;
  const poll = async () => {
    if (isIdle() && (await loadShelf().catch(() => false))) refresh();
    setTimeout(poll, POLL_MS);
  };
  setTimeout(poll, POLL_MS);
}
