// The player's record: what she has mastered, and how she compares with her earlier self.

import { h } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { linkButton, meter } from "../core/parts.js";
import { profileName } from "../core/storage.js";
import { word } from "../core/words.js";

const PLOT = { width: 320, height: 120, left: 30, right: 14, top: 10, bottom: 22 };

export function recordPanel({ totals, stages, record: techniques, weakest, days, trend }) {
  const row = ({ code, name, met, unaided }) =>
    h(
      "tr",
      { class: code === weakest && "weakest" },
      h("th", { scope: "row" }, name),
      h("td", `${unaided} / ${met}`),
    );
  const mastered = techniques.filter((each) => each.is_mastered);
  const practise = word("practise", techniques.find(({ code }) => code === weakest) ?? {});
  return h(
    "div.panel#record",
    h("h2", profileName() ? word("recordOf", { name: profileName() }) : word("record")),
    h("p#totals", word("totals", totals)),
    h("p", word("stagesPassed", stages), meter(stages.passed, stages.total)),
    mastered.length > 0 &&
      h(
        "div",
        h("h3", word("mastered")),
        h(
          "ul.ideas#mastered",
          mastered.map(({ name }) => h("li.found", icon("star"), " ", name)),
        ),
      ),
    trend && h("p#trend", trend),
    days.length > 0 && h("figure#speed", plot(days), h("figcaption", word("speed"))),
    weakest &&
      h("table", h("caption", word("unaided")), h("tbody#techniques", techniques.map(row))),
    weakest && linkButton(practise, `#play?practise=${weakest}`, { id: "practise" }),
  );
}

function plot(days) {
  const { width, height, left, right, top, bottom } = PLOT;
  const most = Math.ceil(Math.max(...days.map(([, seconds]) => seconds)) / 5) * 5 || 5;
  const x = (index) =>
    left + (width - left - right) * (days.length > 1 ? index / (days.length - 1) : 0.5);
  const y = (seconds) => height - bottom - ((height - top - bottom) * seconds) / most;
  const label = (text, atX, atY, anchor) =>
    h("text", { x: atX, y: atY, "text-anchor": anchor }, text);
  const described = days.map(([day, seconds]) => `${day}: ${seconds}`);
  return h(
    "svg",
    { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": described.join(", ") },
    [0, most].map((level) => [
      h("line", { x1: left, x2: width - right, y1: y(level), y2: y(level) }),
      label(level, left - 6, y(level) + 3, "end"),
    ]),
    h("polyline", {
      points: days.map(([, seconds], index) => `${x(index)},${y(seconds)}`).join(" "),
    }),
    days.map(([, seconds], index) =>
      h("circle", { cx: x(index), cy: y(seconds), r: 3 }, h("title", described[index])),
    ),
    [...new Set([0, days.length - 1])].map((index) =>
      label(days[index][0].slice(5), x(index), height - 6, "middle"),
    ),
  );
}
