// What Python worked out ahead: the classic hands' answers, and a newcomer's first hands.
// The page only looks them up, and asks Python for whatever is not there.

import { canPlay, downloaded, loadData } from "./transport.js";
import { language, word } from "./words.js";

const answersLoaded = loadData("answers").then((answers) => answers ?? { hands: {} });
const lessonsLoaded = loadData("lessons");
export const precomputedLoaded = Promise.all([answersLoaded, lessonsLoaded]);

// The reverse of `packed` in precomputed.py.
function unpacked(parts) {
  const values = [];
  for (const part of parts) {
    if (!Array.isArray(part)) {
      values.push(part);
      continue;
    }
    const [keys, ...items] = part.map((place) => values[place]);
    values.push(keys ? Object.fromEntries(keys.map((key, index) => [key, items[index]])) : items);
  }
  return values.at(-1);
}

// A newcomer's `map` and her first `guides`, which come with the first screen.
export const firstLessons = async () => unpacked((await lessonsLoaded)?.[language()] ?? [null]);

const newcomerTables = new Map(); // a promise for each language

// All her `guides` and her first `stage`. Null once Python can answer for itself.
export function forNewcomer() {
  if (canPlay()) return null;
  const name = `newcomer.${language()}`;
  if (!newcomerTables.has(name)) {
    const table = loadData(name).then((parts) => {
      if (!parts) newcomerTables.delete(name);
      return parts && unpacked(parts);
    });
    newcomerTables.set(name, table);
  }
  return Promise.race([newcomerTables.get(name), downloaded.then(() => null)]);
}

// Only taps are worked out ahead, so a typed move has no name.
export const nameOfMove = (move) => (Array.isArray(move) ? move.join(" ") : "");

// The part of a result that is known ahead, for cards under the classic rules; or null.
export async function knownResult(cards) {
  const { hands, target, rules } = await answersLoaded;
  const key = cards.toSorted((a, b) => a - b).join(" ");
  if (!Object.hasOwn(hands, key)) return null;
  const [level, text, ...steps] = hands[key];
  return {
    isPartial: true,
    title: `${cards.join(" ")} → ${target}`,
    fields: { numbers: cards, target, rules },
    link: `v=1&cards=${cards.join("+")}&target=${target}&rules=${rules}`,
    verdict: word(level ? "solvable" : "unsolvable"),
    rating: level ? { level } : null,
    playable: true,
    hints: [],
    ideas: level ? [{ formula: [text], drawn_steps: steps.map((step) => [step]) }] : [],
  };
}
