// A lesson of Learn under Mark: each pupil's stage and wins.

import { h } from "../core/dom.js";
import { word } from "../core/words.js";

const heading = (name) => h("th", { scope: "col" }, word(name));
const row = ([name, stage, wins]) =>
  h("tr", h("th", { scope: "row" }, name), h("td", stage), h("td", wins));

export const learningPanel = ({ name, lesson, learning: { pupils, notes } }) =>
  h(
    "div.panel#learning",
    h("h2", `${name} · ${lesson.title} (${lesson.date})`),
    h("p.note", word(pupils.length ? "onHerWord" : "noTaskYet")),
    pupils.length > 0 &&
      h("table.findings", h("tr", ["pupil", "stage", "taskWins"].map(heading)), pupils.map(row)),
    notes.map((note) => h("p", note)),
  );
