// The screen that a teacher's link opens.

import { Connection } from "../core/connection.js";
import { h } from "../core/dom.js";
import { linkButton } from "../core/parts.js";
import { HAS_SERVER } from "../core/transport.js";
import { word } from "../core/words.js";
import { classes } from "./books.js";
import { loadShelf } from "./shelf.js";
import { askKey, keptOnServer, keyIn, keyPanel, keyQuestion } from "./teachers_key.js";

export const connection = new Connection();
const state = { question: null, fault: "" };

const leave = () => location.replace("#class");

export function open(link) {
  const fields = new URLSearchParams(link);
  const key = keyIn(link);
  // The next person at this computer must not find the key in its address bar.
  history.replaceState(null, "", "#teacher");
  Object.assign(state, { question: null, fault: "" });
  if (!link) return leave();
  if (!HAS_SERVER || Number(fields.get("v")) > 1) state.fault = "keyUnknown";
  else connection.enqueue(() => tryKey(key));
}

async function tryKey(key) {
  await connection.persist(loadShelf);
  const { names, is_own: isOwn } = await askKey(connection, "try", key);
  const adopt = () => askKey(connection, "adopt", key).then(leave);
  if (!names) state.fault = "keyUnknown";
  else if (isOwn || (names.length && !classes().length)) await adopt();
  else
    state.question = { names, no: "cancel", onYes: () => connection.enqueue(adopt), onNo: leave };
}

export const frame = () => ({ python: "none" });

export const view = () => [
  state.question && keyQuestion(state.question),
  state.question &&
    classes().length > 0 && [keyPanel(connection), h("div.panel", keptOnServer(connection))],
  state.fault &&
    h(
      "div.panel",
      h("p.bad", { role: "alert" }, word(state.fault)),
      h("div.actions", linkButton(word("classes"), "#class")),
    ),
];
