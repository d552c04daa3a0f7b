// What the browser remembers. docs/browser.md describes the format.

const KEY = "make24";
const VERSION = 1;

function stored() {
  try {
    return JSON.parse(localStorage.getItem(KEY)) ?? {};
  } catch {
    return {};
  }
}

const found = stored();
// A later release's progress is neither read nor overwritten.
const isNewer = found.version > VERSION;

export const progress = {
  version: VERSION,
  language: "",
  theme: "",
  rules: "classic",
  level: "",
  score: {},
  round: null,
  seconds: 0,
  draft: "",
  ...(found.version === VERSION ? found : {}),
};

export function save(changes) {
  Object.assign(progress, changes);
  try {
    if (!isNewer) localStorage.setItem(KEY, JSON.stringify(progress));
  } catch {
    // Where storage is forbidden or full, the game goes on without it.
  }
}
