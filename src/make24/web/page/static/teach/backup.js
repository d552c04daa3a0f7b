// A backup: every class and, under a server, the teacher's key. docs/keeping.md has the format.

import { Refusal } from "../core/connection.js";
import { save } from "../core/files.js";
import { today } from "../core/parts.js";
import { word } from "../core/words.js";
import { nameOf, takeIn } from "./books.js";
import { loadShelf, shelf, textOf } from "./shelf.js";

const [FORMAT, VERSION] = ["make24 backup", 1];
const MOST_BYTES = 200 * 2 ** 20;

const jsonFile = (text) => new Blob([text], { type: "application/json" });
export const backupName = () => `make24 ${word("classes")} ${today()}.json`;

export async function backup(key) {
  await loadShelf();
  const books = [];
  for (const each of shelf.classes) books.push(await textOf(each.key));
  return jsonFile(JSON.stringify({ format: FORMAT, version: VERSION, key, books }));
}

export const saveBook = async (key) =>
  save(jsonFile(await textOf(key)), `${nameOf(key)} ${today()}.json`);

// The `books` of a backup or of one book's file, and any `key`. Python judges each book.
export async function readFile(file) {
  if (file.size > MOST_BYTES) throw new Refusal(word("notBackup"));
  const text = await file.text();
  const { format, version, key, books } = parsed(text) ?? {};
  if (format !== FORMAT) return { books: [text] };
  if (version > VERSION) throw new Refusal(word("newerBackup"));
  if (!Array.isArray(books)) throw new Refusal(word("notBackup"));
  return { books: books.map(String), key: typeof key === "string" && key };
}

function parsed(text) {
  try {
    return JSON.parse(text);
  } catch {
    throw new Refusal(word("notBackup"));
  }
}

// One book that is damaged spoils no other. Gives the key of the last, and what to tell her.
export async function takeInAll(connection, books) {
  const [names, faults] = [[], []];
  let key = "";
  for (const text of books) {
    try {
      ({ key } = await takeIn(connection, text));
      if (shelf.classes.some((each) => each.key === key && each.status !== "erased"))
        names.push(nameOf(key));
    } catch (error) {
      if (!(error instanceof Refusal) || books.length === 1) throw error;
      faults.push(word("oneBookFailed", { reason: error.message }));
    }
  }
  return { key, said: [word("opened", { names: names.join(" · ") }), ...faults].join(" ") };
}
