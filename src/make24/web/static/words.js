// The page's language.

import { element } from "./dom.js";
import { progress } from "./progress.js";

let catalogues = {};
let browserLanguage = "en";

export const language = () => (progress.language in catalogues ? progress.language : browserLanguage);

export async function loadWords() {
  const response = await fetch("api/page/words");
  ({ catalogues, preferred: browserLanguage } = await response.json());
}

export const word = (key, values = {}) =>
  catalogues[language()][key].replace(/\{(\w+)\}/g, (_, name) => values[name]);

export function translatePage() {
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
