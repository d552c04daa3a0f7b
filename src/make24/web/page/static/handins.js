// The hand-ins and the class list that this device keeps for Mark, until the teacher removes them.

import { byId } from "./dom.js";
import { recall, remember } from "./storage.js";
import { word } from "./words.js";

const KEY = "make24.handIns";

function stored() {
  const { links, classList, set } = recall(KEY) ?? {};
  return {
    version: 1,
    links: Array.isArray(links) ? links : [],
    classList: classList ?? "",
    set: set ?? "",
  };
}

const store = (changes) => remember(KEY, { ...stored(), ...changes });

export const hasHandIns = () => stored().links.length > 0;

export function keepHandIns(links) {
  store({ links: [...new Set([...stored().links, ...links])] });
}

// What a request to mark says about them.
export function handInFields() {
  const { links, classList, set } = stored();
  return { kept: links.map((link) => `#result?${link}`).join("\n"), class_list: classList, set };
}

// `sets` has the key and the name of each set that the hand-ins are for.
export function drawHandIns(sets = []) {
  const { links, classList, set } = stored();
  byId("hand-ins").hidden = !links.length;
  byId("hand-ins-count").textContent = word("handInsKept", { count: links.length });
  byId("class-list").value = classList;
  byId("hand-ins-set").hidden = !sets.length;
  byId("hand-ins-set").replaceChildren(
    ...sets.map(([key, name]) => new Option(name, key, false, key === set)),
  );
}

export function setUpHandIns(onChange) {
  byId("class-list").oninput = ({ target }) => store({ classList: target.value });
  byId("hand-ins-set").onchange = ({ target }) => {
    store({ set: target.value });
    onChange();
  };
  byId("clear-hand-ins").onclick = () => {
    if (!confirm(word("reallyClear"))) return;
    store({ links: [], set: "" });
    onChange();
  };
  // A camera opens each hand-in in a new tab.
  addEventListener("storage", ({ key }) => key === KEY && !byId("mark-tab").hidden && onChange());
}
