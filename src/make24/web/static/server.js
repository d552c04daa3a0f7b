// Talking to the server, and saying so when it is gone.

import { byId } from "./dom.js";
import { language, word } from "./words.js";

const PATIENCE_MS = 12000;

// The server understood and said no. The message is for the user.
export class Refusal extends Error {}

export function showTrouble(text, retry) {
  byId("trouble").hidden = !text;
  byId("trouble-text").textContent = text;
  byId("retry").hidden = !retry;
  byId("retry").onclick = retry;
}

// Gives JSON or a file; or null if the server is gone, in which case a button offers `retry`.
export async function ask(route, body, retry) {
  let response, content;
  try {
    response = await fetch(`api/page/${route}?lang=${language()}`, {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify(body),
      signal: AbortSignal.timeout(PATIENCE_MS),
    });
    const isFile = response.ok && !response.headers.get("Content-Type").includes("json");
    content = await (isFile ? response.blob() : response.json());
  } catch {
    showTrouble(word("offline"), retry);
    return null;
  }
  showTrouble("");
  if (!response.ok) throw new Refusal(content.message);
  return content;
}
