// What the browser remembers. Python owns the format of progress: docs/browser.md describes it.

const PROFILES = "make24.profiles";
const DAMAGED = "make24.damaged";
const VERSION = 3;

// Where storage is forbidden or full, the game goes on in memory.
const memory = new Map();
export const isUnsaved = () => memory.size > 0;

// Whether the user has yet to close the banner about something that could not be read.
export const damage = { isNew: false };

function text(key) {
  try {
    return memory.get(key) ?? localStorage.getItem(key);
  } catch {
    return null;
  }
}

export function storedKeys() {
  try {
    return Object.keys(localStorage);
  } catch {
    return [];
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

const isObject = (value) => value?.constructor === Object;

// Each has the `key`, the `date` and the `text` of something that could not be read.
export const damagedCopies = () => [recall(DAMAGED)?.copies ?? []].flat();

// The text stays where it can be recovered, before anything is written in its place.
export function setAside(key) {
  const copies = damagedCopies();
  if (!copies.some((copy) => copy?.key === key && copy.text === text(key))) {
    copies.push({ key, date: new Date().toISOString(), text: text(key) });
    remember(DAMAGED, { version: 1, copies });
  }
  damage.isNew = true;
}

export function profiles() {
  const stored = recall(PROFILES);
  const { names, current } = stored ?? {};
  const isSound =
    Array.isArray(names) && names.length && names.every((name) => typeof name === "string");
  if (isSound)
    return { names, current: Number.isInteger(current) && current in names ? current : 0 };
  if (text(PROFILES) === null) return { names: [""], current: 0 };
  setAside(PROFILES);
  const mended = { names: namesFromKeys(names), current: 0 };
  remember(PROFILES, { version: 1, ...mended });
  return mended;
}

// Each player's progress is still there, so only a name can be lost.
function namesFromKeys(names) {
  const numbers = storedKeys().map((key) => Number(key.match(/^make24\.(\d{1,3})$/)?.[1] ?? 0));
  return Array.from({ length: Math.max(0, ...numbers) + 1 }, (_, number) => {
    const name = Array.isArray(names) && names[number];
    return typeof name === "string" ? name : number ? `#${number + 1}` : "";
  });
}

export function chooseProfile(current) {
  remember(PROFILES, { version: 1, ...profiles(), current });
}

export function addProfile(name, language) {
  const { names } = profiles();
  if (!names.includes(name)) {
    remember(`make24.${names.length}`, { version: VERSION, language });
    names.push(name);
  }
  remember(PROFILES, { version: 1, names, current: names.indexOf(name) });
}

// A tab keeps the profile that it was opened with. The first has the key of a page with no profiles.
const PROFILE = profiles().current;
const KEY = PROFILE ? `make24.${PROFILE}` : "make24";
export const ownKey = (name) => `${KEY}.${name}`;
export const profileName = () => profiles().names[PROFILE];

// A later release's progress is neither read nor overwritten.
const isNewer = () => recall(KEY)?.version > VERSION;
let isInMemory = false;

export function saved() {
  const progress = recall(KEY);
  if (isObject(progress)) return isNewer() ? null : progress;
  if (text(KEY) !== null) {
    setAside(KEY);
    remember(KEY, { version: VERSION });
  }
  return null;
}

function save(progress) {
  isInMemory ||= isNewer();
  if (isInMemory) memory.set(KEY, JSON.stringify(progress));
  else remember(KEY, progress);
}

export const prefer = (changes) => save({ version: VERSION, ...saved(), ...changes });

// If another tab saves in the meantime, the change is made again on top of that.
// Plain HTTP has no Web Locks, so this needs none.
export async function update(change) {
  for (;;) {
    const progress = saved();
    const before = text(KEY);
    const reply = await change(progress);
    if (text(KEY) !== before) continue;
    if (reply.view.is_damaged) setAside(KEY);
    save(reply.saved);
    return reply.view;
  }
}

export const onOtherTab = (listener) =>
  addEventListener("storage", (event) => event.key === KEY && listener());
