// The settings that belong to a player and not to a game: language, colours, sounds and profile.

import { byId, element } from "./dom.js";
import {
  addProfile,
  chooseProfile,
  onUnsaved,
  prefer,
  profiles,
  recall,
  remember,
  saved,
} from "./storage.js";
import { language, translatePage, word } from "./words.js";

const TYPING = "make24.typing";

const theme = () => saved()?.theme;
const systemIsDark = () => matchMedia("(prefers-color-scheme: dark)").matches;

export function showTheme() {
  document.documentElement.dataset.theme = theme() ?? "";
}

function draw() {
  const { names, current } = profiles();
  const options = names.map((name, value) =>
    element("option", { value }, name || word("firstProfile")),
  );
  byId("profiles").elements.profile.replaceChildren(...options);
  byId("profiles").elements.profile.value = current;
  byId("language").value = language();
  byId("sounds").checked = !saved()?.muted;
  byId("typing").checked = recall(TYPING) === true;
  document.body.classList.toggle("typing", byId("typing").checked);
  showTheme();
}

export function setUp(openScreen) {
  byId("open-settings").onclick = () => byId("settings-box").showModal();
  byId("language").onchange = () => {
    prefer({ language: byId("language").value });
    translatePage();
    draw();
    openScreen();
  };
  byId("theme").onclick = () => {
    const isDark = theme() ? theme() === "dark" : systemIsDark();
    prefer({ theme: isDark ? "light" : "dark" });
    draw();
  };
  byId("sounds").onchange = () => prefer({ muted: !byId("sounds").checked });
  byId("typing").onchange = () => {
    remember(TYPING, byId("typing").checked);
    draw();
  };
  const { profile, name } = byId("profiles").elements;
  // The address names a round of the player before, so the page starts again without it.
  const restart = () => {
    if (location.hash.startsWith("#play")) history.replaceState(null, "", "#play");
    location.reload();
  };
  profile.onchange = () => {
    chooseProfile(Number(profile.value));
    restart();
  };
  byId("profiles").onsubmit = (event) => {
    event.preventDefault();
    if (!name.value.trim()) return;
    addProfile(name.value.trim(), language());
    restart();
  };
  onUnsaved((isUnsaved) => {
    byId("unsaved").hidden = !isUnsaved;
  });
  draw();
}
