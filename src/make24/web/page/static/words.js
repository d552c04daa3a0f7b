// The page's language.

import { element } from "./dom.js";
import { saved } from "./storage.js";
import { WORDS } from "./transport.js";

let catalogues = {};
export let choices = {};
export let megabytes = 0;
export let routes = {};
export let unused = {};
export let ages = {};

function browserLanguage() {
  // A tag may be anything: WebKit passes on the C locale.
  const chinese = (tag) => (/hant|-(tw|hk|mo)/i.test(tag) && !/hans/i.test(tag) ? "zh-Hant" : "zh-Hans");
  const tags = navigator.languages.map((tag) => (/^zh\b/i.test(tag) ? chinese(tag) : tag.split("-")[0]));
  return tags.find((tag) => Object.hasOwn(catalogues, tag)) ?? "en";
}

let spoken = "en";
export const language = () => spoken;

export async function loadWords() {
  const response = await fetch(WORDS, { signal: AbortSignal.timeout(12000) });
  ({ catalogues, choices, megabytes, routes, unused, ages } = await response.json());
}

export const word = (key, values = {}) =>
  catalogues[spoken][key].replace(/\{(\w+)\}/g, (_, name) => values[name]);

export function translatePage() {
  const chosen = saved()?.language;
  spoken = Object.hasOwn(catalogues, chosen) ? chosen : browserLanguage();
  document.documentElement.lang = language();
  document.title = `make24 · ${word("name")}`;
  const each = (name, apply) =>
    document.querySelectorAll(`[data-${name}]`).forEach((node) => apply(node, word(node.dataset[name])));
  each("word", (node, text) => (node.textContent = text));
  each("label", (node, text) => node.setAttribute("aria-label", text));
  each("placeholder", (node, text) => (node.placeholder = text));
}

export const stars = (level) =>
  element(
    "span",
    { class: "stars", role: "img", "aria-label": word("levelOf", { level }) },
    "★".repeat(level).padEnd(5, "☆"),
  );
