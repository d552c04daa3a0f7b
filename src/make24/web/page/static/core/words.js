// The page's language, and the lists and limits that Python gives it.

import { saved } from "./storage.js";
import { addressOfData } from "./transport.js";

export const config = {};

let spoken = "en";
export const language = () => spoken;

export async function loadWords() {
  Object.assign(config, await (await fetch(addressOfData("words"))).json());
  chooseLanguage();
}

export const word = (key, values = {}) =>
  config.catalogues[spoken][key].replace(/\{(\w+)\}/g, (_, name) => values[name]);

const isSpoken = (tag) => Object.hasOwn(config.catalogues, tag);

// A tag may be anything: WebKit passes on the C locale.
function ourTag(tag) {
  if (!/^zh\b/i.test(tag)) return tag.split("-")[0];
  return /hant|-(tw|hk|mo)/i.test(tag) && !/hans/i.test(tag) ? "zh-Hant" : "zh-Hans";
}

// That of the teacher whose set this is. It comes before the device's, but not the pupil's own.
let suggested = "";

export function chooseLanguage() {
  suggested = location.hash.match(/^#(?:set|task)\?.*&lang=([\w-]+)/)?.[1] ?? suggested;
  spoken =
    [saved()?.language, suggested, ...navigator.languages.map(ourTag)].find(isSpoken) ?? "en";
  document.documentElement.lang = spoken;
}
