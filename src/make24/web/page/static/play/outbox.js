// A pupil's hand-ins, which this device sends until they reach the teacher's inbox.

import { redraw } from "../core/dom.js";
import { isOurs, post } from "../core/inbox_client.js";
import { recall, remember, STORED } from "../core/storage.js";
import { HAS_SERVER } from "../core/transport.js";

const { key: OUTBOX, version } = STORED.outbox;
const RESEND_MS = 3000;
const MOST_SENT = 50;

// Each has its `inbox`, its `link` and a `state`: "waiting", "arrived" or "refused".
const outbox = () => (HAS_SERVER ? [recall(OUTBOX)?.handIns ?? []].flat().filter(Boolean) : []);

function keepOutbox(list) {
  const isKept = (each, place) => each.state === "waiting" || place >= list.length - MOST_SENT;
  remember(OUTBOX, { version, handIns: list.filter(isKept) });
}

const DELIVERIES = { arrived: "arrived", waiting: "notArrivedYet" };

export const deliveryWord = (delivery) => DELIVERIES[delivery] ?? "showTeacher";

export const inboxIn = (link) => link.match(/inbox(?:=|%(?:25)*3D)([0-9a-f]+)/i)?.[1] ?? "";

export const deliveryOf = (inbox, link) =>
  outbox().find((each) => each.inbox === inbox && each.link === link)?.state;

export function deliver(inbox, link) {
  if (!HAS_SERVER || !/^[\w-]+$/.test(inbox) || deliveryOf(inbox, link)) return;
  keepOutbox([...outbox(), { inbox, link, state: "waiting" }]);
  sendWaiting();
}

// One try, for a hand-in that is not this device's own.
export async function sendNow(inbox, link) {
  if (!HAS_SERVER || !inbox) return false;
  return Boolean((await post(`/${inbox}`, { link }).catch(() => null))?.ok);
}

let isSending = false;

async function sendWaiting() {
  if (isSending) return;
  isSending = true;
  for (const { inbox, link } of outbox().filter(({ state }) => state === "waiting")) {
    const response = await post(`/${inbox}`, { link }).catch(() => null);
    const isRefused = response?.status < 500 && response.status !== 408 && isOurs(response);
    if (!response?.ok && !isRefused) break;
    const state = response.ok ? "arrived" : "refused";
    const isSame = (each) => each.inbox === inbox && each.link === link;
    keepOutbox(outbox().map((each) => (isSame(each) ? { ...each, state } : each)));
    redraw();
  }
  isSending = false;
}

if (HAS_SERVER) {
  setInterval(sendWaiting, RESEND_MS);
  addEventListener("online", sendWaiting);
}
