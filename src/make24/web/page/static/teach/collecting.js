// Hand-ins on their way into the books, and those that wait for the teacher to say where.

import { Refusal } from "../core/connection.js";
import { h } from "../core/dom.js";
import { handIns, releaseHandIns } from "../core/hand_ins.js";
import { button } from "../core/parts.js";
import { STORED, setAside } from "../core/storage.js";
import { word } from "../core/words.js";
import * as books from "./books.js";
import { openShelf } from "./moving.js";
import { areStored, watchShelf } from "./shelf.js";
import { sendStoredTotals } from "./unsent_totals.js";

const WAITING = STORED.handIns.key;

let strays = [];

const textOf = (links) => links.map((link) => `#result?${link}`).join("\n");
const collect = (connection, body) =>
  books.askShelf(books.askerOf(connection), "collect", body, true);

// An earlier release kept one class list beside the hand-ins.
async function classOfOldList(connection, text) {
  try {
    const body = { given: { text }, is_seen: true };
    return (await books.askShelf(books.askerOf(connection), "class_list", body)).key;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    setAside(WAITING);
    return "";
  }
}

// Puts the kept totals and hand-ins into the books. A hand-in waits until the books are stored.
export async function collectKept(connection) {
  await openShelf(connection);
  await sendStoredTotals(connection);
  const { links, classList } = handIns();
  const key = classList ? await classOfOldList(connection, classList) : "";
  const reply = links.length
    ? await collect(connection, { text: textOf(links), key })
    : { strays: [], notes: [] };
  strays = reply.strays;
  if (reply.has_damage) setAside(WAITING);
  const placed = links.filter((link) => !strays.some((stray) => stray.link === link));
  if (areStored() && (placed.length || classList)) releaseHandIns(placed);
  return reply;
}

// Calls `refresh` when the books may have changed: in another tab, in her file, or on the server.
export function watchBooks(connection, refresh) {
  watchShelf(connection, refresh);
  books.news.addEventListener("unseen", () => connection.isShown && refresh());
  addEventListener("storage", ({ key }) => {
    if (key === WAITING && handIns().links.length && connection.isShown) refresh();
  });
}

function strayRow(some, label, connection, refresh) {
  const links = some.map(({ link }) => link);
  const place = (key, lesson) => () =>
    connection.enqueue(async () => {
      const reply = await collect(connection, {
        text: textOf(links),
        key,
        lesson,
        is_placed: true,
      });
      const left = reply.strays.map(({ link }) => link);
      if (areStored()) releaseHandIns(links.filter((link) => !left.includes(link)));
      if (left.length) strays = reply.strays;
      else refresh(reply);
    });
  const discard = () => {
    if (!confirm(word("reallyDiscard", { name: label }))) return;
    releaseHandIns(links);
    refresh();
  };
  const { lessons } = some[0];
  const choices = lessons.length
    ? [...lessons, [lessons[0][0], "new", word("newLesson")]].map(([key, id, name]) =>
        button(`${books.nameOf(key)} · ${name}`, place(key, id)),
      )
    : [...books.ownClasses(), ["", word("newClass")]].map(([key, name]) =>
        button(name, place(key)),
      );
  return h("li", { key: links.join() }, h("b", label), choices, button(word("discard"), discard));
}

// `refresh` gets the reply to any that were placed.
export function strayPanel(connection, refresh) {
  if (!strays.length) return null;
  const groups = new Map();
  for (const stray of strays) {
    const heading = `${stray.title}: ${stray.reason}`;
    const key = heading + stray.lessons.join();
    groups.set(key, { heading, some: [...(groups.get(key)?.some ?? []), stray] });
  }
  const row = (some, label) => strayRow(some, label, connection, refresh);
  return h(
    "div.panel.asking#strays",
    h("h2", word("whereTo")),
    [...groups.values()].map(({ heading, some }) => [
      h("p", heading),
      h(
        "ul.choices",
        some.length > 1 && row(some, word("allOfThese", { count: some.length })),
        some.map((stray) => row([stray], stray.name)),
      ),
    ]),
  );
}
