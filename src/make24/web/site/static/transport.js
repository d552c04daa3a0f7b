// How a request reaches Python on the static site: in a worker. Nothing leaves the device.

import { byId } from "./dom.js";

export const HAS_SERVER = false;
export const WORDS = new URL("words.json", import.meta.url);
export const UNREACHABLE = "loadFailed";

const STALLED_MS = 45000;
const UPDATE_MS = 30 * 60000;
const RELEASE = import.meta.url.split("/").at(-2);

let word = null;
let routes = {};
let hasUpdate = false;
let isInRound = true;

class Python {
  progress = null;
  #worker = null;
  #turn = Promise.resolve();
  #waiting = null;
  #stall = null;

  // `screens` are those whose loading this is.
  constructor(name, screens) {
    Object.assign(this, { name, screens });
  }

  wake() {
    if (this.#worker || !globalThis.WebAssembly) return;
    this.#worker = new Worker(new URL("worker.js", import.meta.url), { type: "module", name: this.name });
    this.#stall = setTimeout(() => this.#fail(UNREACHABLE), STALLED_MS);
    this.#worker.onerror = () => this.#fail(UNREACHABLE);
    this.#worker.onmessage = ({ data: { reply, failure, progress } }) => {
      clearTimeout(this.#stall);
      if (failure) return this.#fail(failure);
      if (reply) this.#waiting.resolve(reply);
      if (reply) this.#waiting = null;
      this.#show(progress);
    };
  }

  // One at a time, so that a request which is no longer wanted need never start.
  ask(request, isWanted) {
    const reply = this.#turn.then(() => (isWanted() ? this.#exchange(request) : {}));
    this.#turn = reply.catch(() => {});
    return reply;
  }

  #exchange(request) {
    return new Promise((resolve, reject) => {
      this.#waiting = { resolve, reject };
      this.wake();
      if (!this.#worker) return this.#fail("tooOld");
      this.#worker.postMessage(request);
      this.#show(this.progress);
    });
  }

  // Python cannot be interrupted, so its worker goes.
  cancel() {
    if (this.#waiting) this.#fail("cancelled");
  }

  // The next request starts afresh.
  #fail(word) {
    clearTimeout(this.#stall);
    this.#worker?.terminate();
    this.#worker = null;
    this.#waiting?.reject(Object.assign(new Error(word), { word }));
    this.#waiting = null;
    this.#show(null);
  }

  #show(progress) {
    this.progress = progress;
    Python.showLoading();
  }

  static showLoading() {
    const isAwaited = (each) => each.#waiting && each.progress && each.screens.test(location.hash);
    const { done, total } = [playing, searching, teaching].find(isAwaited)?.progress ?? {};
    byId("loading").hidden = !total;
    if (!total) return;
    const [text, bar] = byId("loading").children;
    const megabytes = (bytes) => (bytes / 1e6).toFixed(1);
    text.textContent = done < total ? word("loading", { done: megabytes(done), total: megabytes(total) }) : word("starting");
    Object.assign(bar, { max: total, value: done });
  }
}

// Searches and a teacher's long jobs have workers of their own, so that they never hold up a round.
const playing = new Python("playing", /^(?!#(solve|worksheet|mark))/);
const searching = new Python("searching", /^#solve/);
const teaching = new Python("teaching", /^#(worksheet|mark)/);
let latestSearch = null;
let registration = null;

export function cancelSearch() {
  latestSearch = null;
  searching.cancel();
}

const register = () => (registration ??= navigator.serviceWorker?.register("service.js").catch(() => null));
const lookForUpdate = async () => (await registration)?.update().catch(() => {});

// After an update, the host no longer has this release's files. Nothing is lost by a reload.
async function moveToNewRelease() {
  const published = await fetch("service.js", { cache: "no-store", signal: AbortSignal.timeout(10000) }).then((reply) => reply.text(), () => "");
  if (!published.startsWith("const BUILD") || published.includes(RELEASE)) return;
  if (navigator.serviceWorker?.controller) {
    await lookForUpdate();
    for (let waited = 0; !hasUpdate && waited < STALLED_MS; waited += 200) await new Promise((resolve) => setTimeout(resolve, 200));
    if (!hasUpdate) return;
  }
  location.reload();
  await new Promise(() => {});
}

export async function send(route, body, language) {
  const request = { route, body: JSON.stringify(body), language };
  const { isSearch, isTeaching } = routes[route];
  if (isSearch) latestSearch = request;
  const python = isTeaching ? teaching : isSearch ? searching : playing;
  const reply = await python.ask(request, () => !isSearch || latestSearch === request).catch(async (error) => {
    if (error.word === UNREACHABLE) await moveToNewRelease();
    throw error;
  });
  if (route === "act" && reply.content) isInRound = !reply.content.view.ending;
  offerUpdate();
  // By now the worker has stored the large files, so they are not fetched twice.
  register();
  return reply;
}

// An open page keeps its release. The next one to be opened gets the new one.
function offerUpdate() {
  byId("update").hidden = !hasUpdate || (isInRound && !byId("play-tab").hidden) || !byId("set-tab").hidden;
}

export function start(lookUp, table) {
  [word, routes] = [lookUp, table];
  byId("update").querySelector("button").onclick = () => location.reload();
  navigator.serviceWorker?.addEventListener("message", ({ data }) => {
    hasUpdate = !import.meta.url.includes(`/${data.release}/`);
    offerUpdate();
  });
  navigator.serviceWorker?.startMessages();
  addEventListener("hashchange", () => setTimeout(offerUpdate));
  addEventListener("hashchange", Python.showLoading);
  // These screens ask Python nothing until they are used.
  if (/^#(solve|mark)\W?$/.test(location.hash)) register();
  // A page on a home screen may stay open for weeks.
  document.addEventListener("visibilitychange", () => document.hidden || lookForUpdate());
  addEventListener("online", lookForUpdate);
  setInterval(lookForUpdate, UPDATE_MS);
}

// Python takes longest to start, so it does not wait for the rest of the page.
[playing, searching].find((each) => each.screens.test(location.hash))?.wake();
