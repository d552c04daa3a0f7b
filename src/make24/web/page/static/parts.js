// Small pieces that several screens share.

import { element } from "./dom.js";
import { explainFailure } from "./requests.js";
import { word } from "./words.js";

export function button(text, onclick, attributes = {}) {
  return Object.assign(element("button", { type: "button", ...attributes }, text), { onclick });
}

export const stat = (name, value, attributes = {}) =>
  element(
    "div",
    { class: "stat" },
    element("small", {}, word(name)),
    element("b", attributes, value),
  );

export function clockText(seconds) {
  return `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, "0")}`;
}

// Runs one piece of work after another, and marks the area as busy meanwhile.
export function inTurn(area) {
  let latest = Promise.resolve();
  const run = (work) => {
    const turn = latest.then(async () => {
      try {
        await work();
      } catch (error) {
        explainFailure(error, () => run(work));
      }
      area.ariaBusy = turn !== latest;
    });
    latest = turn;
    area.ariaBusy = true;
    return turn;
  };
  // A tap counts only when nothing is under way, so taps never pile up.
  run.unlessBusy = (work) => area.ariaBusy === "true" || run(work);
  return run;
}
