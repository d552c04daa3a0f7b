// What the browser remembers. Python owns the format: docs/browser.md describes it.

const PROFILES = "make24.profiles";
const VERSION = 3;

// Where storage is forbidden or full, the game goes on in memory.
const memory = new Map();
let tellUnsaved = () => {};
export const onUnsaved = (listener) => (tellUnsaved = listener);

export function profiles() {
  const { names, current } = recall(PROFILES) ?? {};
  const known = Array.isArray(names) && names.length ? names.map(String) : [""];
  return { names: known, current: Number.isInteger(current) && current in known ? current : 0 };
}

export const chooseProfile = (current) => remember(PROFILES, { version: 1, ...profiles(), current });

export function addProfile(name, language) {
  const { names } = profiles();
  if (!names.includes(name)) remember(`make24.${names.push(name) - 1}`, { version: VERSION, language });
  remember(PROFILES, { version: 1, names, current: names.indexOf(name) });
}

// A tab keeps the profile that it was opened with. The first has the key of a page with no profiles.
const PROFILE = profiles().current;
const KEY = PROFILE ? `make24.${PROFILE}` : "make24";
export const ownKey = (name) => `${KEY}.${name}`;
export const profileName = () => profiles().names[PROFILE];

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
  tellUnsaved(memory.size > 0);
}

// A later release's progress is neither read nor overwritten.
const isNewer = () => recall(KEY)?.version > VERSION;
export const saved = () => (isNewer() ? null : recall(KEY));

let isInMemory = false;

function save(progress) {
  isInMemory ||= isNewer();
  if (!isInMemory) return remember(KEY, progress);
  memory.set(KEY, JSON.stringify(progress));
  tellUnsaved(true);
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
