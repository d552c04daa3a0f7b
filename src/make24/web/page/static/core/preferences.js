// The settings that belong to a player and not to a game: language, colours, sounds and profile.

import { h } from "./dom.js";
import { save } from "./files.js";
import { choices, form, labelled, list, textBox, tick } from "./forms.js";
import { button, dialog } from "./parts.js";
import {
  addProfile,
  chooseProfile,
  damagedCopies,
  PROFILE,
  prefer,
  profileName,
  profiles,
  recall,
  remember,
  removeProfile,
  renameProfile,
  STORED,
  saved,
} from "./storage.js";
import { chooseLanguage, config, language, word } from "./words.js";

const TYPING = STORED.typing.key;
const LONGEST_NAME = 20;

export const box = { isOpen: false, name: "", isRefused: false };

export function openSettings() {
  Object.assign(box, { isOpen: true, isRefused: false });
}

export const wantsTyping = () => recall(TYPING) === true;

export function showTheme() {
  document.documentElement.dataset.theme = saved()?.theme ?? "";
  document.documentElement.dataset.table = saved()?.table ?? "";
}

function switchTheme() {
  const theme = saved()?.theme;
  const isDark = theme ? theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  prefer({ theme: isDark ? "light" : "dark" });
  showTheme();
}

// The address names where the player before was, so the page starts again without it.
// A new player begins with the first lesson, unless she has come for a set or a race.
function restartIf(hasChanged, isNew) {
  box.isRefused = !hasChanged;
  if (!hasChanged) return;
  const own = location.hash.match(/^#(play|learn)\b/)?.[0];
  const screen = isNew && /^#(today|parent|games)\b/.test(location.hash) ? "#learn" : own;
  if (screen) history.replaceState(null, "", screen);
  location.reload();
}

function rename() {
  const name = prompt(word("yourName"), profileName())?.trim().slice(0, LONGEST_NAME);
  if (!name || name === profileName()) return;
  if (profiles().names.includes(name)) alert(word("nameTaken"));
  else renameProfile(name);
}

function remove() {
  if (!confirm(word("reallyRemovePlayer", { name: profileName() || word("firstProfile") }))) return;
  restartIf(removeProfile());
}

function players() {
  const options = profiles().names.flatMap((name, number) =>
    name === null ? [] : [[number, name || word("firstProfile")]],
  );
  const oninput = ({ target }) => {
    restartIf(chooseProfile(Number(target.value)));
    if (box.isRefused) target.value = PROFILE;
  };
  const add = () => {
    if (box.name.trim()) restartIf(addProfile(box.name.trim(), language()), true);
  };
  return form(
    ".fields#profiles",
    add,
    {},
    labelled(word("profile"), list({ profile: String(PROFILE) }, "profile", options, { oninput })),
    h("div.actions", button(word("rename"), rename), button(word("remove"), remove)),
    labelled(word("newProfile"), textBox(box, "name", { maxlength: LONGEST_NAME, required: true })),
    h("button", word("addProfile")),
  );
}

function goTo(address) {
  box.isOpen = false;
  location.hash = address;
}

function saveDamaged() {
  save(new Blob([JSON.stringify(damagedCopies(), null, 2)]), "make24-unreadable.json");
}

// A screen may have `gameSettings` of its own, and is told when the language has changed.
export function settingsBox(gameSettings, translate) {
  const switchLanguage = ({ target }) => {
    prefer({ language: target.value });
    chooseLanguage();
    translate();
  };
  const values = { language: language(), sounds: !saved()?.muted, typing: wantsTyping() };
  const languages = Object.entries(config.languages);
  return dialog(
    "settings-box",
    box,
    word("settings"),
    gameSettings,
    h(
      "div.fields",
      labelled(
        word("language"),
        list(values, "language", languages, { id: "language", oninput: switchLanguage }),
      ),
      labelled(
        word("doTheSums"),
        list({ sums: saved()?.sums ?? "" }, "sums", choices("sums"), {
          id: "sums",
          oninput: ({ target }) => prefer({ sums: target.value }),
        }),
      ),
      button(word("theme"), switchTheme, { id: "theme" }),
      tick(values, "sounds", word("sounds"), {
        id: "sounds",
        oninput: ({ target }) => prefer({ muted: !target.checked }),
      }),
      tick(values, "typing", word("typingBox"), {
        id: "typing",
        oninput: ({ target }) => remember(TYPING, target.checked),
      }),
    ),
    players(),
    box.isRefused && h("p.problem", { role: "alert" }, word("cannotChangePlayer")),
    h(
      "div.actions",
      button(word("useElsewhere"), () => goTo("#move"), { id: "use-elsewhere" }),
      button(word("bringPlayer"), () => goTo("#bring")),
    ),
    damagedCopies().length > 0 && button(word("saveDamaged"), saveDamaged, { id: "save-damaged" }),
  );
}
