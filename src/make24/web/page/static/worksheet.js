// The Worksheet tab. Its link holds every choice and the seed, so it brings the same sheet back.

import { puzzleFields, showPuzzleFields } from "./choices.js";
import { byId, once, showInAddressBar } from "./dom.js";
import { packed, save } from "./files.js";
import { ask, explainFailure } from "./requests.js";
import { recall, remember } from "./storage.js";
import { word } from "./words.js";

const KEY = "make24.worksheet";
const [form, previews, message] = ["sheet-form", "previews", "sheet-message"].map(byId);

let version = "1";
let timer;
let latest = 0;
let underWay = Promise.resolve();

const freshSeed = () => String(Math.floor(Math.random() * 1e9));

function fields() {
  const chosen = Object.entries(puzzleFields(form)).filter(([, value]) => value);
  // The seed is last, so a link that was cut short lacks it.
  const { seed, ...others } = Object.fromEntries(chosen.map(([name, value]) => [name, value === true ? "1" : value]));
  return { v: version, ...others, seed };
}

function tell(text, isBad = true) {
  message.textContent = text;
  message.classList.toggle("bad", isBad);
}

function keep() {
  const link = String(new URLSearchParams(fields()));
  remember(KEY, link);
  showInAddressBar("worksheet", link);
}

// One preview is made at a time, and only the latest is wanted.
function refresh(note = "") {
  clearTimeout(timer);
  keep();
  const turn = ++latest;
  previews.classList.add("stale");
  tell(word("working"), false);
  underWay = underWay.then(() => turn === latest && preview(fields(), note, () => turn === latest));
}

async function preview(body, note, isLatest) {
  try {
    const { notes } = await ask("plan", body);
    for (const [id, part, alt] of [["preview", "questions", "preview"], ["key-preview", "key", "keyPreview"]]) {
      const picture = isLatest() && (await ask("worksheet", { ...body, preview: part }));
      if (!isLatest()) return;
      URL.revokeObjectURL(byId(id).src);
      Object.assign(byId(id), { src: URL.createObjectURL(picture), alt: word(alt) });
    }
    previews.hidden = false;
    previews.classList.remove("stale");
    tell([note, ...notes].join(" ").trim(), false);
  } catch (error) {
    if (!isLatest()) return;
    previews.hidden = true;
    explainFailure(error, () => refresh(), tell);
  }
}

const download = () =>
  once(byId("sheet-actions"), async () => {
    const body = fields();
    byId("download").textContent = word("working");
    try {
      const { name } = await ask("plan", body);
      save(await ask("worksheet", body), name);
    } catch (error) {
      explainFailure(error, download, tell);
    }
    byId("download").textContent = word("download");
  });

async function fillFrom(input) {
  const box = form.elements[input.dataset.fills];
  const whole = box.name === "hands";
  try {
    const replies = [];
    for (const file of input.files) replies.push(await ask("hands", { file: await packed(file), whole }));
    box.value = [whole ? "" : box.value.trim(), ...replies.map(({ text }) => text)].join("\n").trim();
    refresh(replies.flatMap(({ notes }) => notes).join(" "));
  } catch (error) {
    explainFailure(error, null, tell);
  }
  input.value = "";
}

export function open(link) {
  const given = Object.fromEntries(new URLSearchParams((link || String(recall(KEY) ?? "")).replaceAll("&amp;", "&")));
  version = given.v ?? "1";
  showPuzzleFields(form, given);
  form.elements.seed.value = given.seed?.replace(/\W+$/, "") || freshSeed();
  refresh(given.v && !given.seed ? word("cutLink") : "");
}

export function setUp() {
  form.oninput = ({ target }) => {
    if (target.type === "file") return target.files.length && fillFrom(target);
    version = "1";
    keep();
    latest += 1;
    previews.classList.add("stale");
    clearTimeout(timer);
    timer = setTimeout(refresh, 400);
  };
  form.onsubmit = (event) => {
    event.preventDefault();
    download();
  };
  byId("shuffle").onclick = () => {
    form.elements.seed.value = freshSeed();
    refresh();
  };
  for (const paper of previews.querySelectorAll(".paper")) paper.onclick = () => paper.classList.toggle("enlarged");
}
