// Reading and writing what the browser stores. Python owns the format of progress.

import { ITEMS, isKeyOf, itemsOf, playerOfProgress } from "./stored_items.js";

const PROFILES = ITEMS.profiles.key;
const DAMAGED = ITEMS.damaged.key;
const VERSION = ITEMS.progress.version;
const FIRST_WITH_LESSONS = 4; // whoever has progress of an earlier version has played

// The items of one player, each with its name.
const playerItems = (number) =>
  Object.entries(itemsOf(number)).filter(([, { owner }]) => owner === "player");
// Those of this tab's player, once it is known who she is.
let ownItems = [];
const isOwnKey = (key) => ownItems.some(([, item]) => isKeyOf(item, key));

// What could not be stored, because storage is forbidden or full. The game goes on from here.
const memory = new Map();
// The keys whose stored text must stay: for good, or until its copy is stored.
const locked = new Set();
const uncopied = new Set();
export const isUnsaved = () => memory.size > 0;

// Whether the user has yet to close the banner about something that could not be read.
export const damage = { isNew: false };

function storedText(key) {
  try {
    return localStorage.getItem(key);
  } catch {
    return null;
  }
}

export const text = (key) => memory.get(key) ?? storedText(key);

// Undefined if it is not JSON.
function parse(json) {
  try {
    return JSON.parse(json);
  } catch {
    return undefined;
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
  const value = parse(text(key));
  return value === undefined ? text(key) : value;
}

// Null removes the key. False if storage refuses.
function write(key, json) {
  try {
    if (json === null) localStorage.removeItem(key);
    else localStorage.setItem(key, json);
    return true;
  } catch {
    return false;
  }
}

function mayOverwrite(key) {
  if (key === DAMAGED) return true;
  const stored = storedText(key);
  if (!uncopied.has(key) && parse(stored) === undefined) setAside(key, stored);
  if (uncopied.has(key) && storeFromMemory(DAMAGED)) uncopied.clear();
  return !locked.has(key) && !uncopied.has(key);
}

function storeFromMemory(key) {
  if (memory.has(key) && mayOverwrite(key) && write(key, memory.get(key))) memory.delete(key);
  return !memory.has(key);
}

// Tries again to store what is in memory. True if a reload would then lose nothing.
export const storeUnsaved = () => [...memory.keys()].map(storeFromMemory).every(Boolean);

// False if the value is only in memory.
export function remember(key, value) {
  // A timer or a late reply must not bring back a player who was removed.
  if (isOwnKey(key) && isRemoved()) return false;
  mayOverwrite(key); // which copies a damaged text before memory hides it
  memory.set(key, JSON.stringify(value ?? null));
  return storeFromMemory(key);
}

// Stores all of these values or none, and keeps none in memory. False if none.
function storeAll(values) {
  const before = Object.keys(values).map((key) => [key, storedText(key)]);
  const store = ([key, value]) => mayOverwrite(key) && write(key, JSON.stringify(value));
  if (Object.entries(values).every(store)) return true;
  for (const [key, json] of before.reverse()) write(key, json);
  return false;
}

export const isInStorage = (key) => !memory.has(key);

export function forget(key) {
  if (mayOverwrite(key)) write(key, null);
  memory.delete(key);
}

const isObject = (value) => value?.constructor === Object;

// Each has the `key`, the `date` and the `text` of something that could not be read.
export function damagedCopies() {
  const copies = recall(DAMAGED)?.copies;
  if (Array.isArray(copies)) return copies;
  return text(DAMAGED) === null ? [] : [{ key: DAMAGED, date: "", text: text(DAMAGED) }];
}

// Copies the text to where it can be recovered. Until that copy is stored, the text stays too.
export function setAside(key, damaged = text(key)) {
  const copies = damagedCopies();
  if (!copies.some((copy) => copy?.key === key && copy.text === damaged)) {
    copies.push({ key, date: new Date().toISOString(), text: damaged });
    memory.set(DAMAGED, JSON.stringify({ version: ITEMS.damaged.version, copies }));
  }
  if (!storeFromMemory(DAMAGED)) uncopied.add(key);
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
  const mended = { names: namesFromKeys(names), current: 0 };
  if (text(PROFILES) === null) return mended;
  setAside(PROFILES);
  saveProfiles(mended);
  return mended;
}

const storedProfiles = (list) => ({ version: ITEMS.profiles.version, ...list });
const saveProfiles = (list) => remember(PROFILES, storedProfiles(list));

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

// The page reloads to change its player. So this changes nothing and gives false if that would lose
// what is in memory, or if the `values` and the list of `names` cannot be stored.
function changePlayer(current, names, values = {}) {
  if (!storeUnsaved()) return false;
  if (!storeAll({ ...values, [PROFILES]: storedProfiles({ names, current }) })) return false;
  playerOfTab(current);
  return true;
}

export const chooseProfile = (number) => changePlayer(number, profiles().names);

export function addProfile(name, language) {
  const { names } = profiles();
  if (names.includes(name)) return chooseProfile(names.indexOf(name));
  return storePlayer(null, { name, items: { progress: { version: VERSION, language } } });
}

export const PROFILE = playerOfTab();
ownItems = playerItems(PROFILE);
// Each item that is stored, with the keys of this tab's player.
export const STORED = itemsOf(PROFILE);
const KEY = STORED.progress.key;
export const profileName = () => profiles().names[PROFILE] ?? "";

export function renameProfile(name) {
  if (!isRemoved()) saveProfiles({ ...profiles(), names: profiles().names.with(PROFILE, name) });
}

// All that is stored of a player, by the items' names. An id follows a full stop: "attempt.HASH".
export function itemsOfPlayer(number) {
  const entries = playerItems(number).flatMap(([name, item]) =>
    storedIds(item).map((id) => [id ? `${name}.${id}` : name, recall(item.key + id)]),
  );
  return Object.fromEntries(entries);
}

// Stores `items`, named as above, and makes their player this tab's. A null `number` is a new one.
// Unless she was this tab's already, the page must then reload. False if nothing was changed.
export function storePlayer(number, { name, items, is_damaged: isDamaged }) {
  const names = [...profiles().names];
  const current = number ?? names.length;
  names[current] = name;
  const table = new Map(playerItems(current));
  const values = Object.entries(items).flatMap(([fullName, value]) => {
    const [, itemName, id] = fullName.match(/^([^.]*)\.?(.*)/s);
    const item = table.get(itemName);
    return item && isKeyOf(item, item.key + id) ? [[item.key + id, value]] : [];
  });
  if (isDamaged) setAside(table.get("progress").key);
  if (current !== PROFILE) return changePlayer(current, names, Object.fromEntries(values));
  for (const [key, value] of values) remember(key, value);
  saveProfiles({ names, current });
  return true;
}

let wasRemovedHere = false;

// Whether this tab's player has been removed, in this tab or another.
export const isRemoved = () =>
  wasRemovedHere || parse(storedText(PROFILES))?.names?.[PROFILE] === null;

function forgetOwnItems() {
  for (const key of storedKeys().filter(isOwnKey)) {
    memory.delete(key);
    write(key, null);
  }
}

// This tab's player, with all her progress. If she was the last, a new one takes her place.
// The page must then reload, so this is refused, with false, while memory holds others' work.
export function removeProfile() {
  storeUnsaved();
  const mayGo = (key) => isOwnKey(key) || key === PROFILES || key === DAMAGED;
  if (![...memory.keys()].every(mayGo)) return false;
  const names = profiles().names.with(PROFILE, null);
  wasRemovedHere = true;
  forgetOwnItems();
  saveProfiles({ names: names.some((name) => name !== null) ? names : [...names, ""] });
  storeUnsaved();
  memory.clear();
  return true;
}

export function onRemoval(listener) {
  const look = () => {
    if (!isRemoved()) return;
    forgetOwnItems(); // this tab may have written some before it knew
    listener();
  };
  addEventListener("storage", ({ key }) => key === PROFILES && look());
  // A page that the Back button brings back has missed the event.
  addEventListener("pageshow", ({ persisted }) => persisted && look());
}

export function isNewcomer() {
  const progress = recall(KEY);
  if (text(KEY) === null) return true;
  if (isNewer()) return false;
  return (
    progress?.version >= FIRST_WITH_LESSONS && !progress.is_introduced && !progress.rounds?.length
  );
}

// A later release's progress is neither read nor overwritten.
const isNewer = () => recall(KEY)?.version > VERSION;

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
  if (isNewer()) locked.add(KEY);
  remember(KEY, progress);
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

// What another tab has stored is not overwritten with this tab's older copy from memory.
addEventListener("storage", ({ key }) => {
  if (key === PROFILES) memory.delete(key);
  if (key === KEY && memory.has(key)) locked.add(key);
});

// The browser asks before a reload, or a closed tab, drops what is only in memory.
addEventListener("beforeunload", (event) => {
  if (!storeUnsaved()) event.preventDefault();
});
