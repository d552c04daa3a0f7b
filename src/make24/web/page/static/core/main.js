// Start-up, which screen the address names, and the page around that screen.

import { banners } from "./banners.js";
import { drawWith, h, redraw, render } from "./dom.js";
import { glanceAt } from "./hand_ins.js";
import { icon } from "./icons.js";
import { button } from "./parts.js";
import { precomputedLoaded } from "./precomputed.js";
import * as preferences from "./preferences.js";
import { sharingBox } from "./sharing.js";
import {
  isNewcomer,
  isRemoved,
  isUnsaved,
  onRemoval,
  profileName,
  recall,
  remember,
  STORED,
} from "./storage.js";
import { taskLine } from "./task_line.js";
import { downloaded, HAS_SERVER, prepare, start } from "./transport.js";
import { config, loadWords, word } from "./words.js";

// Each screen's script, the word that names it, and its tab. A script exports `connection`,
// `open(link)` and `view()`, and may export `close`, `translate`, `pressKey` and `frame`.
const SCREENS = {
  today: { script: "../play/today.js", name: "today", tab: "today" },
  learn: { script: "../learn/learn.js", name: "learn", tab: "learn" },
  task: { script: "../learn/task.js", name: "learn", tab: "learn" },
  parent: { script: "../learn/parent.js", name: "forParents", tab: "today" },
  play: { script: "../play/practice.js", name: "play", tab: "games" },
  games: { script: "../play/games.js", name: "games", tab: "games" },
  set: { script: "../play/sets.js", name: "tenHands", tab: "games" },
  move: { script: "../play/moving.js", name: "useElsewhere" },
  bring: { script: "../play/moving.js", name: "bringPlayer" },
  player: { script: "../play/moving.js", name: "bringPlayer" },
  removed: { script: "../play/removed.js", name: "profile" },
  duel: { script: "../race/duel.js", name: "duel", tab: "games" },
  race: { script: "../race/race.js", name: "race", tab: "games" },
  host: { script: "../race/host.js", name: "hostRace", tab: "games" },
  solve: { script: "../solve/solve.js", name: "solve", tab: "solve" },
  class: { script: "../teach/classes.js", name: "classes", tab: "class" },
  worksheet: { script: "../teach/worksheet.js", name: "worksheet", tab: "class" },
  scanned: { script: "../teach/scanned_hand_in.js", name: "mark", tab: "class" },
  teacher: { script: "../teach/key_link.js", name: "classes", tab: "class" },
  present: { script: "../teach/present.js", name: "present", tab: "class" },
  mark: { script: "../teach/mark.js", name: "mark", tab: "class" },
};
const TABS = { today: "today", learn: "learn", games: "games", solve: "solve", class: "teach" };
const TEACHING = ["class", "worksheet", "present", "mark"];
// The page chooses these itself.
const UNADDRESSED = ["scanned", "removed"];
const ICON = new URL("../icon.svg", import.meta.url).href;
const LAST_SCREEN = STORED.lastScreen.key;
// What a player comes back to. The others belong to one lesson or one race.
const RESUMED = /^#(?:(?:learn|set)\?.*|today|learn|play\b|games|solve|class|worksheet|mark)/;
const DOUBLE_TAP_MS = 600;

const state = {
  current: "play",
  screen: null, // its script, once that has loaded
  isLeaving: false, // the address has changed, and its screen is not open yet
  hasFailed: false,
  drawn: new Map(),
};

function home() {
  const last = String(recall(LAST_SCREEN)).match(RESUMED)?.[0];
  return last ?? (isNewcomer() ? "#learn" : "#play");
}

function notePlace() {
  const place = location.hash.match(RESUMED)?.[0];
  if (place && place !== state.place) remember(LAST_SCREEN, place);
  state.place = place;
}

// The screen comes first, since a browser's tab has room for little else.
function showTitle() {
  const title = `${word(SCREENS[state.current].name)} · make24 · ${word("name")}`;
  if (document.title !== title) document.title = title;
}

function readAddress(address = location.hash) {
  const hash = address.replace(/^#(?:%(?:25)*23)?/, "");
  const [, name, mark, link] = hash.match(/^([a-z]*)(\?|%(?:25)*3F)?(.*)/is);
  const named = name.toLowerCase();
  const current = named === "result" ? "set" : named;
  if (!Object.hasOwn(SCREENS, current) || UNADDRESSED.includes(current))
    return { ...readAddress(home()), isHome: true, isCut: Boolean(name) };
  return { current, named, link: mark ? link : "", isCut: Boolean(mark) && !link };
}

const needsPlayer = (name) => SCREENS[name].tab !== "class" && name !== "host";

async function openScreen() {
  const { named, link, isCut, isHome } = readAddress();
  // A camera opens each hand-in in a tab of its own, which must not cost a Python.
  const isLight =
    named === "result" && !HAS_SERVER && (!state.screen || state.current === "scanned");
  const handIn = isLight && (await glanceAt(link));
  const wanted = handIn ? "scanned" : readAddress().current;
  const current = isRemoved() && needsPlayer(wanted) ? "removed" : wanted;
  if (isHome) history.replaceState(null, "", home());
  if (state.screen) {
    state.screen.connection.isShown = false;
    state.screen.close?.();
  }
  const address = Symbol();
  Object.assign(state, { current, address, screen: null });
  const screen = await import(SCREENS[current].script).catch(() => null);
  if (state.address !== address) return;
  Object.assign(state, { screen, isLeaving: false, hasFailed: !screen });
  if (screen) {
    Object.assign(screen.connection, { isShown: true, notice: "" });
    screen.connection.retry();
    screen.open(link, named, handIn);
    prepare(screen.frame?.().python ?? "playing");
  }
  banners.notice = isCut ? "cutShort" : "";
  redraw();
}

const navigation = (id, names, current) =>
  h(
    "nav",
    { id },
    names.map(([screen, name]) =>
      h(
        "a",
        { href: `#${screen}`, "data-tab": screen, "aria-current": screen === current && "page" },
        word(name),
      ),
    ),
  );

// A screen that is left keeps its elements, and so its scroll position and its chosen files.
function sections() {
  const { current, screen, drawn } = state;
  // Screens of one script would keep elements with the same ids.
  for (const name of drawn.keys()) {
    if (name !== current && SCREENS[name].script === SCREENS[current].script) drawn.delete(name);
  }
  drawn.set(current, screen ? screen.view() : drawn.get(current));
  const isBusy = state.isLeaving || (!state.hasFailed && (screen?.connection.isBusy ?? true));
  return [...drawn].map(([name, children]) =>
    h(
      "section",
      {
        id: `${name}-tab`,
        hidden: name !== current,
        "aria-label": word(SCREENS[name].name),
        "aria-busy": name === current && isBusy,
      },
      children,
    ),
  );
}

// What a reload would lose: progress that is not stored, a teacher's forms and files, or a duel.
const holdsWork = () =>
  isUnsaved() ||
  [...state.drawn].some(([name, view]) => view && (!needsPlayer(name) || name === "duel"));

function page() {
  const { current, screen } = state;
  const { tab } = SCREENS[current];
  // What the screen says of the page around it.
  const frame = screen?.frame?.() ?? {};
  const settings = { id: "open-settings", "aria-label": word("settings") };
  return h(
    "div#page",
    { "data-screen": current, class: [frame.look, preferences.wantsTyping() && "typing"] },
    h(
      "header",
      h("h1", h("img", { src: ICON, alt: "" }), " ", h("span", "make24")),
      navigation("tabs", Object.entries(TABS), tab),
      button(
        [icon("gear"), profileName() && h("small#player", profileName())],
        preferences.openSettings,
        settings,
      ),
    ),
    preferences.settingsBox(frame.settings, () => screen?.translate?.()),
    sharingBox(),
    h(
      "main",
      { tabindex: -1 },
      banners.view(screen?.connection, frame, state.hasFailed && { mayReload: !holdsWork() }),
      h("p.unseen#announcer", { role: "status" }, frame.announcement),
      tab === "class" &&
        navigation(
          "teaching",
          TEACHING.map((name) => [name, SCREENS[name].name]),
          current,
        ),
      ["today", "learn"].includes(current) && taskLine(),
      sections(),
    ),
  );
}

// The second tap of a double tap must neither repeat a button nor press one that took its place.
function guardAgainstDoubleTaps() {
  let last = null;
  const listener = (event) => {
    const { detail, timeStamp, clientX: x, clientY: y, target } = event;
    if (!detail) return;
    const isNear = last && Math.hypot(x - last.x, y - last.y) < 20;
    if (isNear && timeStamp - last.timeStamp < DOUBLE_TAP_MS) {
      event.stopPropagation();
      event.preventDefault();
    } else {
      const isGuarded = target.closest(
        ":is(.board, #set-tab, #task-tab) button:not(.card, .operator, .key, .undo, #present-tab *), .once",
      );
      last = isGuarded ? { timeStamp, x, y } : null;
    }
  };
  addEventListener("click", listener, true);
}

function listen() {
  guardAgainstDoubleTaps();
  addEventListener("hashchange", ({ newURL }) => {
    // This event comes late, so a reply for the last screen may have overwritten the address.
    history.replaceState(null, "", newURL);
    state.isLeaving = true;
    redraw();
    openScreen();
  });
  addEventListener("keydown", (event) => {
    if (event.target.closest("dialog")) return;
    state.screen?.pressKey?.(event);
    redraw();
  });
  onRemoval(() => needsPlayer(state.current) && openScreen());
  addEventListener("online", () => state.screen?.connection.retry());
}

async function begin() {
  try {
    await words;
  } catch {
    // The page's own text says what is wrong, since there are no other words yet.
    document.getElementById("trouble").hidden = false;
    document.getElementById("retry").onclick = () => location.reload();
    return;
  }
  start(config.routes, precomputedLoaded);
  drawWith(() => {
    render(document.getElementById("root"), page());
    showTitle();
    notePlace();
  });
  listen();
  await openScreen();
  await downloaded;
  // The other screens must open even if the server is down by then.
  for (const { script } of Object.values(SCREENS)) import(script).catch(() => {});
}

const words = loadWords();
words.catch(() => {}); // `begin` reports it
import(SCREENS[readAddress().current].script).catch(() => {});
preferences.showTheme();
addEventListener("load", () => {
  document.documentElement.classList.add("started");
  if (!document.documentElement.matches(".too-old")) begin();
});
