// Moving a player. `#move` shows her link and her file, `#bring` takes another's, and `#player?…`
// is that link.

import { Connection, Refusal } from "../core/connection.js";
import { h } from "../core/dom.js";
import { save } from "../core/files.js";
import { fold, form, labelled, textArea } from "../core/forms.js";
import { button, today } from "../core/parts.js";
import { askForPersistence } from "../core/persistence.js";
import { showTheme } from "../core/preferences.js";
import { addressOf, isLoopback, qrCode } from "../core/sharing.js";
import {
  itemsOfPlayer,
  onOtherTab,
  PROFILE,
  profileName,
  profiles,
  recall,
  remember,
  STORED,
  storePlayer,
} from "../core/storage.js";
import { chooseLanguage, config, word } from "../core/words.js";

export const connection = new Connection();

// `own` is the link and file of this tab's player. `arrival` is the one in the `text` of another's.
let state = {};

function giveId() {
  if (recall(STORED.ids.key)?.[0]) return;
  const bytes = [...crypto.getRandomValues(new Uint8Array(6))];
  remember(STORED.ids.key, [bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("")]);
}

function pack() {
  const asked = state;
  connection.enqueue(async () => {
    giveId();
    const player = { name: profileName(), items: itemsOfPlayer(PROFILE) };
    const { link, file } = await connection.ask("pack_player", player);
    const address = addressOf("player", link);
    const { code } = await connection.ask("qr", { link: address });
    asked.own = { address, file, code };
  });
}

// Only the player of that `number` is merged with, so only she needs all her items.
function playersHere(number) {
  return profiles().names.map((name, each) => {
    if (name === null) return null;
    const items = itemsOfPlayer(each);
    return { name, items: each === number ? items : { progress: items.progress, ids: items.ids } };
  });
}

function preview(read) {
  const asked = state;
  connection.enqueue(async () => {
    Object.assign(asked, { arrival: null, problem: "" });
    try {
      asked.text = await read();
      const body = { text: asked.text, players: playersHere(), today: today() };
      asked.arrival = await connection.ask("preview_player", body);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      asked.problem = error.message;
    }
  });
}

function readFile(file) {
  if (file.size > config.megabytes * 2 ** 20) throw new Refusal(word("tooLarge"));
  return file.text().catch(() => Promise.reject(new Refusal(word("unreadableFile"))));
}

// If another tab saves in the meantime, the merge is made again on top of that.
async function merged(text, number) {
  const snapshot = () => JSON.stringify([profiles().names, playersHere()[number]]);
  for (;;) {
    const before = snapshot();
    const body = { text, number, players: playersHere(number), today: today() };
    const reply = await connection.ask("merge_player", body);
    if (snapshot() === before) return reply;
  }
}

function add(number) {
  const { text } = state;
  connection.enqueue(async () => {
    if (!storePlayer(number, await merged(text, number))) throw new Refusal(word("playerNotAdded"));
    if (number === PROFILE) {
      askForPersistence();
      chooseLanguage();
      showTheme();
      location.replace("#learn");
    } else {
      history.replaceState(null, "", "#learn");
      location.reload();
    }
  }, "add");
}

export function open(link, name) {
  state = { isOwn: name === "move", pasted: "", folds: {} };
  if (state.isOwn) pack();
  else if (name === "player") preview(() => link);
}

export function translate() {
  const { text } = state;
  if (text !== undefined) preview(() => text);
}

// The link and the file must hold what she has just played in another tab.
onOtherTab(() => connection.isShown && state.isOwn && pack());

function ownPanel({ address, file, code }) {
  const name = profileName();
  const fileName = `${["make24-player", name, today()].filter(Boolean).join("-")}.json`;
  const copy = () => {
    const box = document.getElementById("player-link");
    box.select();
    // The clipboard is closed to pages on plain HTTP, where the older way still works.
    state.isCopied = document.execCommand("copy");
  };
  return h(
    "div.panel.moving#own-player",
    h("h2", word("useElsewhere")),
    h("p", word("aboutPlayerLink", { name: name || word("firstProfile") })),
    qrCode(code),
    isLoopback() && !config.address && h("p.note", word("onlyHere")),
    labelled(word("playerLink"), h("input#player-link", { value: address, readonly: true })),
    h(
      "div.actions",
      button(word(state.isCopied ? "copied" : "copyLink"), copy, { class: "primary" }),
      button(word("savePlayerFile"), () => save(new Blob([file]), fileName)),
    ),
    h("p.note", word("aboutPlayerFile")),
  );
}

function openingPanel() {
  const onchange = ({ target }) => {
    const [file] = target.files;
    if (file) preview(() => readFile(file));
    target.value = "";
  };
  return form(
    ".panel.moving#open-player",
    () => preview(() => state.pasted),
    {},
    h("h2", word("bringPlayer")),
    state.problem && h("p.problem", { role: "alert", mounted: scrollTo }, state.problem),
    labelled(word("pastePlayerLink"), textArea(state, "pasted", { rows: 2, required: true })),
    h("button.once", word("openPlayerLink")),
    labelled(word("openPlayerFile"), h("input", { type: "file", name: "player", onchange })),
  );
}

const scrollTo = (node) => node.scrollIntoView({ block: "center" });

function arrivalPanel({ name, summary, question, choices, other_choices: others }) {
  const choice = ({ number, label, summary: here }, isOnly, isSure = () => true) =>
    h(
      "div.choice",
      { key: String(number) },
      button(label, () => isSure() && add(number), { class: isOnly && "primary" }),
      here && h("p.note", word("onThisDevice", { summary: here })),
    );
  return h(
    "div.panel.moving#arrival",
    { mounted: scrollTo },
    h("h2", name),
    h("p", summary),
    question && h("p", h("b", question)),
    choices.map((each) => choice(each, choices.length === 1)),
    others.length > 0 &&
      fold(
        state.folds,
        "others",
        word("underAnotherName"),
        others.map((each) => choice(each, false, () => confirm(word("reallyMerge", { name })))),
      ),
    button(word("cancel"), () => {
      state.arrival = null;
      if (!state.isOwn) location.replace("#");
    }),
  );
}

export function view() {
  if (state.arrival) return arrivalPanel(state.arrival);
  if (state.isOwn) return [state.own && ownPanel(state.own), openingPanel()];
  return connection.hasJobs ? h("p.note", word("pathLoading")) : openingPanel();
}
