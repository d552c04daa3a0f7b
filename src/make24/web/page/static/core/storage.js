// What the browser remembers. Python owns the format of progress: docs/browser.md describes it.

const PROFILES = "make24.profiles";
const DAMAGED = "make24.damaged";
const VERSION = 4;
// The last part of each key that belongs to one player.
const OWN = /^(desk|clock|peeks|sets|screen|lesson|set\..*|race\..*)$/;

// Where storage is forbidden or full, the game goes on in memory.
const memory = new Map();
// The page is about to reload, and a timer must not bring back a player who was removed.
let isRemoved = false;
export const isUnsaved = () => memory.size > 0;

// Whether the user has yet to close the banner about something that could not be read.
export const damage = { isNew: false };

export function text(key) {
  try {
    return memory.get(key) ?? localStorage.getItem(key);
  } catch {
    return null;
  }
}

export function storedKeys() {
  try {
    return [...new Set([...Object.keys(localStorage), ...memory.keys()])];
  } catch {
    return [...memory.keys()];
  }
}

export function recall(key) {
  try {
    return JSON.parse(text(key));
  } catch {
    return text(key);
  }
}

// False if the value is only in memory.
export function remember(key, value) {
  if (isRemoved) return false;
  try {
    localStorage.setItem(key, JSON.stringify(value));
    memory.delete(key);
  } catch {
    memory.set(key, JSON.stringify(value));
  }
  return !memory.has(key);
}

export const isInStorage = (key) => !memory.has(key);

export function forget(key) {
  memory.delete(key);
  try {
    localStorage.removeItem(key);
  } catch {
    // Storage is forbidden, so it was never there.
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

// A removed player's name is null, so that the others keep their numbers and their keys.
export function profiles() {
  const { names, current } = recall(PROFILES) ?? {};
  const isName = (name) => typeof name === "string";
  if (
    Array.isArray(names) &&
    names.some(isName) &&
    names.every((name) => name === null || isName(name))
  ) {
    return {
      names,
      current:
        Number.isInteger(current) && isName(names[current]) ? current : names.findIndex(isName),
    };
  }
  if (text(PROFILES) === null) return { names: [""], current: 0 };
  setAside(PROFILES);
  const mended = { names: namesFromKeys(names), current: 0 };
  saveProfiles(mended);
  return mended;
}

const saveProfiles = (list) => remember(PROFILES, { version: 2, ...list });

// The first player has the key of a page with no profiles.
const keyOf = (number) => (number ? `make24.${number}` : "make24");

// Each player's progress is still there, so only a name can be lost.
function namesFromKeys(names) {
  const numbers = storedKeys().map((key) => Number(key.match(/^make24\.(\d{1,3})$/)?.[1] ?? 0));
  return Array.from({ length: Math.max(0, ...numbers) + 1 }, (_, number) => {
    const name = Array.isArray(names) && names[number];
    if (typeof name === "string") return name;
    if (!number) return "";
    return numbers.includes(number) ? `#${number + 1}` : null;
  });
}

// A tab keeps its player through a reload, whoever is chosen in another tab.
function playerOfTab(chosen) {
  const { names, current } = profiles();
  try {
    const kept = chosen ?? sessionStorage.getItem(PROFILES);
    const number = kept !== null && typeof names[kept] === "string" ? Number(kept) : current;
    sessionStorage.setItem(PROFILES, number);
    return number;
  } catch {
    return current;
  }
}

export function chooseProfile(current) {
  saveProfiles({ ...profiles(), current });
  playerOfTab(current);
}

export function addProfile(name, language) {
  const { names } = profiles();
  if (!names.includes(name)) {
    remember(keyOf(names.length), { version: VERSION, language });
    saveProfiles({ names: [...names, name] });
  }
  chooseProfile(profiles().names.indexOf(name));
}

export const PROFILE = playerOfTab();
const KEY = keyOf(PROFILE);
export const ownKey = (name) => `${KEY}.${name}`;
export const profileName = () => profiles().names[PROFILE] ?? "";

export function renameProfile(name) {
  saveProfiles({ ...profiles(), names: profiles().names.with(PROFILE, name) });
}

// This tab's player, with all her progress. If she was the last, a new one takes her place.
export function removeProfile() {
  const names = profiles().names.with(PROFILE, null);
  const isOwn = (key) =>
    key === KEY || (key.startsWith(ownKey("")) && OWN.test(key.slice(KEY.length + 1)));
  for (const key of storedKeys().filter(isOwn)) localStorage.removeItem(key);
  saveProfiles({ names: names.some((name) => name !== null) ? names : [...names, ""] });
  isRemoved = true;
}

export function isNewcomer() {
  const progress = recall(KEY);
  if (text(KEY) === null) return true;
  return progress?.version === VERSION && !progress.is_introduced && !progress.rounds?.length;
}

// A later release's progress is neither read nor overwritten.
const isNewer = () => recall(KEY)?.version > VERSION;
let isInMemory = false;

export function saved() {
  const progress = recall(KEY);
  if (isObject(progress)) return isNewer() ? null : progress;
  if (text(KEY) !== null) {
    setAside(KEY);
    remember(KEY, { version: VERSION, is_introduced: true });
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
