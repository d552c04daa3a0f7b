// Start-up, and which screen the address names.

import { fillChoices } from "./choices.js";
import { byId } from "./dom.js";
import * as duel from "./duel.js";
import * as games from "./games.js";
import * as host from "./host.js";
import * as mark from "./mark.js";
import * as play from "./practice.js";
import * as preferences from "./preferences.js";
import * as present from "./present.js";
import * as race from "./race.js";
import { showTrouble } from "./requests.js";
import * as set from "./sets.js";
import * as solve from "./solving.js";
import { start } from "./transport.js";
import { loadWords, routes, translatePage, word } from "./words.js";
import * as worksheet from "./worksheet.js";

// Each name in an address: its screen, the section that shows it, and its tab.
const SCREENS = {
  play: [play, "play", "play"],
  games: [games, "games", "games"],
  set: [set, "set", "games"],
  result: [set, "set", "games"],
  duel: [duel, "duel", "games"],
  race: [race, "race", "games"],
  host: [host, "host", "games"],
  solve: [solve, "solve", "solve"],
  worksheet: [worksheet, "worksheet", "worksheet"],
  present: [present, "present", "worksheet"],
  mark: [mark, "mark", "worksheet"],
};
const DOUBLE_TAP_MS = 600;

function openScreen() {
  const [, named, link] = location.hash.match(/^#?([a-z]*)(?:\?|%(?:25)*3F)?(.*)/i);
  const name = Object.hasOwn(SCREENS, named) ? named : "play";
  const [screen, section, tab] = SCREENS[name];
  for (const each of document.querySelectorAll("main > section")) {
    each.hidden = each.id !== `${section}-tab`;
  }
  for (const anchor of document.querySelectorAll("nav a")) {
    const current = anchor.parentNode.id === "tabs" ? tab : section;
    anchor.setAttribute("aria-current", anchor.hash === `#${current}` && "page");
  }
  document.body.dataset.screen = section;
  byId("teaching").hidden = tab !== "worksheet";
  byId("game-settings").hidden = section !== "play";
  race.close();
  host.close();
  screen.open(link, name);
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
        ":is(.board, #set-tab, #host-tools) button:not(.card, .operator, .undo, #present-tab *)",
      );
      last = isGuarded ? { timeStamp, x, y } : null;
    }
  };
  addEventListener("click", listener, true);
}

async function begin() {
  try {
    await loadWords();
  } catch {
    // The page's own text says what is wrong, since there are no other words yet.
    byId("trouble").hidden = false;
    byId("retry").onclick = begin;
    return;
  }
  fillChoices();
  translatePage();
  showTrouble("");
  start(word, routes);
  for (const screen of new Set(Object.values(SCREENS).map(([each]) => each))) screen.setUp();
  preferences.setUp(openScreen);
  guardAgainstDoubleTaps();
  byId("dismiss").onclick = () => showTrouble("");
  byId("dismiss").hidden = false;
  addEventListener("hashchange", ({ newURL }) => {
    // This event comes late, so a reply for the last screen may have overwritten the address.
    history.replaceState(null, "", newURL);
    showTrouble("");
    openScreen();
  });
  openScreen();
}

preferences.showTheme();
addEventListener("load", () => {
  document.documentElement.classList.add("started");
  if (!document.documentElement.matches(".too-old")) begin();
});
