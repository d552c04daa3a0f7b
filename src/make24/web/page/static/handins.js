// The hand-ins and the class list that this device keeps for Mark, until the teacher removes them.

import { recall, remember } from "./storage.js";

const KEY = "make24.handIns";

export function handIns() {
  const { links, classList, set } = recall(KEY) ?? {};
  return {
    version: 1,
    links: Array.isArray(links) ? links : [],
    classList: classList ?? "",
    set: set ?? "",
  };
}

export const changeHandIns = (changes) => remember(KEY, { ...handIns(), ...changes });

export function keepHandIns(links) {
  changeHandIns({ links: [...new Set([...handIns().links, ...links])] });
}

// A camera opens each hand-in in a new tab.
export const onHandInElsewhere = (listener) =>
  addEventListener("storage", ({ key }) => key === KEY && listener());
