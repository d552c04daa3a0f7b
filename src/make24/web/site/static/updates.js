// The service worker, which keeps the site for use offline and fetches its new releases.

import { redraw } from "./core/dom.js";
import { storeUnsaved } from "./core/storage.js";

const RELEASE = import.meta.url.split("/").at(-2);
const UPDATE_MS = 30 * 60000;
const INSTALL_MS = 45000;
const RETRY_MS = 5000;
const NOTICE_MS = 8000;

const workers = navigator.serviceWorker;
const isFirstVisit = !workers?.controller;

export const offline = { hasUpdate: false, isOfflineReady: false };
let registration = null;

const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
const lookForUpdate = async () => (await registration)?.update().catch(() => {});

// Whether it got as far as being active.
const settles = (worker) =>
  new Promise((resolve) => {
    const look = () =>
      ["activated", "redundant"].includes(worker.state) && resolve(worker.state === "activated");
    worker.addEventListener("statechange", look);
    look();
  });

async function install() {
  for (let wait = RETRY_MS; ; wait = Math.min(2 * wait, UPDATE_MS)) {
    const found = await workers.register("service.js").catch(() => null);
    const worker = found?.active ?? found?.waiting ?? found?.installing;
    if (worker && (await settles(worker))) return found;
    await pause(wait);
  }
}

async function tellReady() {
  for (const isOfflineReady of [true, false]) {
    offline.isOfflineReady = isOfflineReady;
    redraw();
    await pause(NOTICE_MS);
  }
}

export function keepForOffline() {
  if (!workers || registration) return;
  registration = install();
  if (isFirstVisit) registration.then(tellReady);
}

// After an update, the host no longer has this release's files. Nothing is lost by a reload.
export async function moveToNewRelease() {
  const options = { cache: "no-store", signal: AbortSignal.timeout(10000) };
  const published = await fetch("service.js", options)
    .then((reply) => reply.text())
    .catch(() => "");
  if (!published.startsWith("const BUILD") || published.includes(RELEASE)) return;
  if (workers?.controller) {
    keepForOffline();
    await lookForUpdate();
    for (let waited = 0; !offline.hasUpdate && waited < INSTALL_MS; waited += 200) await pause(200);
    if (!offline.hasUpdate) return;
  }
  if (!storeUnsaved()) return;
  location.reload();
  await new Promise(() => {});
}

// An open page keeps its release. The next one to be opened gets the new one.
workers?.addEventListener("message", ({ data }) => {
  offline.hasUpdate = data.release !== RELEASE;
  redraw();
});
workers?.startMessages();
// A page on a home screen may stay open for weeks.
document.addEventListener("visibilitychange", () => document.hidden || lookForUpdate());
addEventListener("online", lookForUpdate);
setInterval(lookForUpdate, UPDATE_MS);
