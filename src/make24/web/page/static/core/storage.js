// Reading and writing what the browser stores. Python owns the format of progress.

import { ITEMS, isKeyOf, itemsOf, playerOfProgress } from "./stored_items.js";

const PROFILES = ITEMS.profiles.key;
const DAMAGED = ITEMS.damaged.key;
const VERSION = ITEMS.progress.version;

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

function storedKeys() {
  try {
    return [...new Set([...Object.keys(localStorage), ...memory.keys()])];
  } catch {
    return [...memory.keys()];
  }
}

// The ids under which an item is stored, such as the numbers of the class books.
export const storedIds = (item) =>
  storedKeys()
    .filter((key) => isKeyOf(item, key))
    .map((key) => key.slice(item.key.length));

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
    remember(DAMAGED, { version: ITEMS.damaged.version, copies });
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

const saveProfiles = (list) => remember(PROFILES, { version: ITEMS.profiles.version, ...list });

// Each player's progress is still there, so only a name can be lost.
function namesFromKeys(names) {
  const numbers = storedKeys().map(playerOfProgress);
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
    remember(itemsOf(names.length).progress.key, { version: VERSION, language });
    saveProfiles({ names: [...names, name] });
  }
  chooseProfile(profiles().names.indexOf(name));
}

export const PROFILE = playerOfTab();
// Each item that is stored, with the keys of this tab's player.
export const STORED = itemsOf(PROFILE);
const KEY = STORED.progress.key;
export const profileName = () => profiles().names[PROFILE] ?? "";

export function renameProfile(name) {
  saveProfiles({ ...profiles(), names: profiles().names.with(PROFILE, name) });
}

// This tab's player, with all her progress. If she was the last, a new one takes her place.
export function removeProfile() {
  const names = profiles().names.with(PROFILE, null);
  const own = Object.values(STORED).filter(({ owner }) => owner === "player");
  for (const key of storedKeys()) if (own.some((item) => isKeyOf(item, key))) forget(key);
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
