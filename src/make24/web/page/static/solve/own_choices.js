// The target and the rules that the player chose herself, which outlast a link and a reload.

import { recall, remember, STORED } from "../core/storage.js";

const { key, version } = STORED.solveChoices;

// The form's `values` as she left them, and the `link` that their result put in the address bar.
export function ownChoices() {
  const stored = recall(key);
  const entries = stored?.version === version ? Object.entries(stored.values ?? {}) : [];
  const sound = entries.filter(([, value]) => ["string", "boolean"].includes(typeof value));
  const values = Object.fromEntries(sound);
  return { values: { ...values, numbers: String(values.numbers ?? "") }, link: stored?.link };
}

export const keepChoices = (values, link = "") => remember(key, { version, values, link });
