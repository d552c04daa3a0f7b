// A class's table of pupils by lessons, and one pupil's term.

import { h } from "../core/dom.js";
import { button, scrollIntoSight } from "../core/parts.js";
import { word } from "../core/words.js";
import { pupilControls } from "./pupil_controls.js";

const ARROWS = { up: "↗", down: "↘", steady: "→" };
const [WIDTH, HEIGHT] = [300, 60];
const plainRows = new WeakMap();

export const findings = (title, rows) =>
  rows.length > 0 &&
  h(
    "table.findings",
    { key: title },
    h("caption", word(title)),
    rows.map(([name, value]) => h("tr", h("th", { scope: "row" }, name), h("td", value))),
  );

function pupilRow(pupil, state) {
  const { id, name, scores, shares, trend, trend_name: trendName, tier } = pupil;
  const choose = () => {
    state.chosen = id;
  };
  const cell = (score, place) =>
    shares[place] === null
      ? h("td.absent", { title: score && word("notHandedIn") }, score)
      : h("td", { style: { "--share": shares[place] } }, score);
  return h(
    "tr",
    h("th", { scope: "row" }, button(name, choose)),
    scores.map(cell),
    h("td.plain", trend && `${ARROWS[trend]} ${trendName}`),
    h("td.plain", tier),
  );
}

function plot(shares) {
  const points = shares.flatMap((share, place) =>
    share === null ? [] : [[(WIDTH * (place + 0.5)) / shares.length, HEIGHT * (1 - share)]],
  );
  return h(
    "svg.plot",
    { viewBox: `0 -5 ${WIDTH} ${HEIGHT + 10}`, role: "img", "aria-label": word("trend") },
    [0, HEIGHT / 2, HEIGHT].map((y) => h("line", { x2: WIDTH, y1: y, y2: y })),
    h("polyline", { points: points.join(" ") }),
    points.map(([cx, cy]) => h("circle", { cx, cy, r: 3 })),
  );
}

const pupilPanel = ({ id, name, shares, trend_name: trend, tier, missed, hinted }, controls) =>
  h(
    "div#pupil",
    { key: id, mounted: scrollIntoSight },
    h("h3", [name, trend, tier].filter(Boolean).join(" · ")),
    plot(shares),
    hinted && h("p", hinted),
    findings("pupilMisses", missed),
    controls,
  );

// `state` has the `view` from Python, and the id of the `chosen` pupil.
export function termPanel(state, act) {
  const { lessons, pupils, notes } = state.view;
  const heading = (content) => h("th", { scope: "col" }, content);
  const lesson = ({ id, title, date }) =>
    heading(h("a", { href: `#mark?lesson=${id}` }, h("span", title), h("small", date)));
  const row = (pupil) => {
    if (!plainRows.has(pupil)) plainRows.set(pupil, pupilRow(pupil, state));
    return plainRows.get(pupil);
  };
  const toLatest = (node) => {
    const last = node.querySelector("thead th:has(a):nth-last-child(3)");
    if (last) node.scrollLeft = last.offsetLeft + last.offsetWidth - node.clientWidth;
  };
  const chosen = pupils.find(({ id }) => id === state.chosen);
  const head = [heading(word("pupil")), lessons.map(lesson)];
  return h(
    "div.panel",
    h(
      "div#term",
      {
        key: state.key,
        tabindex: 0,
        role: "group",
        "aria-label": word("classes"),
        mounted: toLatest,
      },
      h(
        "table",
        h("thead", h("tr", head, heading(word("trend")), heading(word("nextTier")))),
        h("tbody", pupils.map(row)),
      ),
    ),
    h("p.note", word("termLegend")),
    chosen && pupilPanel(chosen, pupilControls(chosen, state.view.everyone, act)),
    notes.length > 0 && h("h3", `${lessons.at(-1).title} · ${lessons.at(-1).date}`),
    h(
      "ul.hints#class-notes",
      notes.map((note) => h("li", note)),
    ),
  );
}
