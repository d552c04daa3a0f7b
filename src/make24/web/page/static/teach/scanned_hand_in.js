// The tab that a phone's camera opens for a hand-in. It stores the link, and starts no Python.

import { Connection } from "../core/connection.js";
import { h } from "../core/dom.js";
import { keepHandIns } from "../core/hand_ins.js";
import { linkButton } from "../core/parts.js";
import { word } from "../core/words.js";

export const connection = new Connection();
const state = { handIn: null, isStored: false };

export function open(_link, _name, handIn) {
  Object.assign(state, { handIn, isStored: keepHandIns([handIn.link]) });
}

export const frame = () => ({ python: "none" });

export function view() {
  const { handIn, isStored } = state;
  return h(
    "div.panel.sheet#kept",
    h("h2", { role: "status" }, isStored ? `✓ ${word("keptHandIn", handIn)}` : handIn.name),
    handIn.title && h("p", handIn.title),
    h("p", { class: !isStored && "bad" }, word(isStored ? "scanNext" : "notKept")),
    h("div.actions", linkButton(word("openInMark"), "#mark?kept", { class: "primary" })),
  );
}
