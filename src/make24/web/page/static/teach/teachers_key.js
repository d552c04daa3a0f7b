// Under a server: the link that holds a teacher's key, and what she can do with it.

import { request } from "../core/connection.js";
import { h, redraw } from "../core/dom.js";
import { save } from "../core/files.js";
import { form, labelled, textBox } from "../core/forms.js";
import { button } from "../core/parts.js";
import { addressOf, isLoopback, qrCode } from "../core/sharing.js";
import { config, word } from "../core/words.js";
import { backup, backupName } from "./backup.js";
import { classes, news, unsentTicks } from "./books.js";
import { note, notes } from "./notes.js";
import { askServer } from "./server.js";
import { shelf } from "./shelf.js";

// The `link` that is shown, with its QR `code`.
let shown = null;

export const askKey = (connection, verb, key) =>
  connection.persist(() => askServer("key", { do: verb, key }));

export const watchFirstClass = () => news.addEventListener("first", () => note({ isKeyNew: true }));

export function hideKey() {
  shown = null;
}

export const showKey = (connection, verb = "show") =>
  connection.enqueue(async () => {
    await askKey(connection, verb);
    // A new key shuts out the old one when it is first used, which is now.
    const { key } = await askKey(connection, "show");
    const own = key && { link: addressOf("teacher", `v=1&key=${key}`) };
    shown = own;
    redraw();
    if (own) Object.assign(own, await request("qr", { link: own.link }).catch(() => ({})));
  }, `${verb} key`);

// Only for a class that she has just typed in. At any other time, the projector may be on.
export function showNewKey(connection) {
  if (notes().isKeyNew && classes().length && !shown) showKey(connection);
}

export const saveBackup = (connection) =>
  connection.enqueue(async () => {
    const { key } = await askKey(connection, "show");
    save(await connection.persist(() => backup(key)), backupName());
  }, "backup");

export function keyPanel(connection) {
  if (shelf.is_shut_out) return h("p.panel.asking#shut-out", { role: "alert" }, word("shutOut"));
  if (!shown)
    return (
      notes().isKeyNew &&
      shelf.classes.length > 0 &&
      h(
        "p.panel.asking.line#new-key",
        h("span", word("linkIsNew")),
        button(word("showLink"), () => showKey(connection)),
      )
    );
  const done = () => {
    note({ isKeyNew: false });
    hideKey();
  };
  const replace = () => confirm(word("reallyReplaceKey")) && showKey(connection, "replace");
  const input = { value: shown.link, readonly: true, "aria-label": word("yourLink") };
  return h(
    "div.panel.asking#teacher-key",
    h(
      "div.stack",
      h("h2", word("keepLink")),
      h("p", word("aboutKey")),
      h("input#teacher-link", { ...input, onfocus: ({ target }) => target.select() }),
      isLoopback() && !config.address && h("p", word("onlyHere")),
      h(
        "div.actions",
        button(word("keptLink"), done, { class: "primary" }),
        button(word("saveBackup"), () => saveBackup(connection), { class: "once" }),
        !notes().isKeyNew && button(word("replaceKey"), replace),
      ),
    ),
    qrCode(shown.code),
  );
}

export function keptOnServer(connection) {
  const isBehind = unsentTicks.size > 0;
  const forget = () =>
    confirm(word("reallyCloseHere")) &&
    connection.enqueue(async () => {
      await askKey(connection, "forget");
      location.reload(); // every screen may still hold names and marks
    });
  return [
    h("p#last-copy", { class: isBehind && "bad" }, word(isBehind ? "ticksUnsent" : "keptOnServer")),
    h(
      "div.actions",
      button(word("yourLink"), () => showKey(connection), { id: "show-key" }),
      button(word("saveBackup"), () => saveBackup(connection), { id: "backup", class: "once" }),
      button(word("closeHere"), forget, { disabled: isBehind }),
      h("p.note", word("backupHasKey")),
    ),
  ];
}

const pasted = { link: "" };

export const keyIn = (link) => link.match(/key(?:=|%3D)([0-9a-f]+)/i)?.[1] ?? "";

// A link that is pasted here stays out of the browser's history.
export function linkForm(connection, refresh) {
  const open = () =>
    connection.enqueue(async () => {
      const { names } = await askKey(connection, "adopt", keyIn(pasted.link));
      pasted.link = "";
      connection.notice = names ? "" : word("keyUnknown");
      refresh();
    });
  const box = textBox(pasted, "link", { type: "password", required: true });
  return form(
    ".fields#link-form",
    open,
    {},
    labelled(word("haveClasses"), box),
    h("button", word("openLink")),
  );
}

export const deadKeyQuestion = ({ onYes, onNo }) =>
  h(
    "div.panel.asking#dead-key",
    h("p", word("deadKey")),
    h("div.actions", button(word("cancel"), onNo), button(word("onlyClasses"), onYes)),
  );

// What to ask before another key is adopted. `onYes` and `onNo` are called with the answer.
export const keyQuestion = ({ names, onYes, onNo, no }) =>
  h(
    "div.panel.asking#adopt-key",
    h("h2", word("useThatKey")),
    h("p", word("keyOpens", { names: names.map((name) => name || word("myClass")).join(" · ") })),
    classes().length > 0 &&
      h(
        "p.bad",
        word("otherKeyHere", {
          names: classes()
            .map(([, name]) => name)
            .join(" · "),
        }),
      ),
    h(
      "div.actions",
      button(word("useKey"), onYes, { class: "primary once" }),
      button(word(no), onNo, { class: "once" }),
    ),
  );
