// The Worksheet tab. The preview and the download share a seed, so they show the same hands.

import { byId, element } from "./dom.js";
import { ask } from "./requests.js";
import { word } from "./words.js";

const form = byId("sheet-form");
const preview = byId("preview");
const LEVELS = ["1-5", "1-3", "3-5", "1", "2", "3", "4", "5"];

const freshSeed = () => String(Math.floor(Math.random() * 1e9));
let seed = freshSeed();
let timer;
let latest = 0;

async function sheet(isPreview, retry) {
  const body = { ...Object.fromEntries(new FormData(form)), seed, preview: isPreview };
  try {
    return { file: await ask("worksheet", body, retry), message: "" };
  } catch (error) {
    return { file: null, message: error.message };
  }
}

async function refresh() {
  if (!form.checkValidity()) return;
  const turn = ++latest;
  preview.classList.add("stale");
  const { file, message } = await sheet(true, refresh);
  if (turn !== latest) return;
  byId("sheet-message").textContent = message;
  if (!file) return;
  URL.revokeObjectURL(preview.src);
  Object.assign(preview, { src: URL.createObjectURL(file), alt: word("preview"), hidden: false });
  preview.classList.remove("stale");
}

async function download() {
  const { file, message } = await sheet(false, download);
  byId("sheet-message").textContent = message;
  if (!file) return;
  const href = URL.createObjectURL(file);
  element("a", { href, download: `make24-${seed}.pdf` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

export function open() {
  for (const option of form.elements.level.options) {
    const [low, high] = option.value.split("-");
    option.textContent = high ? word("rising", { low, high }) : `${low} ${"★".repeat(low)}`;
  }
  refresh();
}

export function setUp() {
  form.elements.level.append(...LEVELS.map((value) => element("option", { value })));
  form.elements.rules.value = "whole";
  form.oninput = () => {
    clearTimeout(timer);
    timer = setTimeout(refresh, 400);
  };
  form.onsubmit = (event) => {
    event.preventDefault();
    download();
  };
  byId("shuffle").onclick = () => {
    seed = freshSeed();
    refresh();
  };
}
