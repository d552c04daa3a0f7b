// A link spells out its puzzle: #play?v=1&cards=3+3+8+8&target=24&rules=classic

import { Refusal } from "./server.js";
import { word } from "./words.js";

const VERSION = "1";
const ALL_OPERATORS = "+-*/";

export function linkTo(tab, { numbers, target, rules, ops }) {
  const query = new URLSearchParams({ v: VERSION, cards: [numbers].flat().join(" "), target, rules });
  if (ops && ops !== ALL_OPERATORS) query.set("ops", ops);
  return `#${tab}?${query}`;
}

export const linkedTab = () => location.hash.slice(1).split("?")[0];

export function linkedPuzzle() {
  const query = new URLSearchParams(location.hash.split("?")[1]);
  if (!query.has("cards")) return null;
  if ((query.get("v") ?? VERSION) !== VERSION) throw new Refusal(word("newerLink"));
  return {
    numbers: query.get("cards"),
    target: query.get("target") ?? "24",
    rules: query.get("rules") ?? "classic",
    ops: query.get("ops"),
  };
}

export function showInAddressBar(tab, puzzle) {
  if (!document.getElementById(`${tab}-tab`).hidden) history.replaceState(null, "", linkTo(tab, puzzle));
}
