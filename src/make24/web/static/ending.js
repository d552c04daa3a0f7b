// The panel after a round: which idea that was, and those still to find.

import { byId, element } from "./dom.js";
import { stars, word } from "./words.js";

export function showEnding(ending, revealed = false) {
  byId("ending").hidden = !ending;
  if (!ending) return;
  const { remarks, points, level, ideas, hunting } = ending;
  const canHunt = hunting && !revealed && ideas.some((idea) => !idea.found);
  byId("remarks").replaceChildren(
    ...(points ? [element("b", { class: "points" }, word("points", { points })), " "] : []),
    [...remarks, ...(canHunt ? [word("invite")] : [])].join(" "),
    ...(level ? [" ", stars(level)] : []),
  );
  byId("ideas").replaceChildren(
    ...ideas.map(({ text, found }) => {
      if (found) return element("li", { class: "found" }, text, " ", element("small", {}, `✓ ${word("found")}`));
      if (!canHunt) return element("li", {}, text);
      return element("li", { class: "unfound", "aria-label": word("hidden") }, "?");
    }),
  );
  byId("again").hidden = byId("show-ideas").hidden = !canHunt;
  byId("show-ideas").onclick = () => {
    showEnding(ending, true);
    byId("next").focus();
  };
}
