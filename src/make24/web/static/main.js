// Start-up, tabs, language and theme.

import { byId, element } from "./dom.js";
import { linkedPuzzle, linkedTab } from "./links.js";
import * as play from "./play.js";
import { progress, save } from "./progress.js";
import { showTrouble } from "./server.js";
import * as solve from "./solve.js";
import { language, loadWords, translatePage } from "./words.js";
import * as worksheet from "./worksheet.js";

const TABS = { play, solve, worksheet };
const PRESETS = ["classic", "whole", "countdown", "krypto"];

function openTab() {
  const current = Object.hasOwn(TABS, linkedTab()) ? linkedTab() : "play";
  for (const name of Object.keys(TABS)) {
    byId(`${name}-tab`).hidden = name !== current;
    const link = document.querySelector(`nav [href="#${name}"]`);
    link.setAttribute("aria-current", name === current && "page");
  }
  try {
    TABS[current].open(linkedPuzzle());
  } catch (error) {
    showTrouble(error.message);
  }
}

const isDark = () =>
  progress.theme ? progress.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;

function showTheme() {
  document.documentElement.dataset.theme = progress.theme;
}

showTheme();
await loadWords();
for (const select of document.querySelectorAll(".rules")) {
  select.append(...PRESETS.map((value) => element("option", { value, "data-word": value })));
}
for (const tab of Object.values(TABS)) tab.setUp();
byId("language").value = language();
byId("language").onchange = () => {
  save({ language: byId("language").value });
  translatePage();
  openTab();
};
byId("theme").onclick = () => {
  save({ theme: isDark() ? "light" : "dark" });
  showTheme();
};
addEventListener("hashchange", openTab);
translatePage();
openTab();
