// What Python worked out ahead: the classic hands' answers, and the first guided hands.
// The page only looks them up, and asks Python for whatever is not there.

import { addressOfData } from "./transport.js";
import { word } from "./words.js";

const load = (name, otherwise) =>
  fetch(addressOfData(name))
    .then((response) => (response.ok ? response.json() : otherwise))
    .catch(() => otherwise);

const answersLoaded = load("answers", { hands: {} });
export const lessonsLoaded = load("lessons", {});
export const precomputedLoaded = Promise.all([answersLoaded, lessonsLoaded]);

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
