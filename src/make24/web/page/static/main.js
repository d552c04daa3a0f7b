// Start-up, tabs, language and theme.

import { fillChoices } from "./choices.js";
import { byId } from "./dom.js";
import * as mark from "./mark.js";
import * as play from "./play.js";
import { showTrouble } from "./requests.js";
import * as solve from "./solve.js";
import { prefer, saved } from "./storage.js";
import { start } from "./transport.js";
import { language, loadWords, routes, translatePage, word } from "./words.js";
import * as worksheet from "./worksheet.js";

const TABS = { play, solve, worksheet, mark };

function openTab() {
  const cameByButton = Boolean(document.activeElement.closest("section"));
  const [, named, link] = location.hash.match(/^#?([a-z]*)(?:\?|%(?:25)*3F)?(.*)/i);
  const current = Object.hasOwn(TABS, named) ? named : "play";
  for (const name of Object.keys(TABS)) {
    byId(`${name}-tab`).hidden = name !== current;
    document.querySelector(`nav [href="#${name}"]`).setAttribute("aria-current", name === current && "page");
  }
  TABS[current].open(link, cameByButton);
}

const theme = () => saved()?.theme;
const isDark = () => theme() === "dark" || (theme() !== "light" && matchMedia("(prefers-color-scheme: dark)").matches);
const showTheme = () => (document.documentElement.dataset.theme = theme() ?? "");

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
  for (const tab of Object.values(TABS)) tab.setUp();
  byId("language").value = language();
  byId("language").onchange = () => {
    prefer({ language: byId("language").value });
    translatePage();
    openTab();
  };
  byId("theme").onclick = () => {
    prefer({ theme: isDark() ? "light" : "dark" });
    showTheme();
  };
  byId("dismiss").onclick = () => showTrouble("");
  byId("dismiss").hidden = false;
  addEventListener("hashchange", () => {
    showTrouble("");
    openTab();
  });
  openTab();
}

showTheme();
if (!document.documentElement.matches(".too-old")) begin();
