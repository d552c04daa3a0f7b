// What a tab shows in place of its game, once its player has been removed in another tab.

import { Connection } from "../core/connection.js";
import { h } from "../core/dom.js";
import { button } from "../core/parts.js";
import { word } from "../core/words.js";

export const connection = new Connection();
export const open = () => {};

// The address names where the removed player was, so the page starts again without it.
function restart() {
  history.replaceState(null, "", "#");
  location.reload();
}

export const view = () =>
  h(
    "div.panel.moving",
    h("p", { role: "alert" }, word("playerRemoved")),
    button(word("playAsAnother"), restart, { class: "primary" }),
  );
