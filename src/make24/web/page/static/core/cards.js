// Drawing cards, tiles and results.

import { h } from "./dom.js";
import { formula } from "./parts.js";
import { word } from "./words.js";

const SUITS = ["♠", "♥", "♣", "♦"];
const LETTERS = { 1: "A", 11: "J", 12: "Q", 13: "K" };
const CONFETTI_PIECES = 36;

const asText = (glyph) => `${glyph}\uFE0E`; // never as emoji

export function number(value) {
  const [top, bottom] = value.replace("-", "−").split("/");
  const style = { "--digits": Math.max(top.length, bottom?.length ?? 0, 2) };
  if (!bottom) return h("span.number", { style }, top);
  return h("span.number.fraction", { style }, h("span", top), h("span", bottom));
}

export const goal = (target) => h("h2.goal", h("span", word("make")), " ", number(target));

// Its classes and its face. A suit follows from the slot, so it stays the same all round.
// The numeral stands once and upright, so that a 6 cannot be taken for a 9.
export function cardLook({ value, from, slot }, look) {
  const face = (...parts) => h("span.face", { "aria-hidden": true }, parts);
  if (from)
    return [
      ["result", value === "?" && "face-down"],
      face(number(value), h("span.from", formula(from))),
    ];
  if (look !== "cards" || !/^([1-9]|1[0-3])$/.test(value)) {
    return [look === "tiles" ? "tile" : "plain", face(number(value))];
  }
  const corner = h("span.corner", LETTERS[value], asText(SUITS[slot % 4]));
  return [slot % 2 ? "red" : "black", face(corner, number(value))];
}

// `propsOf` gives what a screen adds to each card's button.
export function table({ table: cards, dealt, look }, propsOf = () => ({ disabled: true })) {
  const drawn = cards
    .toSorted((a, b) => a.slot - b.slot)
    .map((card) => {
      const [kind, face] = cardLook(card, look);
      const props = { type: "button", key: card.slot, "aria-label": card.value, ...propsOf(card) };
      return h(
        "button.card",
        { ...props, class: [kind, props.class], style: { "--slot": card.slot } },
        face,
      );
    });
  const group = {
    role: "group",
    "aria-label": word("cards"),
    "data-look": look,
    "data-dealt": dealt,
  };
  return h("div.table", h("div.cards", { ...group, style: { "--dealt": dealt } }, drawn));
}

const pieces = Array.from({ length: CONFETTI_PIECES }, (_, index) =>
  h("span", {
    style: {
      "--hue": index * 47,
      "--angle": `${index * 137.5}deg`,
      "--reach": `${6 + ((index * 5) % 14)}rem`,
    },
  }),
);

// It bursts once for each `key`.
export const confetti = (key) => h("div.confetti", { key, "aria-hidden": true }, pieces);
