// The timer and a half-typed answer. They change too often to go through Python each time.

import { byId } from "./dom.js";
import { recall, remember } from "./storage.js";

const KEY = "make24.desk";

export let desk = {};
let limit = 0;

function show() {
  const seconds = limit ? Math.max(limit - desk.seconds, 0) : desk.seconds;
  byId("time").textContent = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  byId("time").classList.toggle("urgent", limit > 0 && seconds <= 10);
}

export function note(changes) {
  remember(KEY, Object.assign(desk, changes));
  show();
}

// `sent` is the draft that went with the request. Anything typed since then stays.
export function layDesk({ id, turn, seconds, draft, clock }, sent) {
  const kept = recall(KEY);
  if (desk.round !== id) {
    const isCurrent = kept?.round === id && kept.turn === turn && Number.isInteger(kept.seconds);
    desk = isCurrent ? { ...kept, draft: String(kept.draft) } : { round: id, seconds, draft };
  } else if (desk.draft === sent) desk.draft = draft;
  limit = clock;
  byId("answer").value = desk.draft;
  note({ turn });
}

export const isTimeUp = () => limit > 0 && desk.seconds >= limit;
