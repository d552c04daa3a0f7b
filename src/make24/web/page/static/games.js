// The Games screen: the ways to play, and the player's record.

import { Connection } from "./connection.js";
import { h } from "./dom.js";
import { button, linkButton, today } from "./parts.js";
import { record } from "./progress.js";
import { startRun } from "./sets.js";
import { addressOf, share } from "./sharing.js";
import { word } from "./words.js";

const LEVELS = [1, 2, 3, 4, 5];
const PLOT = { width: 320, height: 120, left: 30, right: 14, top: 10, bottom: 22 };

export const connection = new Connection();
const state = { record: null };

export function open() {
  connection.enqueue(async () => {
    state.record = await record(connection);
  }, "record");
}

export const translate = open;

const game = (name, about, ...actions) =>
  h("div.panel", { key: name }, h("h2", word(name)), about, actions);

export function view() {
  const { bests = {}, daily } = state.record ?? {};
  const levelButton = (level) =>
    button(
      [
        word("levelNumber", { level }),
        h("small", bests[level] ? word("best", { time: bests[level] }) : "★".repeat(level)),
      ],
      () => startRun(connection, level),
    );
  const shareDaily = () => share(`${daily.result} ${addressOf("play", "daily")}`);
  return [
    h(
      "div.games",
      game(
        "tenHands",
        h("p", word("aboutTenHands")),
        h("div.actions#runs", LEVELS.map(levelButton)),
      ),
      game(
        "duel",
        h("p", word("aboutDuel")),
        h("div.actions", linkButton(word("playDuel"), "#duel")),
      ),
      game(
        "race",
        h("p", word("aboutRace")),
        h(
          "div.actions",
          linkButton(word("joinRace"), "#race"),
          linkButton(word("hostRace"), "#host"),
        ),
      ),
      game(
        "daily",
        h(
          "p#daily-state",
          daily?.done ? daily.result : word("aboutDaily"),
          " ",
          daily?.run > 0 && word("run", daily),
        ),
        h(
          "div.actions",
          linkButton(word("playThis"), "#play?daily", { id: "daily" }),
          daily?.done && button(word("shareResult"), shareDaily, { id: "share-daily" }),
        ),
      ),
    ),
    state.record && recordPanel(state.record),
  ];
}

function recordPanel({ score, record: techniques, weakest, days }) {
  const row = ({ code, name, met, unaided }) =>
    h(
      "tr",
      { class: code === weakest && "weakest" },
      h("th", { scope: "row" }, name),
      h("td", `${unaided} / ${met}`),
    );
  const practise = word("practise", techniques.find(({ code }) => code === weakest) ?? {});
  return h(
    "div.panel#record",
    h("h2", word("record")),
    h("p#totals", word("totals", score)),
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

// Yesterday's daily hand is no longer done.
setInterval(
  () => connection.isShown && state.record && state.record.today !== today() && open(),
  5000,
);
