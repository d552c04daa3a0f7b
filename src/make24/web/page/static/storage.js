// What the browser remembers. Python owns the format: docs/browser.md describes it.

const KEY = "make24";
const VERSION = 2;

// Where storage is forbidden or full, the game goes on in memory.
const memory = new Map();

function text(key) {
  try {
    return memory.get(key) ?? localStorage.getItem(key);
  } catch {
    return null;
  }
}

export function recall(key) {
  try {
    return JSON.parse(text(key));
  } catch {
    return text(key);
  }
}

export function remember(key, value) {
  try {
    localStorage.setItem(key, JSON.stringify(value));
    memory.delete(key);
  } catch {
    memory.set(key, JSON.stringify(value));
  }
}

// A later release's progress is neither read nor overwritten.
const isNewer = () => recall(KEY)?.version > VERSION;
export const saved = () => (isNewer() ? null : recall(KEY));

function save(progress) {
  if (isNewer() || memory.has(KEY)) memory.set(KEY, JSON.stringify(progress));
  else remember(KEY, progress);
}

export const prefer = (changes) => save({ version: VERSION, ...(saved() instanceof Object && saved()), ...changes });

// If another tab saves in the meantime, the change is made again on top of that.
// Plain HTTP has no Web Locks, so this needs none.
export async function update(change) {
  for (;;) {
    const before = text(KEY);
    const reply = await change(saved());
    if (text(KEY) !== before) continue;
    save(reply.saved);
    return reply;
  }
}

export const onOtherTab = (listener) => addEventListener("storage", (event) => event.key === KEY && listener());
