// The Learn screen: three guided hands on a first visit, then the map and its stages.

import { Board } from "../core/board.js";
import { Abandoned, Connection } from "../core/connection.js";
import { h, redraw } from "../core/dom.js";
import { button, meter, showInAddressBar, stat, today } from "../core/parts.js";
import { askForPersistence } from "../core/persistence.js";
import { firstLessons } from "../core/precomputed.js";
import { box, showTheme } from "../core/preferences.js";
import { changeProgress } from "../core/progress.js";
import { sound } from "../core/sounds.js";
import { isNewcomer, prefer, recall, remember, STORED, saved } from "../core/storage.js";
import { canPlay } from "../core/transport.js";
import { word } from "../core/words.js";
import { afterHand, closingScreen } from "./ending.js";
import { knownView } from "./first_stage.js";
import { Guide } from "./guide.js";
import { stageMap } from "./map.js";
import { readAloud } from "./speech.js";
import { keypad, sumPicture } from "./sums.js";

const FIRST_LESSONS = 3;
const STEP_MS = 1500;

export const connection = new Connection();
const board = new Board(connection, act);

// At most one of `map` and `round` is set. A `guide` stands in front of either.
// After a miss, the board has played `shown` steps of the solution.
const state = { map: null, round: null, guide: null, seconds: 0, visit: null, shown: 0 };
let stepTimer;

function playSolution(shown) {
  clearTimeout(stepTimer);
  state.shown = shown;
  if (shown < state.round?.ending?.steps.length) {
    stepTimer = setTimeout(() => {
      playSolution(shown + 1);
      redraw();
    }, STEP_MS);
  }
}

// If she opens something else, that need not wait for Python behind this.
function askGuide(body) {
  const { signal } = state.visit;
  return new Promise((resolve, reject) => {
    const leave = () => reject(new Abandoned());
    signal.addEventListener("abort", leave);
    connection
      .ask("guide", body, () => !signal.aborted)
      .then(resolve, reject)
      .finally(() => signal.removeEventListener("abort", leave));
  });
}

async function askPython(action) {
  // A change to her progress cannot be taken back, so a request that changes nothing does the waiting.
  if (!canPlay()) await askGuide({});
  return changeProgress(connection, "learn", { action: { today: today(), ...action } });
}

// Gives nothing if the player has gone elsewhere in the meantime.
async function ask(action) {
  const { visit } = state;
  const view = (await knownView(action)) ?? (await askPython(action));
  showTheme();
  if (visit === state.visit) connection.notice = view.notice;
  return visit === state.visit && view;
}

async function act(action) {
  const before = state.round;
  const round = await ask({ turn: before?.turn, seconds: state.seconds, ...action });
  if (!round) return;
  if (round.ending?.has_passed) askForPersistence();
  const guide = round.shows_example && new Guide(connection, { stage: round.stage }, askGuide);
  if (guide) await guide.open();
  const isSameHand = round.hand === before?.hand && !before.ending;
  Object.assign(state, {
    round,
    guide,
    map: null,
    seconds: isSameHand ? state.seconds : round.seconds,
  });
  board.show(round.board, round.hand);
  if (round.sum?.remark && action.do === "play") sound("bad");
  playSolution(0);
  showInAddressBar(connection, "learn", round.link);
}

async function showMap(table) {
  // A newcomer's map was worked out ahead.
  if (!saved()?.path) state.map = (await firstLessons())?.map;
  redraw();
  const map = await ask({ do: "map", table });
  if (map) Object.assign(state, { map, round: null, guide: null });
}

async function showLesson(lesson) {
  const guide = new Guide(connection, { lesson }, askGuide);
  await guide.open();
  remember(STORED.guidedHand.key, lesson);
  Object.assign(state, { guide, map: null, round: null });
}

function endLessons() {
  prefer({ is_introduced: true });
  open("");
}

async function openStage(stage, test, isNew) {
  try {
    await act({ do: "open", stage, test, is_new: isNew });
  } catch (error) {
    if (!(error instanceof Abandoned)) await showMap();
    throw error;
  }
}

export function open(link) {
  const fields = Object.fromEntries(new URLSearchParams(link.replace(/\W+$/, "")));
  if (!canPlay()) {
    shownBoard()?.forgetTaps();
    state.visit?.abort();
  }
  Object.assign(state, { map: null, round: null, guide: null, visit: new AbortController() });
  if (link) connection.enqueue(() => openStage(fields.stage ?? "?", fields.test, "new" in fields));
  else if (!isNewcomer()) connection.enqueue(() => showMap());
  else
    connection.enqueue(() =>
      showLesson((Number(recall(STORED.guidedHand.key)) || 0) % FIRST_LESSONS),
    );
}

export function translate() {
  const { guide, round } = state;
  if (guide) connection.enqueue(() => guide.open());
  else connection.enqueue(() => (round ? act({ do: "look" }) : showMap()));
}

const shownBoard = () => state.guide?.board ?? (state.round && board);

export const pressKey = (event) => shownBoard()?.pressKey(event);

export const frame = () => ({
  look: shownBoard() && "has-board",
  announcement: shownBoard()?.announcement,
  isInRound: Boolean(shownBoard()),
  isFirstLesson: Boolean(state.guide) && !state.round,
});

export function view() {
  const { guide, round, map } = state;
  if (guide) return round ? example(guide) : firstLesson(guide);
  if (round) return round.ending?.ends_day ? closingScreen(round, board) : playing(round);
  const chooseTable = (table) => connection.enqueue(() => showMap(table));
  return map ? stageMap(map, chooseTable) : h("p.note", connection.hasJobs && word("pathLoading"));
}

const nextButton = (text, onclick) =>
  button(text, onclick, { id: "next", class: "primary", autofocus: true });

function firstLesson(guide) {
  const { lesson } = guide.subject;
  const isLast = lesson + 1 === FIRST_LESSONS;
  const next = () => guide.board.run("lesson", () => showLesson(lesson + 1));
  return guide.draw({
    stats: stat("handNumber", `${lesson + 1} / ${FIRST_LESSONS}`),
    leave: button(word("skipLesson"), endLessons, { id: "skip-lesson" }),
    after: [
      isLast && h("p.remark", word("youKnowHow")),
      h(
        "div.actions",
        isLast ? nextButton(word("seePath"), endLessons) : nextButton(word("next"), next),
      ),
    ],
  });
}

function example(guide) {
  const begin = () => guide.board.run("begin", () => act({ do: "begin" }));
  const adopt = () => guide.board.run("adopt", () => act({ do: "adopt" }));
  return guide.draw({
    showsSteps: true,
    choice: state.round.can_adopt && button(word("adoptStage"), adopt, { id: "adopt" }),
    stats: h("b.badge", word("example")),
    leave: button(word("start"), begin, { id: "begin", class: "declare" }),
    after: h("div.actions", nextButton(word("yourTurn"), begin)),
  });
}

function tools(round) {
  if (round.sum) return board.undoTool();
  return [
    board.undoTool(),
    !round.is_test && board.hintTool(round),
    !round.is_test && board.tool("example", word("example")),
    board.tool("skip", word("skip")),
  ];
}

function spoken({ ending, sum, hints, remark, board: { announcement, instructions } }) {
  if (ending) return [ending.remark, ending.steps.join(", ")];
  if (sum) return [sum.remark, word("whatIs", sum)];
  return hints.length ? hints.slice(-1) : [remark, announcement, instructions];
}

function playing(round) {
  const { day, ending, sum } = round;
  const solution = ending?.boards[state.shown];
  const question = sum && (sum.remark ? [sum.remark, "bad"] : [word("giveValue")]);
  return board.draw({
    label: round.heading,
    stats: [
      h("div.stat", h("small", word(round.is_test ? "solved" : "stage")), meter(...round.wins)),
      stat("today", `${day.wins} / ${day.goal}`, { id: "today-wins" }),
      readAloud(...spoken(round)),
    ],
    lead: round.remark && !ending && !sum && h("p", round.remark),
    hints: sum ? [] : round.hints,
    view: solution,
    said: solution ? [solution.message] : question,
    keypad: sum && keypad(sum, board),
    picture: sum && sumPicture(sum),
    tools: !ending && tools(round),
    after: ending && afterHand(round, board, state.shown),
  });
}

// The time is never shown here. It lets her record compare her with her earlier self.
setInterval(() => {
  const isThinking = state.round && !state.guide && !connection.hasJobs;
  if (isThinking && connection.isShown && !document.hidden && !box.isOpen) state.seconds += 1;
}, 1000);
