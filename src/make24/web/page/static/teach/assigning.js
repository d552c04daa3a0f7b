// Setting a set for a class. Under a server, its link carries the class's inbox.

import { redraw } from "../core/dom.js";
import { addressOf, share } from "../core/sharing.js";
import { nameOf } from "./books.js";
import { inboxFor } from "./inboxes.js";

export async function shareWithClass(key, link, title) {
  const inbox = await inboxFor(key);
  // `rules` stays last, so that a link which was cut short can be told.
  const whole = inbox ? link.replace("&rules=", `&inbox=${inbox}&rules=`) : link;
  share(addressOf("set", whole), `${nameOf(key)} · ${title}`);
  redraw();
}
