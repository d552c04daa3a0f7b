// Totals that are typed in the grid and are not yet in the book. A page that is closing cannot wait
// for Python, so it stores them, and the next one that opens the classes sends them.

import { forget, recall, remember, STORED, storedIds } from "../core/storage.js";
import { askerOf, askShelf, SAMPLE } from "./books.js";
import { shelf } from "./shelf.js";

const ITEM = STORED.unsentTotal;

// This page's own, by storage key. No other tab may send them while she can still be typing.
const unsent = new Map();

const keyOf = (lesson, pupil) => `${ITEM.key}${lesson}.${pupil}`;
const marksOf = ({ state, correct }) => `${state} ${correct}`;

export function dropTotal(lesson, pupil) {
  if (unsent.delete(keyOf(lesson, pupil))) forget(keyOf(lesson, pupil));
}

export function noteTotal(key, lesson, row, text) {
  dropTotal(lesson, row.id);
  if (key === SAMPLE || !text.trim()) return;
  unsent.set(keyOf(lesson, row.id), { key, lesson, pupil: row.id, text, before: marksOf(row) });
}

// Python has answered these ticks. She may have typed another total since.
export function dropAnswered(lesson, ticks) {
  for (const { pupil, text } of ticks) {
    if (unsent.get(keyOf(lesson, pupil))?.text === text) dropTotal(lesson, pupil);
  }
}

// Gives Python's faults. A row that has been marked since then keeps those later marks.
async function sendTotal(connection, { key, lesson, pupil, text, before }) {
  if (!shelf.classes.some((each) => each.key === key)) return [];
  const ask = (action) =>
    askShelf(askerOf(connection), "book", { key, action, shows: "lesson", lesson });
  const { view } = await ask();
  const row = view?.lesson?.id === lesson && view.grid?.rows.find(({ id }) => id === pupil);
  if (!row || marksOf(row) !== before) return [];
  return (await ask({ do: "tick", of: lesson, ticks: [{ do: "total", pupil, text }] })).faults;
}

export async function sendStoredTotals(connection) {
  const keys = storedIds(ITEM).map((id) => ITEM.key + id);
  for (const key of keys.filter((each) => !unsent.has(each))) {
    try {
      const faults = await sendTotal(connection, recall(key) ?? {});
      connection.notice = [connection.notice, ...faults].join(" ").trim();
    } finally {
      forget(key);
    }
  }
}

function storeTotals() {
  for (const [key, total] of unsent) remember(key, total);
}

addEventListener("pagehide", storeTotals);
// A phone may close a hidden page with no further event.
document.addEventListener("visibilitychange", () => document.hidden && storeTotals());
