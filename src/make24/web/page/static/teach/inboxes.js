// Inboxes on the server: the teacher's, and the hand-ins that a pupil's device has yet to send.

import { redraw } from "../core/dom.js";
import { recall, remember } from "../core/storage.js";
import { HAS_SERVER } from "../core/transport.js";

const INBOXES = "make24.inboxes";
const OUTBOX = "make24.outbox";
// A class gets a new inbox this often, so that every link that is given out lasts for weeks.
const REUSE_MS = 14 * 24 * 3600 * 1000;
const PATIENCE_MS = 12000;
const RESEND_MS = 3000;
const MOST_SENT = 50;

const call = (path, options) =>
  fetch(`api/inboxes${path}`, { ...options, signal: AbortSignal.timeout(PATIENCE_MS) });
const post = (path, body) =>
  call(path, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
  });

const listIn = (key, name) =>
  HAS_SERVER ? [recall(key)?.[name] ?? []].flat().filter(Boolean) : [];

// Each has its `code`, `token`, `book`, when it was `made`, and how many links were `taken`.
const inboxes = () => listIn(INBOXES, "inboxes");
const keepInboxes = (list) => remember(INBOXES, { version: 1, inboxes: list });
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

// A proxy answers for a server that is down, but not in JSON.
const isOurs = (response) => response.headers.get("Content-Type")?.includes("json");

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

// Each has its `inbox`, its `link` and a `state`: "waiting", "arrived" or "refused".
const outbox = () => listIn(OUTBOX, "handIns");

function keepOutbox(list) {
  const isKept = (each, place) => each.state === "waiting" || place >= list.length - MOST_SENT;
  remember(OUTBOX, { version: 1, handIns: list.filter(isKept) });
}

export const deliveryOf = (inbox, link) =>
  outbox().find((each) => each.inbox === inbox && each.link === link)?.state;

export function deliver(inbox, link) {
  if (!HAS_SERVER || !/^[\w-]+$/.test(inbox) || deliveryOf(inbox, link)) return;
  keepOutbox([...outbox(), { inbox, link, state: "waiting" }]);
  sendWaiting();
}

let isSending = false;

async function sendWaiting() {
  if (isSending) return;
  isSending = true;
  for (const { inbox, link } of outbox().filter(({ state }) => state === "waiting")) {
    const response = await post(`/${inbox}`, { link }).catch(() => null);
    const isRefused = response?.status < 500 && response.status !== 408 && isOurs(response);
    // A later hand-in must not overtake this one, which would then replace it.
    if (!response?.ok && !isRefused) break;
    const state = response.ok ? "arrived" : "refused";
    const isSame = (each) => each.inbox === inbox && each.link === link;
    keepOutbox(outbox().map((each) => (isSame(each) ? { ...each, state } : each)));
    redraw();
  }
  isSending = false;
}

if (HAS_SERVER) {
  setInterval(sendWaiting, RESEND_MS);
  addEventListener("online", sendWaiting);
}
