// Everything that the browser stores. docs/browser.md says what each item holds.
// An id follows a key that ends in a full stop. A value with no version in it has version 1.

export const ITEMS = {
  progress: { key: "make24", owner: "player", version: 5 },
  ids: { key: "make24.ids", owner: "player", version: 1 },
  timer: { key: "make24.desk", owner: "player", version: 1 },
  peeks: { key: "make24.peeks", owner: "player", version: 1 },
  solveChoices: { key: "make24.solve", owner: "player", version: 1 },
  lastScreen: { key: "make24.screen", owner: "player", version: 1 },
  guidedHand: { key: "make24.lesson", owner: "player", version: 1 },
  recentSets: { key: "make24.sets", owner: "player", version: 1 },
  attempt: { key: "make24.set.", owner: "player", version: 1 },
  setClock: { key: "make24.clock", owner: "player", version: 1 },
  raceMember: { key: "make24.race.", owner: "player", version: 1 },

  profiles: { key: "make24.profiles", owner: "device", version: 2 },
  damaged: { key: "make24.damaged", owner: "device", version: 1 },
  typing: { key: "make24.typing", owner: "device", version: 1 },
  deviceId: { key: "make24.device", owner: "device", version: 1 },
  duel: { key: "make24.duel", owner: "device", version: 1 },
  duelSeating: { key: "make24.duel.seating", owner: "device", version: 1 },
  tasks: { key: "make24.tasks", owner: "device", version: 1 },
  outbox: { key: "make24.outbox", owner: "device", version: 1 },
  reloads: { key: "make24.reloads", owner: "device", version: 1 },

  book: { key: "make24.shelf.", owner: "teacher", version: 2 },
  backupFile: { key: "make24.file", owner: "teacher", version: 1 },
  oldBook: { key: "make24.book.", owner: "teacher", version: 1 },
  classes: { key: "make24.classes", owner: "teacher", version: 1 },
  handIns: { key: "make24.handIns", owner: "teacher", version: 1 },
  unsentTotal: { key: "make24.total.", owner: "teacher", version: 1 },
  inboxes: { key: "make24.inboxes", owner: "teacher", version: 1 },
  worksheet: { key: "make24.worksheet", owner: "teacher", version: 1 },
  presentation: { key: "make24.present", owner: "teacher", version: 1 },
  hostedRooms: { key: "make24.hosted", owner: "teacher", version: 1 },
};

// The table with one player's keys. Those of the first player, number 0, have no number in them.
export function itemsOf(player) {
  const numbered = (item) =>
    item.owner === "player" && player > 0
      ? { ...item, key: item.key.replace("make24", `make24.${player}`) }
      : item;
  return Object.fromEntries(Object.entries(ITEMS).map(([name, item]) => [name, numbered(item)]));
}

// The number of the player whose progress this key holds. Any other key gives 0.
export const playerOfProgress = (key) => Number(key.match(/^make24\.(\d{1,3})$/)?.[1] ?? 0);

export const isKeyOf = (item, key) =>
  item.key.endsWith(".") ? key.startsWith(item.key) : key === item.key;
