// Changing the player's saved progress, which only Python can do.

import { today } from "./parts.js";
import { recall, remember, STORED, update } from "./storage.js";

const PEEKS = STORED.peeks.key;

const peeks = () => [recall(PEEKS) ?? []].flat();

const change = (ask, route, body) => update((saved) => ask(route, { saved, ...body }));

// The player has looked up an answer or a hint, which must count in any round of that hand.
// It is stored first, since Python may not have loaded before the page is closed.
export function notePeek(peek) {
  remember(PEEKS, [...peeks(), peek].slice(-50));
}

export async function sendPeeks(ask) {
  for (const peek of peeks()) {
    await change(ask, "peek", { peek });
    const left = peeks().filter((each) => JSON.stringify(each) !== JSON.stringify(peek));
    remember(PEEKS, left);
  }
}

// Gives the view after a change to the progress.
export async function changeProgress(connection, route, body) {
  const ask = (...request) => connection.ask(...request);
  await sendPeeks(ask);
  return change(ask, route, body);
}

// The player's record, after adding any `finished` set or race to it.
export const record = (connection, finished = {}) =>
  changeProgress(connection, "record", { ...finished, today: today() });

// Gives a function that loads the record into a screen's state.
export function recordLoader(connection, state) {
  const load = () => {
    connection.enqueue(async () => {
      state.record = await record(connection);
    }, "record");
  };
  // After midnight, yesterday's hands are no longer done.
  setInterval(() => {
    if (connection.isShown && state.record && state.record.today !== today()) load();
  }, 5000);
  return load;
}
