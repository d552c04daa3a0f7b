// Asking the browser not to delete what is stored. A page on plain HTTP cannot ask.

import { redraw } from "./dom.js";

let hasAsked = false;
let isGranted = false;

export const isPersistent = () => isGranted;

// Firefox asks the user, so this asks once in a visit, and nothing waits for the answer.
export async function askForPersistence() {
  if (hasAsked) return;
  hasAsked = true;
  isGranted = Boolean(await navigator.storage?.persist?.().catch(() => false));
  redraw();
}
