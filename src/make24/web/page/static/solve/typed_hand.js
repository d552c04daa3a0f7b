// A typed hand as it is drawn until Python has read it.

import { config } from "../core/words.js";

const SEPARATORS = /[\s,;|、。'"()[\]{}♠♥♦♣♤♡♢♧\p{Variation_Selector}]+/u;
const MIXED_NUMBER = /\d +\d+\/\d/;
const FOUR_CARDS = /^[\datjqk]{4}$/i;
const PLATE = /^\d+(?:(?:-| - )\d+)+$/;

// Chinese and Japanese keyboards give full-width signs, and phones give other dashes.
const plainSigns = (text) =>
  text.replace(/[！-～]/g, (sign) => sign.normalize("NFKC")).replace(/[‐-―−ー]/g, "-");

// The `cards` of "1 2 3 4 = 10", its `target`, and the `ending` that follows the cards.
export function readTyped(text, { joins, plates }) {
  const mark = text.match(new RegExp(config.targetMark, "iu"));
  const ending = mark ? text.slice(mark.index) : "";
  const hand = plainSigns(text.slice(0, mark?.index)).trim();
  const target = plainSigns(ending.slice(mark?.[0].length)).trim();
  const isDigits = (joins && /^\d+$/.test(hand)) || (plates && PLATE.test(hand));
  return { cards: isDigits ? hand.match(/\d/g) : split(hand), target, ending };
}

function split(hand) {
  if (FOUR_CARDS.test(hand)) return [...hand];
  const between = /[,;]/.test(hand) && MIXED_NUMBER.test(hand) ? / *[,;] */ : SEPARATORS;
  return hand.split(between).filter(Boolean);
}
