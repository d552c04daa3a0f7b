// The Games screen: the ways to play, and the player's record.

import { byId, element, shape, today } from "./dom.js";
import { button, inTurn } from "./parts.js";
import { shareDaily } from "./practice.js";
import { ask, showTrouble } from "./requests.js";
import { update } from "./storage.js";
import { word } from "./words.js";

const tab = byId("games-tab");
const run = inTurn(tab);
const LEVELS = [1, 2, 3, 4, 5];
const PLOT = { width: 320, height: 120, left: 30, right: 14, top: 10, bottom: 22 };

const state = { view: null };

// The player's record, after adding any finished run to it.
export async function record(result = "") {
  const { view } = await update((saved) => ask("record", { saved, result, today: today() }));
  if (view.notice) showTrouble(view.notice);
  return view;
}

export async function startRun(level) {
  const from = location.hash;
  const { link } = await ask("run", { level });
  if (location.hash === from) location.hash = `#set?${link}`;
}

function draw() {
  const { bests, daily, score, record: techniques, weakest, days } = state.view;
  const levelButton = (level) => {
    const drawn = button(word("levelNumber", { level }), () =>
      run.unlessBusy(() => startRun(level)),
    );
    drawn.append(
      element("small", {}, bests[level] ? word("best", { time: bests[level] }) : "★".repeat(level)),
    );
    return drawn;
  };
  byId("runs").replaceChildren(...LEVELS.map(levelButton));
  const streak = daily.run ? word("run", daily) : "";
  byId("daily-state").textContent = `${daily.done ? daily.result : word("aboutDaily")} ${streak}`;
  byId("share-daily").hidden = !daily.done;
  byId("totals").textContent = word("totals", score);
  byId("speed").replaceChildren(
    ...(days.length ? [plot(days), element("figcaption", {}, word("speed"))] : []),
  );
  const row = ({ code, name, met, unaided }) =>
    element(
      "tr",
      { class: code === weakest ? "weakest" : "" },
      element("th", { scope: "row" }, name),
      element("td", {}, `${unaided} / ${met}`),
    );
  byId("techniques").replaceChildren(...techniques.map(row));
  byId("techniques").parentNode.hidden = byId("practise").hidden = !weakest;
  byId("practise").href = `#play?practise=${weakest}`;
  byId("practise").textContent = word(
    "practise",
    techniques.find(({ code }) => code === weakest) ?? {},
  );
}

function plot(days) {
  const { width, height, left, right, top, bottom } = PLOT;
  const most = Math.ceil(Math.max(...days.map(([, seconds]) => seconds)) / 5) * 5 || 5;
  const x = (index) =>
    left + (width - left - right) * (days.length > 1 ? index / (days.length - 1) : 0.5);
  const y = (seconds) => height - bottom - ((height - top - bottom) * seconds) / most;
  const label = (text, atX, atY, anchor) =>
    shape("text", { x: atX, y: atY, "text-anchor": anchor }, text);
  const described = days.map(([day, seconds]) => `${day}: ${seconds}`);
  return shape(
    "svg",
    { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": described.join(", ") },
    ...[0, most].flatMap((level) => [
      shape("line", { x1: left, x2: width - right, y1: y(level), y2: y(level) }),
      label(level, left - 6, y(level) + 3, "end"),
    ]),
    shape("polyline", {
      points: days.map(([, seconds], index) => `${x(index)},${y(seconds)}`).join(" "),
    }),
    ...days.map(([, seconds], index) =>
      shape("circle", { cx: x(index), cy: y(seconds), r: 3 }, shape("title", {}, described[index])),
    ),
    ...[...new Set([0, days.length - 1])].map((index) =>
      label(days[index][0].slice(5), x(index), height - 6, "middle"),
    ),
  );
}

export function open() {
  run(async () => {
    state.view = await record();
    draw();
  });
}

export function setUp() {
  byId("share-daily").onclick = () => shareDaily(state.view.daily);
  // Yesterday's daily hand is no longer done.
  setInterval(() => !tab.hidden && state.view && state.view.today !== today() && open(), 5000);
}
