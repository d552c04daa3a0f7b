// The teacher's inboxes on the server.

import { call, isOurs, post } from "../core/inbox_client.js";
import { recall, remember, STORED } from "../core/storage.js";
import { HAS_SERVER } from "../core/transport.js";

const { key: INBOXES, version } = STORED.inboxes;
// A class gets a new inbox this often, so that every link that is given out lasts for weeks.
const REUSE_MS = 14 * 24 * 3600 * 1000;

// Each has its `code`, `token`, `book`, when it was `made`, and how many links were `taken`.
const inboxes = () => (HAS_SERVER ? [recall(INBOXES)?.inboxes ?? []].flat().filter(Boolean) : []);
const keepInboxes = (list) => remember(INBOXES, { version, inboxes: list });
export const hasInbox = () => inboxes().length > 0;

// The code of the inbox for a class. Without one, pupils hand in by link.
export async function inboxFor(book = "") {
  if (!HAS_SERVER) return "";
  const fresh = inboxes().find((each) => each.book === book && Date.now() - each.made < REUSE_MS);
  try {
    if (fresh && (await read(fresh)) !== null) return fresh.code;
    const response = await post("", {});
    if (!response.ok) return "";
    const { code, token } = await response.json();
    keepInboxes([...inboxes(), { code, token, book, made: Date.now(), taken: 0 }]);
    return code;
  } catch {
    return "";
  }
}

// What this tab has put into a book that the browser had no room for.
const takenInMemory = new Map();
const takenFrom = ({ code, taken }) => Math.max(taken, takenInMemory.get(code) ?? 0);

// The new links. An inbox that the server no longer has gives null, and is forgotten.
async function read(inbox) {
  const headers = { Authorization: `Bearer ${inbox.token}` };
  const response = await call(`/${inbox.code}?after=${takenFrom(inbox)}`, { headers });
  if (response.ok) return response.text();
  if (response.status !== 404 || !isOurs(response)) throw new Error(response.statusText);
  keepInboxes(inboxes().filter(({ code }) => code !== inbox.code));
  return null;
}

// For each inbox with new links: their `text`, the book that they go `to`, and what to call then.
export async function newArrivals() {
  const arrivals = [];
  for (const inbox of inboxes()) {
    const before = takenFrom(inbox);
    const text = await read(inbox).catch(() => null);
    const done = (isStored) => {
      const taken = before + text.trim().split("\n").length;
      takenInMemory.set(inbox.code, taken);
      const count = (each) => (each.code === inbox.code ? { ...each, taken } : each);
      if (isStored) keepInboxes(inboxes().map(count));
    };
    if (text) arrivals.push({ text, to: inbox.book, done });
  }
  return arrivals;
}
