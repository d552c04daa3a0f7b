// Setting a set for the class that is open. Under a server, its link carries the class's inbox.

import { redraw } from "../core/dom.js";
import { addressOf, share } from "../core/sharing.js";
import { currentId } from "./books.js";
import { inboxFor } from "./inboxes.js";

export async function shareWithClass(link, title) {
  const inbox = await inboxFor(currentId());
  // `rules` stays last, so that a link which was cut short can be told.
  share(addressOf("set", inbox ? link.replace("&rules=", `&inbox=${inbox}&rules=`) : link), title);
  redraw();
}
