// A screen's connection to Python, which is part of its state: the banner and the clocks follow
// from it. Its jobs run one after another, and a request that fails is repeated until it works.

import { redraw } from "./dom.js";
import { RETRY_MS, send } from "./transport.js";
import { language, word } from "./words.js";

const SLOW_MS = 2000;

// Python understood and said no. The message is for the user, and may be about one `control`.
export class Refusal extends Error {
  constructor(message, control) {
    super(message);
    this.control = control;
  }
}
// The message is the name of a word.
export class Unreachable extends Error {}
// Nobody waits for this reply any more.
export class Abandoned extends Error {}

// One try, with no banner. The `signal` stops a teacher's long job.
export async function request(route, body, signal) {
  const { content, refusal, control, failure } = await send(route, body, language(), signal);
  if (signal?.aborted) throw new Abandoned();
  if (failure?.isLasting) throw new Refusal(word(failure.word));
  if (failure) throw new Unreachable(failure.word);
  if (refusal) throw new Refusal(refusal, control);
  return content;
}

export class Connection {
  isShown = false;
  notice = ""; // a refusal or a remark, for the banner
  failure = ""; // the name of a word, while Python is out of reach
  isDismissed = false; // the user has closed the banner of this failure
  #jobs = [];
  #failing = new Set();
  #sleepers = new Set();
  #askedAt = 0;

  // While it `holdsWork` that could be lost, it keeps trying behind another screen too.
  constructor(holdsWork = () => false) {
    this.holdsWork = holdsWork;
  }

  get isCutOff() {
    return this.#failing.size > 0;
  }

  get hasJobs() {
    return this.#jobs.length > 0;
  }

  get isBusy() {
    return this.hasJobs && !this.#sleepers.size;
  }

  // A clock does not run while the player waits, so after a moment the cards must be covered.
  get isStalled() {
    return this.isCutOff || (this.hasJobs && performance.now() - this.#askedAt > SLOW_MS);
  }

  has(name) {
    return this.#jobs.some((job) => job.name === name);
  }

  // A second job of one `name` is a second press of a button that is still waiting, and counts once.
  // Where several buttons share a name, `pressed` tells them apart.
  enqueue(work, name, pressed) {
    this.#wake();
    if (name && this.#jobs.some((job) => job.name === name && job.pressed === pressed)) return;
    if (this.#jobs.push({ work, name, pressed }) === 1) this.#runJobs();
  }

  async #runJobs() {
    while (this.hasJobs) {
      this.#askedAt = performance.now();
      try {
        await this.#jobs[0].work();
      } catch (error) {
        this.notice = messageOf(error) || this.notice;
      }
      this.#jobs.shift();
      redraw();
    }
  }

  ask(route, body, isWanted) {
    return this.persist(() => request(route, body), isWanted);
  }

  askUntil(signal, route, body) {
    return this.persist(
      () => request(route, body, signal),
      () => !signal.aborted,
    );
  }

  async persist(attempt, isWanted = () => true) {
    const call = Symbol();
    try {
      while (isWanted()) {
        try {
          return await attempt();
        } catch (error) {
          if (!(error instanceof Unreachable)) throw error;
          if (!isWanted()) break;
          this.#failing.add(call);
          this.failure = error.message;
          await this.#sleep();
        }
      }
      throw new Abandoned();
    } finally {
      this.#failing.delete(call);
      if (!this.isCutOff) Object.assign(this, { failure: "", isDismissed: false });
    }
  }

  // A screen that is not shown tries again when it is.
  #sleep() {
    return new Promise((resolve) => {
      this.#sleepers.add(resolve);
      const isDue = () => (this.isShown || this.holdsWork()) && this.#sleepers.has(resolve);
      setTimeout(() => isDue() && this.#wake(), RETRY_MS);
      redraw();
    });
  }

  #wake() {
    for (const resolve of this.#sleepers) resolve();
    this.#sleepers.clear();
  }

  retry() {
    this.failure = "";
    this.#wake();
  }
}

// What to tell the user of an error. One that nobody expected is reported as well.
export function messageOf(error) {
  if (error instanceof Abandoned) return "";
  if (error instanceof Refusal) return error.message;
  if (error instanceof Unreachable) return word(error.message);
  reportError(error);
  return word("failed");
}
