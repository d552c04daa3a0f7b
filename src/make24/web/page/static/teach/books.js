// The teacher's classes. Python owns the books' format and every change to them.

import { today } from "../core/parts.js";
import { word } from "../core/words.js";
import { note, notes } from "./notes.js";
import { askWithBooks, shelf } from "./shelf.js";

// The sample class is in this tab alone.
export const SAMPLE = "samplebook";
export const sample = { isOpen: false, text: "" };

const withStatus = (wanted) =>
  shelf.classes
    .filter(({ status }) => status === wanted)
    .map(({ key }) => [key, nameOf(key)])
    .sort((first, second) => first[1].localeCompare(second[1], undefined, { numeric: true }));

// Each is a key with a name.
export const ownClasses = () => withStatus("");
export const classes = () => [
  ...ownClasses(),
  ...(sample.isOpen ? [[SAMPLE, nameOf(SAMPLE)]] : []),
];
export const removedClasses = () => withStatus("removed");
export const archivedClasses = () => withStatus("archived");

export const givenName = (key) =>
  shelf.classes.find((each) => each.key === key)?.name ||
  word(key === SAMPLE ? "sampleClass" : "myClass");

// Two classes that were made apart may have one name, and she must be able to tell them apart.
export function nameOf(key) {
  const own = shelf.classes.find((each) => each.key === key);
  const name = givenName(key);
  const namesakes = shelf.classes.filter(
    (each) => each.name === own?.name && each.status === own.status,
  );
  const number = namesakes.filter((each) => each.key <= key).length;
  return number > 1 ? `${name} (${number})` : name;
}

// Only the teacher changes the class that is open, and only in this tab.
let current = notes().current;

export function currentKey() {
  if (shelf.isLoaded && ![...classes(), ...archivedClasses()].some(([key]) => key === current))
    current = classes()[0]?.[0];
  return (shelf.isLoaded && current) || "";
}

export function chooseClass(key) {
  current = key;
  note({ current });
}

// The reply to this tab's latest action, which tells of every class that it changed.
export const latest = { reply: null };

// Those that the grid shows, and that are not yet in a book.
export const unsentTicks = new Set();

// It tells of each "change" to the books, of the "first" class, and of any change that is "unseen"
// by the screen that is shown.
export const news = new EventTarget();

// Asks a route about the class `body.key`, or about all if `isAcross`, and keeps what it changes.
export async function askShelf(ask, route, body, isAcross = false) {
  const isFirst = !shelf.classes.length;
  const nonce = crypto.getRandomValues(new Uint32Array(4)).join();
  const own = body.key === SAMPLE && { sample: sample.text };
  const reply = await askWithBooks(
    ask,
    route,
    { ...body, ...own, today: today(), nonce },
    isAcross,
  );
  sample.text = reply.sample || sample.text;
  if (reply.change || reply.undone) latest.reply = reply;
  if (Object.keys(reply.books ?? {}).length) {
    news.dispatchEvent(new Event("change"));
    if (isFirst) news.dispatchEvent(new Event("first"));
  }
  return reply;
}

export const askerOf = (connection) => (route, body) => connection.ask(route, body);

// Takes in a book's text, and merges it with any copy that is here.
export const takeIn = (connection, text) =>
  askShelf(askerOf(connection), "book", { action: { do: "load", text }, shows: "nothing" }, true);
