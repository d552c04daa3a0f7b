// Where the class books are on the static site: in IndexedDB, each as its text.

import BUILD from "../build.js";
import { STORED } from "../core/storage.js";

const PREFIX = STORED.book.key;
const tabs = new BroadcastChannel("make24.books");

export const database = () =>
  import(new URL(`../../${BUILD.runtimes.database}/index.js`, import.meta.url));

// Each of the `classes` has its `key`, `name` and `status`.
export const shelf = { classes: [], inboxes: {}, isLoaded: false };

// What the browser would not take stays here, and is offered to it again with each change.
const unstored = new Map();
export const areStored = () => unstored.size === 0;

addEventListener("beforeunload", (event) => areStored() || event.preventDefault());

async function storedTexts() {
  try {
    const entries = await (await database()).entries();
    const books = entries.filter(([name]) => String(name).startsWith(PREFIX));
    return new Map(books.map(([name, text]) => [name.slice(PREFIX.length), text]));
  } catch {
    return new Map();
  }
}

const withUnstored = (stored) => new Map([...stored, ...unstored]);

// A book begins with what a list of classes needs, and may be too long to read for that alone.
function headOf([key, text]) {
  try {
    const { name, status } = JSON.parse(`${text.slice(0, text.indexOf(',"entries":'))}}`);
    return { key, name, status };
  } catch {
    return { key, name: "?", status: "" };
  }
}

export async function loadShelf() {
  const classes = [...withUnstored(await storedTexts())].map(headOf);
  Object.assign(shelf, { classes, isLoaded: true });
}

export const textOf = async (key) => withUnstored(await storedTexts()).get(key);

// False if another tab has changed the book in the meantime.
async function store(key, text, before) {
  let isCurrent = true;
  try {
    await (await database()).update(PREFIX + key, (now) => {
      isCurrent = now === before;
      return isCurrent ? text : now;
    });
    if (isCurrent) unstored.delete(key);
  } catch {
    unstored.set(key, text);
  }
  return isCurrent;
}

// Python gets the book of `body.key`, or all of them. What it changes is stored.
export async function askWithBooks(ask, route, body, isAcross) {
  for (;;) {
    const stored = await storedTexts();
    const needed = [...withUnstored(stored)].filter(([key]) => isAcross || key === body.key);
    const reply = await ask(route, { ...body, books: Object.fromEntries(needed) });
    const changed = Object.entries(reply.books ?? {});
    if (!changed.length) return reply;
    let isCurrent = true;
    for (const [key, text] of new Map([...unstored, ...changed]))
      isCurrent &&= await store(key, text, stored.get(key));
    tabs.postMessage("changed");
    await loadShelf();
    if (isCurrent) return reply;
    // With every book, a class that this request has made is found again.
    isAcross = true;
  }
}

export function watchShelf(connection, refresh) {
  tabs.addEventListener("message", () => connection.isShown && refresh());
}
