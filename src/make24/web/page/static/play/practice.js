// The Play screen. It sends actions, and draws the view that comes back.

import { Board } from "../core/board.js";
import { Connection, request } from "../core/connection.js";
import { h, redraw } from "../core/dom.js";
import { choices, fold, houseRuleTicks, labelled, list, tick } from "../core/forms.js";
import {
  button,
  clockText,
  dialog,
  formula,
  showInAddressBar,
  stars,
  stat,
  today,
} from "../core/parts.js";
import { placeholderBoard } from "../core/placeholders.js";
import { box } from "../core/preferences.js";
import { changeProgress } from "../core/progress.js";
import { addressOf, share } from "../core/sharing.js";
import { onOtherTab, recall, remember, STORED, saved } from "../core/storage.js";
import { word } from "../core/words.js";
import { showAwayClock } from "./away_clocks.js";

const TIMER = STORED.timer.key;

export const connection = new Connection();
const board = new Board(connection, act);

const state = {
  view: null,
  // The `round`, its `turn`, its `seconds` and a `draft`, which change too often to send each time.
  timer: { ...recall(TIMER) },
  ready: null, // the next hand
  choosing: {}, // settings that Python has not yet confirmed
  settingsNote: "",
  isBrowsing: false,
  folds: {},
  skipBox: { isOpen: false },
};

const bodyOf = (action) => ({
  cards: state.view?.dealt,
  action: { ...state.timer, ready: state.ready, today: today(), ...action },
});

async function act(action) {
  const view = await changeProgress(connection, "act", bodyOf(action));
  accept(view);
  state.settingsNote = box.isOpen ? view.notice : "";
  connection.notice = box.isOpen ? "" : view.notice;
  showInAddressBar(connection, "play", view.id);
}

const send = (action) => connection.enqueue(() => act(action));

const handOf = ({ id, hunting }) => `${id} ${hunting}`;

function accept(view) {
  const { view: before, timer } = state;
  const isSameRound = timer.round === view.id && (before || timer.turn === view.turn);
  const seconds = Math.max(view.seconds, (isSameRound && timer.seconds) || 0);
  // Taps on a placeholder board count only if the round turns out to be as it was shown.
  if (!before && (view.can_undo || view.hunting || view.ending)) board.forgetTaps();
  const isNewRound = !board.hand?.startsWith(`${view.id} `);
  board.show(view, handOf(view));
  if (isNewRound || !view.skip_warning) state.skipBox.isOpen = false;
  if (isNewRound) board.draft = String((isSameRound ? timer.draft : view.draft) ?? "");
  state.view = view;
  noteTimer({ round: view.id, turn: view.turn, seconds });
  if (view.id !== before?.id) prepare(view);
}

function noteTimer(changes) {
  remember(TIMER, Object.assign(state.timer, { draft: board.draft }, changes));
}

async function prepare({ settings, dealt }) {
  state.ready = null;
  // Without it, "Next hand" only takes a little longer.
  state.ready = await request("prepare", { settings, cards: dealt }).catch(() => null);
}

export function open(link) {
  const technique = link.match(/^practise=([a-z-]+)/)?.[1];
  const placeholder = !state.view && link !== state.timer.round && placeholderBoard(link);
  if (placeholder) board.show(placeholder, handOf({ id: link, hunting: false }));
  const rules = link.match(/^game=([a-z]+)/)?.[1];
  if (rules) send({ do: "game", settings: { rules } });
  else if (technique) send({ do: "choose", settings: { technique } });
  else send(/^daily(?![a-z=])/i.test(link) ? { do: "daily" } : { do: "open", link });
}

export function close() {
  state.skipBox.isOpen = false;
}

export const translate = () => send({ do: "open" });
export const pressKey = (event) => board.pressKey(event);

export const frame = () => ({
  settings: state.view && gameSettings(state.view),
  announcement: `${state.view?.label ?? ""} ${board.announcement}`,
  isInRound: !state.view?.ending,
  look: "has-board",
});

const isPaused = () => connection.isStalled || (connection.isShown && box.isOpen);

const secondsShown = ({ clock }) =>
  clock ? Math.max(clock - state.timer.seconds, 0) : state.timer.seconds;

export function view() {
  const { view: round } = state;
  if (!round)
    return board.view && board.draw({ after: h("p#early-rule", board.view.instructions) });
  const seconds = secondsShown(round);
  const drawn = board.draw({
    look: round.hunting && "hunting",
    label: round.label,
    lead: [
      round.practising && round.is_dealt && practising(round),
      round.shows_rules && h("p#board-rules", round.instructions),
      round.cost && h("p#cost", round.cost),
    ],
    stats: [
      stat("time", clockText(seconds), {
        id: "time",
        class: round.clock > 0 && seconds <= 10 && "urgent",
      }),
      stat("streak", round.score.streak, { id: "streak" }),
      stat("score", round.score.points, { id: "score" }),
    ],
    hints: round.hints,
    tools: !round.ending && tools(round),
    after: round.ending ? ending(round) : ideasFound(round),
    cover: round.clock > 0 && isPaused() && word("clockStopped"),
  });
  return [drawn, round.skip_warning && skipBox(round)];
}

const stopPractising = () => send({ do: "choose", settings: { technique: "" } });

const practising = ({ practising: name }) =>
  h(
    "p#practising",
    h("span", word("practising", { name })),
    button(word("stop"), stopPractising, { "aria-label": word("stopPractising", { name }) }),
  );

function skipBox({ skip_warning }) {
  const skip = () => {
    close();
    board.press({ do: "skip" });
  };
  return dialog(
    "skip-box",
    state.skipBox,
    word("daily"),
    h("p", skip_warning),
    h(
      "div.actions",
      button(word("keepTrying"), close, { class: "primary" }),
      button(word("skipAnyway"), skip, { id: "skip-anyway" }),
    ),
  );
}

function tools(round) {
  const place = board.pickedPlace ?? round.nearest;
  const declaration = round.declarations[place];
  const askFirst = { onclick: () => Object.assign(state.skipBox, { isOpen: true }) };
  return [
    board.undoTool(),
    board.hintTool(round),
    declaration &&
      board.tool("declare", declaration.label, {
        action: { place },
        "data-earns-nothing": !declaration.earns_points,
      }),
    round.can_claim && board.tool("none", word("none")),
    round.own_is_waiting || round.can_leave
      ? board.tool("next", word(round.own_is_waiting ? "resume" : "leave"), { class: "skip" })
      : board.tool(
          "skip",
          round.hunting ? word("giveUp") : round.skip_label,
          round.skip_warning ? askFirst : {},
        ),
  ];
}

const foundItem = (pieces) => h("li.found", formula(pieces), " ", h("small", `✓ ${word("found")}`));

function ideaItem({ found, formula: pieces }) {
  if (found) return foundItem(pieces);
  return pieces ? h("li", formula(pieces)) : h("li.unfound", { "aria-label": word("hidden") }, "?");
}

const ideasFound = ({ found }) =>
  found.length > 0 &&
  h("ol.ideas#found", { "aria-label": word("foundSoFar") }, found.map(foundItem));

function ending({ ending: { remarks, points, level, ideas, can_hunt }, ...round }) {
  const next = {
    id: "next",
    class: "primary",
    "aria-describedby": "reward remarks",
    autofocus: true,
  };
  const shareResult = () => share(`${round.daily.result} ${addressOf("play", "daily")}`);
  return [
    h("p#reward", h("b.points", points > 0 && word("points", { points })), level && stars(level)),
    h("p#remarks", remarks),
    h("ol.ideas#ideas", { tabindex: 0 }, ideas.map(ideaItem)),
    h(
      "div.actions",
      board.tool("next", word(round.own_is_waiting ? "resume" : "next"), next),
      can_hunt && board.tool("again", word("again"), { id: "again" }),
      can_hunt && board.tool("ideas", word("showIdeas"), { id: "show-ideas", class: null }),
      round.is_daily && button(word("shareResult"), shareResult, { id: "share-result" }),
    ),
  ];
}

function choose({ target: { name, type, checked, value } }) {
  const settings = { [name]: type === "checkbox" ? checked : value };
  const browsing = state.isBrowsing;
  Object.assign(state.choosing, settings);
  connection.enqueue(async () => {
    await act({ do: "choose", settings, browsing });
    if (state.choosing[name] === settings[name]) delete state.choosing[name];
  });
}

function gameSettings(round) {
  const values = { ...round.settings, ...state.choosing };
  // A practice stands in the level's place, so that to choose any level is a change, which ends it.
  const practice =
    round.practising && !("level" in state.choosing)
      ? [["practice", word("practising", { name: round.practising })]]
      : [];
  if (practice.length) values.level = "practice";
  const choice = (name, id, more = []) =>
    labelled(word(name), list(values, name, [...more, ...choices(name)], { id, oninput: choose }));
  // An arrow key changes a closed list at each press, which is no choice yet.
  const browse = ({ type }) => {
    state.isBrowsing = type === "keydown";
  };
  const deal = () => {
    box.isOpen = false;
    send({ do: "deal" });
  };
  return h(
    "div#game-settings",
    h(
      "p",
      h("span#instructions", round.instructions),
      " ",
      h("span#stakes", !round.ending && round.stakes),
    ),
    h(
      "div#settings",
      { onkeydown: browse, onpointerdown: browse },
      h(
        "div.fields",
        choice("rules", "play-rules"),
        choice("level", "play-level", practice),
        round.offers.deck && choice("deck"),
        round.offers.large && choice("large"),
        round.offers.clock && tick(values, "clock", word("clock"), { oninput: choose }),
      ),
      fold(
        state.folds,
        "house",
        word("houseRules"),
        h("div.fields", houseRuleTicks(values, { oninput: choose })),
      ),
    ),
    h("p#settings-note", { role: "status" }, state.settingsNote),
    h(
      "div.actions",
      button(word(round.own_is_open ? "skipAndDeal" : "deal"), deal, {
        id: "deal",
        class: "primary",
      }),
      round.practising &&
        button(word("stopPractising", { name: round.practising }), stopPractising),
      button(word("shareHand"), () => share(addressOf("play", round.id)), { id: "share" }),
    ),
  );
}

function countSecond() {
  const { view: round, timer } = state;
  if (!round) return;
  const isWatching = connection.isShown && !document.hidden && !box.isOpen;
  if (isWatching && round.today !== today()) connection.enqueue(() => act({ do: "open" }), "today");
  // A countdown runs on behind another screen, where the answer could be looked up.
  const isRunning = round.outcome === "playing" && (round.clock > 0 || isWatching);
  if (isRunning && !isPaused()) noteTimer({ seconds: timer.seconds + 1 });
  if (round.clock > 0 && timer.seconds >= round.clock) board.press({ do: "declare" });
  showAwayClock("play", round.clock > 0 && !connection.isShown && clockText(secondsShown(round)));
  redraw();
}

async function followOtherTab() {
  const before = state.view;
  if (!before || connection.hasJobs) return;
  const reply = await request("act", { saved: saved(), ...bodyOf({ do: "open" }) }).catch(
    () => null,
  );
  if (state.view === before && !connection.hasJobs && reply?.view.id === before.id)
    accept(reply.view);
  redraw();
}

board.onDraft = () => state.view && noteTimer();
setInterval(countSecond, 1000);
onOtherTab(followOtherTab);
