// What the projector shows of a hand, for Present and for the host of a race.

import { cardButton, numberNode } from "./cards.js";
import { element } from "./dom.js";
import { word } from "./words.js";

export const goal = ({ target }) =>
  element("h2", { class: "goal" }, element("span", {}, word("make")), " ", numberNode(target));

export function hugeCards({ table, dealt, look }) {
  const cards = element("div", {
    class: "cards",
    "data-look": look,
    role: "group",
    "aria-label": word("cards"),
  });
  cards.style.setProperty("--dealt", dealt);
  for (const card of table) {
    const drawn = Object.assign(cardButton(card, look), { disabled: true });
    drawn.style.setProperty("--slot", card.slot);
    cards.append(drawn);
  }
  return element("div", { class: "table" }, cards);
}

export const ideaInSteps = (steps, ...caption) =>
  element("li", {}, ...caption, ...steps.map((step) => element("div", {}, step)));

export function toggleFullScreen() {
  // A browser may refuse, and the stage fills its window even so.
  const change = document.fullscreenElement
    ? document.exitFullscreen()
    : document.documentElement.requestFullscreen?.();
  change?.catch(() => {});
}

export function ranking(players, kind = "ranking") {
  const row = ({ name, points }) =>
    element("li", {}, element("span", {}, name), element("b", {}, points));
  return element("ol", { class: kind }, ...players.map(row));
}
