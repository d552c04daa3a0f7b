// Drawing cards, tiles and results.

import { element, formula, likesMotion } from "./dom.js";

const SUITS = ["♠", "♥", "♣", "♦"];
const LETTERS = { 1: "A", 11: "J", 12: "Q", 13: "K" };
const EMBLEMS = { 11: "♞", 12: "♛", 13: "♚" };
// The heights of the pips in the two side columns and in the middle one, from 0 to 100.
const PIPS = {
  2: [[], [0, 100]],
  3: [[], [0, 50, 100]],
  4: [[0, 100], []],
  5: [[0, 100], [50]],
  6: [[0, 50, 100], []],
  7: [[0, 50, 100], [25]],
  8: [[0, 50, 100], [25, 75]],
  9: [[0, 33, 67, 100], [50]],
  10: [[0, 33, 67, 100], [17, 83]],
};

const span = (kind, ...children) => element("span", { class: kind }, ...children);
const asText = (glyph) => `${glyph}\uFE0E`; // never as emoji

export function numberNode(value) {
  const [top, bottom] = value.replace("-", "−").split("/");
  const node = bottom ? span("number fraction", span("", top), span("", bottom)) : span("number", top);
  node.style.setProperty("--digits", Math.max(top.length, bottom?.length ?? 0, 2));
  return node;
}

function pip(suit, x, y) {
  const node = span(y > 50 ? "pip turned" : "pip", suit);
  Object.assign(node.style, { left: `${x}%`, top: `${y}%` });
  return node;
}

function playingCardFace(value, suit) {
  const corner = (kind) => span(kind, span("", LETTERS[value] ?? value), span("suit", suit));
  let middle;
  if (value in PIPS) {
    const [sides, centre] = PIPS[value];
    const pips = sides.flatMap((y) => [pip(suit, 0, y), pip(suit, 100, y)]);
    middle = span("pips", ...pips, ...centre.map((y) => pip(suit, 50, y)));
  } else {
    middle = span("court", span("emblem", value in EMBLEMS ? asText(EMBLEMS[value]) : suit), value);
  }
  return [corner("corner"), middle, corner("corner turned")];
}

// `copy` tells equal cards apart, so that each gets its own suit.
export function cardButton({ value, from }, copy, look) {
  let kind = look === "tiles" ? "tile" : "plain";
  let face = [numberNode(value)];
  if (from) {
    kind = "result";
    face.push(span("from", ...formula(from)));
  } else if (look === "cards" && (value in PIPS || value in LETTERS)) {
    const suit = (Number(value) + copy) % 4;
    kind = suit % 2 ? "red" : "black";
    face = playingCardFace(value, asText(SUITS[suit]));
  }
  const drawing = element("span", { class: "face", "aria-hidden": true }, ...face);
  return element("button", { type: "button", class: `card ${kind}`, "aria-label": value }, drawing);
}

export async function slideOnto(card, other) {
  if (!likesMotion()) return;
  const [from, to] = [card, other].map((node) => node.getBoundingClientRect());
  const transform = `translate(${to.x - from.x}px, ${to.y - from.y}px)`;
  card.animate({ transform, opacity: 0.3 }, { duration: 170, easing: "ease-in", fill: "forwards" });
  await new Promise((done) => setTimeout(done, 170));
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
