// How a request reaches Python on the static site: in a worker. Nothing leaves the device.

import { byId } from "./dom.js";

export const WORDS = new URL("words.json", import.meta.url);
export const UNREACHABLE = "loadFailed";

let word = null;
let routes = {};
let hasUpdate = false;
let isInRound = true;

class Python {
  progress = null;
  #worker = null;
  #turn = Promise.resolve();
  #waiting = null;

  wake() {
    if (this.#worker || !globalThis.WebAssembly) return;
    this.#worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    this.#worker.onerror = () => this.#fail(UNREACHABLE);
    this.#worker.onmessage = ({ data: { reply, failure, progress } }) => {
      if (failure) return this.#fail(failure);
      if (reply) this.#waiting.resolve(reply);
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

  // The next request starts afresh.
  #fail(word) {
    this.#worker?.terminate();
    this.#worker = null;
    this.#waiting?.reject(Object.assign(new Error(word), { word }));
    this.#show(null);
  }

  #show(progress) {
    this.progress = progress;
    const { done, total } = [playing, teaching].find((each) => each.#waiting && each.progress)?.progress ?? {};
    byId("loading").hidden = !total;
    if (!total) return;
    const [text, bar] = byId("loading").children;
    const megabytes = (bytes) => (bytes / 1e6).toFixed(1);
    text.textContent = done < total ? word("loading", { done: megabytes(done), total: megabytes(total) }) : word("starting");
    Object.assign(bar, { max: total, value: done });
  }
}

const [playing, teaching] = [new Python(), new Python()];
let latestSearch = null;
let registration = null;

export async function send(route, body, language) {
  const request = { route, body: JSON.stringify(body), language };
  const { isSearch, isTeaching } = routes[route];
  if (isSearch) latestSearch = request;
  // A teacher's long jobs have a worker of their own, so that they never hold up a round.
  const python = isTeaching ? teaching : playing;
  const reply = await python.ask(request, () => !isSearch || latestSearch === request);
  if (route === "act" && reply.content) isInRound = !reply.content.view.ending;
  offerUpdate();
  // By now the worker has stored the large files, so they are not fetched twice.
  registration ??= navigator.serviceWorker?.register("service.js").catch(() => null);
  return reply;
}

// An open page keeps its release. The next one to be opened gets the new one.
function offerUpdate() {
  byId("update").hidden = !hasUpdate || (isInRound && !byId("play-tab").hidden);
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
  // A page on a home screen may stay open for weeks.
  document.addEventListener("visibilitychange", async () => document.hidden || (await registration)?.update().catch(() => {}));
}

// Python takes longest to start, so it does not wait for the rest of the page.
if (!/^#(worksheet|mark)/.test(location.hash)) playing.wake();
