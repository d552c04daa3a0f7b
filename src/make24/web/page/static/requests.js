// Asking Python, and saying so when that fails.

import { byId } from "./dom.js";
import { send, UNREACHABLE } from "./transport.js";
import { language, word } from "./words.js";

// Python understood and said no. The message is for the user.
export class Refusal extends Error {}
// The message is the name of a word.
export class Unreachable extends Error {}

let focusBefore = null;

export function showTrouble(text, retry) {
  const hadFocus = byId("trouble").contains(document.activeElement);
  byId("trouble").hidden = !text;
  byId("trouble-text").textContent = text;
  byId("retry").hidden = !retry;
  byId("retry").onclick = retry;
  if (text && !hadFocus) focusBefore = document.activeElement;
  if (!text && hadFocus) (focusBefore?.offsetParent ? focusBefore : document.querySelector("nav a")).focus();
}

export const isCutOff = () => !byId("trouble").hidden && !byId("retry").hidden;

export async function ask(route, body) {
  const { content, refusal } = await send(route, body, language()).catch((error) => {
    throw new Unreachable(error.word ?? UNREACHABLE);
  });
  if (isCutOff()) showTrouble("");
  if (refusal) throw new Refusal(refusal);
  return content;
}

// A refusal goes to `tell`. If Python is out of reach, a button offers `retry`.
export function explainFailure(error, retry, tell = showTrouble) {
  if (error instanceof Refusal) return tell(error.message);
  if (!(error instanceof Unreachable)) reportError(error);
  tell("");
  showTrouble(word(error instanceof Unreachable ? error.message : UNREACHABLE), retry);
}
