// Playing a set: ten hands against the clock, a friend's challenge, or a teacher's sheet.

import { Board } from "../core/board.js";
import { confetti } from "../core/cards.js";
import { Connection } from "../core/connection.js";
import { h, redraw } from "../core/dom.js";
import { form, labelled, textBox } from "../core/forms.js";
import { keepHandIns } from "../core/hand_ins.js";
import { icon, withIcons } from "../core/icons.js";
import { button, clockText, linkButton, moment, stat, today } from "../core/parts.js";
import { placeholderSet } from "../core/placeholders.js";
import { changeProgress, record } from "../core/progress.js";
import { addressOf, qrCode, share } from "../core/sharing.js";
import { profileName, recall, remember, STORED, storedIds } from "../core/storage.js";
import { chooseLanguage, word } from "../core/words.js";
import { showAwayClock } from "./away_clocks.js";
import { deliver, deliveryOf, deliveryWord, inboxIn, sendNow } from "./outbox.js";

const TICK_MS = 100;
const CLOCK = STORED.setClock.key;
const RECENT = STORED.recentSets.key;
const MOST_RECENT = 10;

export const connection = new Connection();
const board = new Board(connection, act);

// `key` is where the attempt is saved, and `spent` the milliseconds on the current hand.
let state = { view: null };

export function startRun(from, level) {
  from.enqueue(async () => {
    const { link } = await changeProgress(from, "run", { level });
    if (from.isShown) location.hash = `#set?${link}`;
  }, "run");
}

export const recentSets = () =>
  [recall(RECENT)?.sets ?? []].flat().filter((set) => set?.address?.startsWith("#set?"));

// Games lists these, so that a set can be resumed, or its result found again.
function noteRecent({ link, inbox, address: opened }, view) {
  const address = inbox ? opened : `#set?${link}`;
  const before = recentSets().find((set) => set.address === address);
  const others = recentSets().filter((set) => set.address !== address);
  const title = view.level ? `${view.title} ${"★".repeat(view.level)}` : view.title;
  const standing = view.headline
    ? { headline: view.headline }
    : { place: view.current + 1, total: view.won?.length };
  const own =
    view.stage === "start" ? [] : [{ address, title, date: before?.date ?? today(), ...standing }];
  const sets = [...own, ...others].slice(0, MOST_RECENT);
  remember(RECENT, { version: STORED.recentSets.version, sets });
}

const resultAddress = ({ result, ending }, { inbox }) =>
  addressOf("result", inbox && ending === "hand-in" ? `${result}&inbox=${inbox}` : result);

async function act(action) {
  const asked = state;
  const { key, link, rival, view: before, spent } = asked;
  if (!key) return;
  const sent = { link, rival, turn: before?.turn, tenths: Math.round(spent / 100), ...action };
  const { saved, view } = await connection.ask(
    "attempt",
    { saved: recall(key), action: sent },
    () => state === asked,
  );
  remember(key, saved);
  // Only to finish hands it in. Whoever opens the link next may be of another class.
  const hasFinished = before?.stage === "playing" && view.stage === "finished";
  if (hasFinished && view.ending === "hand-in") deliver(asked.inbox, view.result);
  noteRecent(asked, view);
  const hasNewWin = view.won?.some((isWon, place) => isWon && !before?.won?.[place]);
  if (view.stage === "finished") asked.record = await record(connection, { result: view.result });
  else if (hasNewWin) await record(connection, { result: view.result, is_under_way: true });
  if (view.stage === "finished" && view.ending === "hand-in") {
    asked.code = (await connection.ask("qr", { link: resultAddress(view, asked) })).code;
  }
  if (state !== asked) return;
  const isSameHand = before?.current === view.current && before?.stage === view.stage;
  const [clockKey, clockHand, clockSpent] = [recall(CLOCK)].flat();
  const kept = !before && clockKey === key && clockHand === view.current ? clockSpent : 0;
  state.spent = Math.max(100 * (view.tenths ?? 0), isSameHand ? state.spent : kept);
  state.view = view;
  // A named copy opens under her own name.
  if (!before && view.stage === "start" && view.name) state.name = view.name;
  connection.notice = "";
  const wasWon = view.board?.tone === "good" && view.board.outcome === "playing";
  if (view.board) board.show(view.board, `${view.link} ${view.current}`, { wasWon });
  else board.hand = null;
}

const send = (action) => connection.enqueue(() => act(action), action.do);

export function open(link, name) {
  chooseLanguage();
  if (state.view && state.address === location.hash) return send({ do: "open" });
  const isBegun = storedIds(STORED.attempt).some(
    (id) => recall(STORED.attempt.key + id)?.link === link.replace(/&(lang|inbox)=[^&]*/g, ""),
  );
  const placeholder = name === "set" && !isBegun && placeholderSet(link);
  const asked = { view: null, placeholder, spent: 0, address: location.hash, name: profileName() };
  asked.inbox = inboxIn(link);
  state = asked;
  connection.enqueue(async () => {
    try {
      await locate(asked, link, name === "result");
    } finally {
      asked.placeholder = null;
    }
  });
}

async function locate(asked, link, isResult) {
  const found = await connection.ask(
    "locate",
    { link, is_result: isResult },
    () => state === asked,
  );
  if (state !== asked) return;
  if (isResult && found.ending === "hand-in") {
    // It may be opened in a browser that lacks its teacher's key, such as her phone's.
    const hasArrived = await sendNow(asked.inbox, found.result);
    const place = found.link.match(/class=\w+&lesson=\w+/)?.[0];
    if (!hasArrived) keepHandIns([found.result]);
    if (connection.isShown) location.replace(hasArrived ? `#mark?arrived&${place}` : "#mark?kept");
    return;
  }
  Object.assign(asked, {
    link: found.link,
    key: STORED.attempt.key + found.key,
    rival: isResult ? link : "",
  });
  await act({ do: "open" });
}

export const translate = () => send({ do: "open" });

const isPlaying = () => state.view?.stage === "playing";

export const pressKey = (event) => isPlaying() && board.pressKey(event);

const isHandedIn = ({ view: set, placeholder }) =>
  set ? set.ending === "hand-in" : placeholder && !placeholder.isTimed;

export const frame = () => ({
  isInRound: true,
  look: [isPlaying() && "has-board", isHandedIn(state) && "no-tabs"],
  announcement: isPlaying() && board.announcement,
});

export function view() {
  const { view: set, placeholder } = state;
  if (isPlaying()) return playing(set);
  if (!set && !placeholder) return null;
  const title = (set ?? placeholder).title ?? word("aSet");
  const content = set?.stage === "finished" ? ending(set) : opening(set);
  // The page reopens where it was left, so without tabs there must be another way out.
  const wayOut = isHandedIn(state) && h("a#leave-set", { href: "#today" }, word("dismiss"));
  return h("div.panel.sheet", h("h2", title), content, wayOut);
}

function opening(set) {
  const asksName = isHandedIn(state);
  // A clock must not start at a moment that the player did not choose.
  const start = {
    disabled: !set && !asksName,
    autofocus: !asksName,
    key: Boolean(set) || asksName,
  };
  return [
    set?.introduction.map((line) => h("p", line)),
    form(
      ".stack",
      () => send({ do: "start", name: state.name }),
      {},
      asksName &&
        labelled(word("yourName"), textBox(state, "name", { maxlength: 40, autofocus: true })),
      h("button.primary", start, word(connection.has("start") ? "starting" : "start")),
    ),
  ];
}

const timeOf = (set) => clockText((100 * set.earlier_tenths + state.spent) / 1000);

function playing(set) {
  const { won, current, has_clock } = set;
  return board.draw({
    stats: [
      set.ending === "hand-in" && stat("pupil", set.name, { id: "set-name" }),
      stat("handNumber", `${current + 1} / ${won.length}`, { id: "set-place" }),
      has_clock
        ? stat("time", timeOf(set), { id: "set-time" })
        : stat("solved", won.filter(Boolean).length),
    ],
    hints: set.hints,
    tools: [
      board.undoTool(),
      set.hint_label && board.hintTool(set, set.can_hint),
      set.can_claim && board.tool("none", word("none")),
      board.tool("skip", set.skip_label),
      set.ending === "hand-in" && board.tool("finish", word("handIn")),
    ],
    cover: has_clock && connection.isStalled && word("clockStopped"),
  });
}

function times({ rows, rival }) {
  const most = Math.max(...rows.map(({ seconds, par }) => Math.max(seconds, par)));
  const cell = (value) => h("td", value ? value.toFixed(1) : "–");
  const line = ({ hand, won, hints, seconds, par, ...row }) =>
    h(
      "tr",
      h(
        "th",
        { scope: "row" },
        `${hand} ${won ? "✓" : "✗"} `,
        withIcons("💡".repeat(Math.min(hints, 3))),
      ),
      h("td.bar", {
        class: seconds <= par && "fast",
        "aria-hidden": true,
        style: { "--time": `${(100 * seconds) / most}%`, "--par": `${(100 * par) / most}%` },
      }),
      cell(seconds),
      cell(par),
      rival && cell(row.rival),
    );
  const heading = (text) => h("th", { scope: "col" }, text);
  const head = [heading(word("cards")), h("td"), heading(word("seconds")), heading(word("par"))];
  return h("table#times", h("tr", head, rival && heading(rival)), rows.map(line));
}

function ending(set) {
  const result = resultAddress(set, state);
  const headline = h("p#set-headline", set.headline);
  if (set.ending === "hand-in") return [headline, handIn(set, result)];
  const { best, is_new_best: isNewBest } = state.record;
  return [
    headline,
    isNewBest && [moment(icon("trophy"), best), confetti(0)],
    h(
      "p#set-remarks",
      h("b", { class: isNewBest && "unseen" }, best),
      " ",
      set.remarks,
      " ",
      set.par,
    ),
    h(
      "div.actions",
      set.level > 0 &&
        button(word("runAgain"), () => startRun(connection, set.level), {
          class: "primary",
          autofocus: true,
        }),
      set.retry && linkButton(word("retryMissed"), `#set?${set.retry}`),
      button(word("challenge"), () => share(result), { class: "challenge" }),
    ),
    times(set),
  ];
}

function handIn(set, result) {
  const delivery = deliveryOf(state.inbox, set.result);
  const restart = () => {
    if (delivery !== "arrived" && !confirm(word("reallyRestart", set))) return;
    state.name = "";
    send({ do: "restart" });
  };
  return [
    h(
      "p#delivery",
      { role: "status", class: delivery },
      h("b", set.name),
      " · ",
      word(deliveryWord(delivery)),
    ),
    qrCode(state.code),
    h(
      "div.actions",
      button(word("sendHandIn"), () => share(result), {
        key: "send",
        class: "primary",
        autofocus: true,
      }),
      set.can_resume &&
        button(word("keepWorking"), () => send({ do: "resume" }), { key: "resume" }),
      button(word("anotherPupil"), restart),
    ),
  ];
}

let lastTick = performance.now();

function countTime() {
  const elapsed = performance.now() - lastTick;
  lastTick += elapsed;
  const { view: set, key } = state;
  const isAway = isPlaying() && set.has_clock && !connection.isShown;
  showAwayClock("set", isAway && `${set.title ?? word("aSet")} ${timeOf(set)}`);
  if (!isPlaying()) return;
  // A run's clock does not stop for another screen, where the answer could be looked up.
  const isWatching = set.has_clock || (connection.isShown && !document.hidden);
  if (isWatching && !connection.hasJobs) {
    state.spent += elapsed;
    remember(CLOCK, [key, set.current, Math.round(state.spent)]);
  }
  if (set.has_clock && connection.isShown) redraw();
}

setInterval(countTime, TICK_MS);
