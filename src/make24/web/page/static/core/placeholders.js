// What the page can show before Python has answered, from what Python worked out ahead.
// It only reads links as we write them. Anything else waits.

import { config, word } from "./words.js";

const NUMBER = String.raw`-?\d{1,9}(?:(?:\.|%2F)\d{1,9})?`;
const PUZZLE = new RegExp(
  String.raw`^v=1&cards=${NUMBER}(?:\+${NUMBER}){1,11}&target=${NUMBER}((?:&(?:ops|allow|in_order|faces)=[^&]+)*)&rules=([a-z]+)$`,
);

// The fields of a puzzle link, and whether its preset's rules are unchanged.
export function placeholderPuzzle(link) {
  const [, changes, rules] = link.match(PUZZLE) ?? [];
  if (!Object.hasOwn(config.presets, rules)) return null;
  const { cards, target } = Object.fromEntries(new URLSearchParams(link));
  return { cards: cards.split(" "), target, rules, isPreset: !changes };
}

export function placeholderBoard(link) {
  const puzzle = placeholderPuzzle(link);
  if (!puzzle) return null;
  const { cards, target, rules, isPreset } = puzzle;
  const { look, operators } = config.presets[rules];
  const goal = { target: target.replace("-", "−") };
  return {
    target,
    dealt: cards.length,
    look,
    table: cards.map((value, slot) => ({ value, from: null, wins: false, slot })),
    operators: isPreset ? operators : [],
    instructions: isPreset ? word(`task ${rules}`, goal) : word("ownRules"),
    message: "",
    outcome: "playing",
  };
}

// The title of a set link, and whether it is played against the clock.
export function placeholderSet(link) {
  const fields = new URLSearchParams(link);
  if (!fields.get("hands")) return null;
  return { title: fields.get("title")?.slice(0, 100), isTimed: fields.has("timed") };
}
