// Drawing cards, tiles and results.

import { element, formula, likesMotion } from "./dom.js";

const SUITS = ["♠", "♥", "♣", "♦"];
const LETTERS = { 1: "A", 11: "J", 12: "Q", 13: "K" };

const span = (kind, ...children) => element("span", { class: kind }, ...children);
const asText = (glyph) => `${glyph}\uFE0E`; // never as emoji

export function numberNode(value) {
  const [top, bottom] = value.replace("-", "−").split("/");
  const node = bottom ? span("number fraction", span("", top), span("", bottom)) : span("number", top);
  node.style.setProperty("--digits", Math.max(top.length, bottom?.length ?? 0, 2));
  return node;
}

// The numeral stands once and upright, so that a 6 cannot be taken for a 9.
const playingCardFace = (value, suit) => [span("corner", LETTERS[value] ?? "", suit), numberNode(value)];

// A card's suit follows from its place, so it stays the same all round.
export function cardButton({ value, from, slot }, look) {
  let kind = look === "tiles" ? "tile" : "plain";
  let face = [numberNode(value)];
  if (from) {
    kind = "result";
    face.push(span("from", ...formula(from)));
  } else if (look === "cards" && /^([1-9]|1[0-3])$/.test(value)) {
    const suit = slot % 4;
    kind = suit % 2 ? "red" : "black";
    face = playingCardFace(value, asText(SUITS[suit]));
  }
  const drawing = element("span", { class: "face", "aria-hidden": true }, ...face);
  return element("button", { type: "button", class: `card ${kind}`, "aria-label": value }, drawing);
}

export function confetti(stage) {
  for (let i = 0; likesMotion() && i < 36; i++) {
    const piece = element("span", { class: "confetti" });
    piece.style.background = `hsl(${i * 47} 90% 62%)`;
    stage.append(piece);
    const [angle, reach] = [Math.random() * 2 * Math.PI, 6 + Math.random() * 14];
    const transform = `translate(${Math.cos(angle) * reach}rem, ${Math.sin(angle) * reach * 0.6}rem) rotate(2turn)`;
    piece.animate({ transform, opacity: 0 }, { duration: 1100, easing: "ease-out" }).onfinish = () =>
      piece.remove();
  }
}
