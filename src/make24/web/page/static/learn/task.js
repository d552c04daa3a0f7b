// Some minutes of Learn as a lesson: giving a name, and the hand-in.

import { Connection, Refusal } from "../core/connection.js";
import { h } from "../core/dom.js";
import { form, labelled, textBox } from "../core/forms.js";
import { button } from "../core/parts.js";
import { record } from "../core/progress.js";
import { addressOf, qrCode, share } from "../core/sharing.js";
import { addProfile, PROFILE, profileName, profiles, renameProfile } from "../core/storage.js";
import { keepTask, tasksOf, wish } from "../core/task_line.js";
import { chooseLanguage, language, word } from "../core/words.js";
import { deliver, deliveryOf, deliveryWord, inboxIn } from "../play/outbox.js";

export const connection = new Connection();

// `about` is what Python says of the `link`.
let state = { about: null };

const taskOf = ({ about }, player) =>
  tasksOf(player).find((task) => task.lesson === about.lesson && task.state !== "left");
const isSame = (one, other) => one.toLowerCase() === other.toLowerCase();

function resultAddress(asked) {
  const inbox = inboxIn(asked.link);
  return addressOf("result", asked.about.result + (inbox && `&inbox=${inbox}`));
}

export function open(link) {
  chooseLanguage();
  const asked = { link, about: null, name: profileName() };
  const { handsIn } = wish;
  [state, wish.handsIn] = [asked, false];
  connection.enqueue(async () => {
    asked.about = await connection.ask("task", { link });
    const task = taskOf(asked);
    if (task?.state === "starting") await play(task);
    else if (task?.state === "finished") await showHandIn(asked, task);
    else if (task && handsIn) await handIn(asked);
  });
}

export const translate = () => open(state.link);

// On a shared device, each child plays on her own path. True if the page must reload for that.
function changePlayer(name) {
  const known = profiles().names.find((each) => each && isSame(each, name));
  const last = tasksOf().at(-1)?.name;
  if (known ? known === profileName() : !last || isSame(last, name)) return false;
  if (last && !profileName()) renameProfile(last);
  if (!addProfile(known ?? name, language())) throw new Refusal(word("unsaved"));
  return true;
}

async function start(asked) {
  const { link } = asked;
  const body = { link, name: asked.name, is_begun: true };
  const { lesson, name, minutes } = await connection.ask("task", body);
  const task = { player: PROFILE, lesson, link, name, seconds: 60 * minutes, wins: 0 };
  if (!changePlayer(name)) return play(task);
  const { current: player } = profiles();
  // She may have begun this lesson before.
  if (!taskOf(asked, player)) keepTask({ ...task, player, state: "starting" });
  location.reload();
}

async function play(task) {
  const { totals } = await record(connection);
  const before = task.state === "playing" ? task.before : totals.learn_wins - task.wins;
  keepTask({ ...task, state: "playing", before });
  if (connection.isShown) location.hash = "#learn";
}

async function handIn(asked) {
  const { totals, day } = await record(connection);
  const task = taskOf(asked);
  const wins = Math.max(totals.learn_wins - task.before, 0);
  const finished = { ...task, state: "finished", stage: day.stage, wins };
  await showHandIn(asked, finished);
  keepTask(finished);
  deliver(inboxIn(asked.link), asked.about.result);
}

async function showHandIn(asked, { name, stage, wins }) {
  asked.about = await connection.ask("task", { link: asked.link, name, stage, wins });
  asked.code = (await connection.ask("qr", { link: resultAddress(asked) })).code;
}

const jobButton = (name, work, props) =>
  button(word(name), () => connection.enqueue(work, name), { key: name, ...props });

const opening = (asked) => [
  h("p", word("aboutTask", asked.about)),
  form(
    ".stack",
    () => connection.enqueue(() => start(asked), "start"),
    {},
    labelled(word("yourName"), textBox(asked, "name", { maxlength: 40, autofocus: true })),
    h("button.primary", word(connection.has("start") ? "starting" : "start")),
  ),
];

const underWay = (asked, task) => [
  h("p", h("b", task.name)),
  h(
    "div.actions",
    jobButton("keepWorking", () => play(task), { class: "primary" }),
    jobButton("handIn", () => handIn(asked), { class: "once" }),
  ),
];

function ending(asked, task) {
  const delivery = deliveryOf(inboxIn(asked.link), asked.about.result);
  const restart = () => {
    if (delivery !== "arrived" && !confirm(word("reallyNextPupil", task))) return;
    keepTask({ ...task, state: "left" });
    asked.name = "";
  };
  return [
    h("p#task-headline", asked.about.headline),
    h(
      "p#task-delivery",
      { role: "status" },
      h("b", task.name),
      " · ",
      word(deliveryWord(delivery)),
    ),
    qrCode(asked.code),
    h(
      "div.actions",
      button(word("sendHandIn"), () => share(resultAddress(asked)), { class: "primary" }),
      jobButton("keepWorking", () => play(task)),
      button(word("anotherPupil"), restart),
    ),
  ];
}

export const frame = () => ({ isInRound: true, look: "no-tabs" });

export function view() {
  if (!state.about) return null;
  const task = taskOf(state);
  if (task && connection.hasJobs) return h("p.note", word("working"));
  const content = task ? (task.state === "finished" ? ending : underWay) : opening;
  return h("div.panel.sheet", h("h2", state.about.title), content(state, task));
}
