// The panels beside the table: after a round, during a hunt, and the player's record.

import { byId, element, formula } from "./dom.js";
import { stars, word } from "./words.js";

const foundItem = (pieces) =>
  element("li", { class: "found" }, ...formula(pieces), " ", element("small", {}, `✓ ${word("found")}`));

export function showEnding({ ending, found, daily, own_is_waiting }) {
  byId("hunt").hidden = Boolean(ending) || !found.length;
  byId("found").replaceChildren(...found.map(foundItem));
  byId("ending").hidden = !ending;
  if (!ending) return;
  const { remarks, points, level, ideas, can_hunt } = ending;
  byId("reward").replaceChildren(
    element("b", { class: "points" }, points ? word("points", { points }) : ""),
    level ? stars(level) : "",
  );
  byId("remarks").textContent = remarks;
  byId("ideas").replaceChildren(
    ...ideas.map((idea) => {
      if (idea.found) return foundItem(idea.formula);
      if (idea.formula) return element("li", {}, ...formula(idea.formula));
      return element("li", { class: "unfound", "aria-label": word("hidden") }, "?");
    }),
  );
  byId("next").textContent = word(own_is_waiting ? "resume" : "next");
  byId("again").hidden = byId("show-ideas").hidden = !can_hunt;
  byId("share-result").hidden = !daily.result;
}

export function showRecord({ record, weakest, practising, daily, score }) {
  const cell = (text) => element("td", {}, text);
  byId("techniques").replaceChildren(
    ...record.map(({ code, name, met, unaided }) =>
      element("tr", { class: code === weakest ? "weakest" : "" }, element("th", { scope: "row" }, name), cell(`${unaided} / ${met}`)),
    ),
  );
  byId("totals").textContent = word("totals", score);
  byId("practise").hidden = !weakest;
  byId("practise").textContent = word("practise", record.find(({ code }) => code === weakest) ?? {});
  byId("practising").hidden = !practising;
  byId("practising-text").textContent = word("practising", { name: practising });
  byId("daily").replaceChildren(
    word(daily.done ? "dailyDone" : "daily"),
    daily.run ? element("small", {}, word("run", daily)) : "",
  );
}
