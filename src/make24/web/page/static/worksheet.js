// The Worksheet tab. Its link holds every choice and the seed, so it brings the same sheet back.

import { puzzleFields, showPuzzleFields } from "./choices.js";
import { byId, once, showInAddressBar, today } from "./dom.js";
import { packed, save } from "./files.js";
import { ask, explainFailure } from "./requests.js";
import { recall, remember } from "./storage.js";
import { addressOf, share } from "./sharing.js";
import { button } from "./parts.js";
import { ages, language, unused, word } from "./words.js";

const KEY = "make24.worksheet";
const [form, previews, message] = ["sheet-form", "previews", "sheet-message"].map(byId);

const VERSION = "1";

let ownLink = null;
let timer;
let latest = 0;
let underWay = Promise.resolve();

const freshSeed = () => String(Math.floor(Math.random() * 1e9));

function fields() {
  const chosen = Object.entries(puzzleFields(form)).filter(([name, value]) => value && !form.elements[name]?.disabled);
  // The seed is last, so a link that was cut short lacks it.
  const { seed, ...others } = Object.fromEntries(chosen.map(([name, value]) => [name, value === true ? "1" : value]));
  return { v: VERSION, lang: language(), ...others, seed };
}

const request = () => ({ ...fields(), today: today(), address: location.origin + location.pathname });

function offerSets(sets) {
  const offer = ([letter, link]) => {
    const name = letter ? word("versionName", { letter }) : word("setForClass");
    return button(name, () => share(addressOf("set", link), name));
  };
  byId("sheet-sets").replaceChildren(...sets.map(offer));
}

// Choices that mean nothing beside the teacher's own hands are greyed out, and are not sent.
function greyOut() {
  const source = Object.keys(unused).find((name) => form.elements[name].value.trim());
  for (const field of form.elements) {
    // The box for the target takes the range of targets too.
    if (field.name) field.disabled = Boolean(source) && field.name !== "target" && unused[source].includes(field.name);
  }
}

// The year is shown where it can be changed, since a teacher may want the next one.
function followYear() {
  const { rules, hand, hands } = form.elements;
  if (rules.value === "year" && !hand.value.trim() && !hands.value.trim()) {
    hand.value = hand.dataset.year = new Date().getFullYear();
    hand.closest("details").open = true;
  } else if (rules.value !== "year" && hand.value === hand.dataset.year) hand.value = "";
}

function tell(text, isBad = true) {
  message.textContent = text;
  message.classList.toggle("bad", isBad);
}

function keep() {
  offerSets([]);
  greyOut();
  const { lang, ...others } = fields();
  // Only a link that is passed on pins the page's language.
  remember(KEY, String(new URLSearchParams(form.elements.lang.value ? fields() : others)));
  ownLink = String(new URLSearchParams(fields()));
  showInAddressBar("worksheet", ownLink);
}

// One preview is made at a time, and only the latest is wanted.
function refresh(note = "") {
  clearTimeout(timer);
  keep();
  const turn = ++latest;
  previews.classList.add("stale");
  tell(word("working"), false);
  underWay = underWay.then(() => turn === latest && preview(request(), note, () => turn === latest));
}

async function preview(body, note, isLatest) {
  try {
    const { notes, sets } = await ask("plan", body);
    if (isLatest()) offerSets(sets);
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
    const body = request();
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
    if (whole) form.elements.count.value = "";
    refresh(replies.flatMap(({ notes }) => notes).join(" "));
  } catch (error) {
    explainFailure(error, null, tell);
  }
  input.value = "";
}

function show(given) {
  showPuzzleFields(form, { ...given, lang: given.lang === language() ? "" : (given.lang ?? "") });
  form.elements.seed.value = given.seed || freshSeed();
  byId("download").disabled = false;
  refresh();
}

export async function open(link) {
  if (link === ownLink) return refresh();
  if (!link) return show(Object.fromEntries(new URLSearchParams(String(recall(KEY) ?? ""))));
  const turn = ++latest;
  previews.hidden = byId("download").disabled = true;
  for (const field of form.querySelectorAll("[name]")) field.disabled = true;
  tell(word("working"), false);
  try {
    const given = await ask("form", { link });
    if (turn === latest) show(given);
  } catch (error) {
    // A damaged link gets no sheet, since any other would be taken for the one that was sent.
    explainFailure(error, () => open(link), tell);
  }
  greyOut();
}

export function setUp() {
  form.oninput = ({ target }) => {
    if (target.type === "file") return target.files.length && fillFrom(target);
    if (target.id === "age") {
      const age = target.value;
      show({ title: form.elements.title.value, ...ages[age] });
      target.value = age;
      return;
    }
    // Tiers choose the levels and the versions.
    if (target.name === "tiers" && target.value) form.elements.level.value = form.elements.versions.value = "";
    if (target.name === "rules") followYear();
    // A count that is left over from dealing would cut the teacher's list.
    if (target.name === "hands") form.elements.count.value = "";
    form.elements.seed.value ||= freshSeed();
    byId("download").disabled = false;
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
  byId("clear-sheet").onclick = () => show({});
  byId("shuffle").onclick = () => {
    byId("download").disabled = false;
    form.elements.seed.value = freshSeed();
    refresh();
  };
  for (const paper of previews.querySelectorAll(".paper")) paper.onclick = () => paper.classList.toggle("enlarged");
}
