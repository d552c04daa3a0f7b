// How a request reaches Python on the static site: in a worker. Nothing leaves the device.

import BUILD from "../build.js";
import { load, progressOf, watchProgress } from "../loading.js";
import { keepForOffline, moveToNewRelease, offline } from "../updates.js";
import { redraw } from "./dom.js";

export const HAS_SERVER = false;
export const CAN_RUN = Boolean(globalThis.WebAssembly);
export const RETRY_MS = 8000;
export const addressOfData = (name) => new URL(`../${name}.json`, import.meta.url);
export { loadData } from "../loading.js";

// For a worker's scripts to come and for it to start, once it has its files.
const START_MS = 90000;
const DRAW_MS = 200;
// A job that nobody wants may end by itself in this time, which is quicker than a new worker.
const GRACE_MS = 1500;

let routes = {};
let firstScreen = null; // a promise that all which the first screen needs has come
let noteDownload = null;
// Python has first started. Until then, the line is for what playing needs.
export const downloaded = new Promise((resolve) => {
  noteDownload = resolve;
});

// The rest of the package, so that a hand-in or a class book never waits and works offline.
async function downloadMore() {
  noteDownload();
  await load(["more"]).catch(() => {});
  keepForOffline();
}

class Python {
  parts = []; // that it is loading
  hasStarted = false;
  #worker = null;
  #turn = Promise.resolve();
  #resolve = null; // of the request that is under way
  #stall = null;
  #restartMs = RETRY_MS;

  // It starts with `firstParts`, and asks for any other when it needs that.
  constructor(name, firstParts) {
    Object.assign(this, { name, firstParts });
  }

  get isAwaited() {
    return Boolean(this.#resolve);
  }

  wake() {
    if (this.#worker || !CAN_RUN) return;
    const worker = new Worker(new URL("../worker.js", import.meta.url), {
      type: "module",
      name: this.name,
    });
    const fail = (word = "loadFailed") => this.#worker === worker && this.#fail(word);
    // The worker's scripts share the line with its files, so they get their time after those.
    const supply = async (parts) => {
      this.parts = parts;
      redraw();
      worker.postMessage({ files: await load(parts) });
      if (this.#worker === worker) this.#stall = setTimeout(fail, START_MS);
    };
    worker.onerror = () => fail();
    worker.onmessage = ({ data: { needs, isReady, reply, failure } }) => {
      if (needs) supply(needs).catch(() => fail());
      if (isReady) this.#noteReady();
      if (failure) fail(failure);
      if (reply) this.#finish(reply);
    };
    this.#worker = worker;
    supply(this.firstParts).catch(() => fail());
  }

  #noteReady() {
    clearTimeout(this.#stall);
    this.parts = [];
    if (!this.hasStarted) this.#turn.then(downloadMore);
    this.hasStarted = true;
    redraw();
  }

  // One at a time, so that a request which is no longer wanted need never start.
  ask(request, isWanted, signal) {
    this.#turn = this.#turn.then(async () => {
      if (!isWanted()) return {};
      const watch = signal && setInterval(this.#canceller(signal), GRACE_MS);
      const reply = await this.#exchange(request);
      clearInterval(watch);
      return reply;
    });
    return this.#turn;
  }

  #canceller(signal) {
    let wasWorking = false;
    return () => {
      if (signal.aborted && wasWorking) this.cancel();
      wasWorking = !this.parts.length;
    };
  }

  #exchange(request) {
    return new Promise((resolve) => {
      this.#resolve = resolve;
      this.wake();
      if (this.#worker) this.#worker.postMessage(request);
      else this.#fail("tooOld");
      redraw();
    });
  }

  #finish(reply) {
    this.#resolve?.(reply);
    this.#resolve = null;
  }

  // Python cannot be interrupted, so its worker goes. One that is still loading has begun nothing.
  cancel() {
    if (this.#resolve && !this.parts.length) this.#fail("cancelled");
  }

  // The next request starts afresh, with the files that have come so far.
  #fail(word) {
    clearTimeout(this.#stall);
    this.#worker?.terminate();
    this.#worker = null;
    this.parts = [];
    // A request is repeated by its screen. A newcomer has made none yet, and should find Python ready.
    if (word === "loadFailed" && !this.hasStarted && !this.isAwaited) {
      setTimeout(() => this.wake(), this.#restartMs);
      this.#restartMs *= 2;
    }
    this.#finish({ failure: { word, isLasting: word !== "loadFailed" } });
  }
}

// Searches and a teacher's long jobs have workers of their own, so that they never hold up a round.
const pythons = {
  playing: new Python("playing", ["play"]),
  searching: new Python("searching", ["play"]),
  teaching: new Python("teaching", ["play", "more", "tables"]),
};
let latestSearch = null;

export function cancelSearch() {
  latestSearch = null;
  pythons.searching.cancel();
}

export function start(table, ready) {
  [routes, firstScreen] = [table, ready];
}

// Starts a worker that the screen will need. A teacher's is large, so it waits to be used.
export async function prepare(name) {
  await firstScreen;
  if (name === "none") return;
  pythons[name === "teaching" ? "playing" : name].wake();
}

// Whether a move is answered at once.
export const canPlay = () => pythons.playing.hasStarted;

export function status(name) {
  const { parts, isAwaited } = pythons[name] ?? {};
  return { ...offline, loading: isAwaited && parts.length > 0 && progressOf(parts) };
}

// The reader of QR codes, which is downloaded when it is first asked for.
export async function loadReader() {
  const folder = BUILD.runtimes.scanner;
  const script = import(new URL(`../../${folder}/reader/index.js`, import.meta.url));
  const [files, zxing] = await Promise.all([load(["scanning"]), script]);
  const overrides = { wasmBinary: files[`${folder}/reader.wasm`] };
  await zxing.prepareZXingModule({ overrides, fireImmediately: true });
  return (image) => zxing.readBarcodes(image, { formats: ["QRCode"], tryHarder: true });
}

export async function send(route, body, language, signal) {
  await firstScreen;
  const request = { route, body: JSON.stringify(body), language };
  const { isSearch, isTeaching } = routes[route];
  if (isSearch) latestSearch = request;
  const python = pythons[isTeaching ? "teaching" : isSearch ? "searching" : "playing"];
  const isWanted = () => !signal?.aborted && (!isSearch || latestSearch === request);
  const reply = await python.ask(request, isWanted, signal);
  if (reply.failure?.word === "loadFailed") await moveToNewRelease();
  return reply;
}

let drawTimer = null;
watchProgress(() => {
  if (drawTimer) return;
  drawTimer = setTimeout(() => {
    drawTimer = null;
    redraw();
  }, DRAW_MS);
});
