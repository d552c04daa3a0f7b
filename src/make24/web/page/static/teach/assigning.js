// Setting a set for a class. Under a server, its link carries the class's inbox.

import { addressOf, share } from "../core/sharing.js";
import { word } from "../core/words.js";
import { nameOf } from "./books.js";
import { shelf } from "./shelf.js";

export const inboxOf = (key) => shelf.inboxes[key] ?? "";

// `rules` stays last, so that a link which was cut short can be told.
export const withInbox = (key, link) =>
  inboxOf(key) ? link.replace("&rules=", `&inbox=${inboxOf(key)}&rules=`) : link;

export function shareLearning(key, link) {
  const own = inboxOf(key) ? link.replace("&class=", `&inbox=${inboxOf(key)}&class=`) : link;
  share(addressOf("task", own), `${nameOf(key)} · ${word("learn")}`);
}

export function shareWithClass(key, link, title) {
  share(addressOf("set", withInbox(key, link)), `${nameOf(key)} · ${title}`);
}
