// The server's own routes for a teacher, which know her by a cookie that scripts cannot read.

import { Refusal, Unreachable } from "../core/connection.js";
import { language } from "../core/words.js";

const PATIENCE_MS = 120000;

export async function askServer(route, body = {}) {
  const response = await fetch(`api/page/${route}?lang=${language()}`, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
    signal: AbortSignal.timeout(PATIENCE_MS),
  }).catch(() => null);
  // A proxy answers for a server that is down, but not in JSON.
  const reply = await response?.json().catch(() => null);
  if (!reply) throw new Unreachable("offline");
  if (!response.ok) throw new Refusal(reply.message);
  return reply;
}
