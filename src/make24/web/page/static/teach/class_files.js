// What stands behind a class's table: its files, its list, and the classes that are put away.

import { h } from "../core/dom.js";
import { save, unpacked } from "../core/files.js";
import { choices, fold, labelled, list } from "../core/forms.js";
import { button, today } from "../core/parts.js";
import { word } from "../core/words.js";
import { saveBook } from "./backup.js";
import * as books from "./books.js";

const report = {}; // its language

export async function saveReports(connection, { key, view }, pupil) {
  const body = { ...report, key, pupil: pupil?.id };
  const pdf = await books.askShelf(books.askerOf(connection), "reports", body);
  save(pdf, `${pupil?.name ?? view.name} ${word("reports")} ${today()}.pdf`);
  return pupil ? "" : view.report_notes.join(" ");
}

async function saveMarks(connection, key, isCsv) {
  const body = { key, is_csv: isCsv };
  const { workbook, name } = await books.askShelf(books.askerOf(connection), "workbook", body);
  save(unpacked(workbook), name);
}

// `run` takes the name of a job, the job, which gives what to tell her, and its button.
export function filesPanel(state, connection, run) {
  const once = (label, work, id) =>
    button(word(label), () => run("file", work, label), { id, class: "once" });
  const { key, fileNotes } = state;
  return h(
    "div.panel#class-files",
    h("h2", word("handOn")),
    h(
      "div.actions",
      once("marksAsCsv", () => saveMarks(connection, key, true)),
      once("marksAsWorkbook", () => saveMarks(connection, key, false), "download-book-marks"),
      once("reports", () => saveReports(connection, state), "download-reports"),
      labelled(word("reportLanguage"), list(report, "lang", choices("sheet lang"))),
    ),
    (connection.has("file") || fileNotes) &&
      h("p", { role: "status" }, connection.has("file") ? word("working") : fileNotes),
  );
}

const spellings = (view, act) =>
  view.spellings.map(([name, pupil]) =>
    h(
      "p.line",
      { key: name },
      h("span", `${name} → ${pupil}`),
      button(word("remove"), () => act({ do: "forget", name })),
    ),
  );

export function settingsPanel({ key, view, form }, connection, act, toggleForm) {
  const status = (label, verb, id) =>
    button(word(label), () => act({ do: verb, of: "class" }), { id, class: "once" });
  const carry = () => {
    const name = prompt(word("nextYearsName"), view.name);
    if (name !== null) act({ do: "carry", name });
  };
  return h(
    "div.panel#keeping",
    h("h2", word("thisClass")),
    h(
      "div.actions",
      view && button(word("editClass"), toggleForm, { "aria-expanded": Boolean(form) }),
      button(word("saveBook"), () => connection.enqueue(() => saveBook(key), "save"), {
        id: "save-book",
        class: "once",
      }),
      view && button(word("carryClass"), carry),
      view?.status === "" && status("archiveClass", "archive"),
      status("removeClass", "remove", "remove-class"),
    ),
    view && form && [form.view(), spellings(view, act)],
  );
}

export function putAway({ view, folds }, act, choose) {
  const row = (key, name, ...buttons) => h("li", { key }, h("span", name), buttons);
  const restore = (of, key) => button(word("restore"), () => act({ do: "restore", of }, key));
  const erase = (key, name) =>
    button(
      word("deleteForGood"),
      () => confirm(word("reallyErase", { name })) && act({ do: "erase", of: "class" }, key),
    );
  const rows = [
    ...books.archivedClasses().map(([key, name]) =>
      row(
        key,
        word("archivedClass", { name }),
        button(word("lookAtIt"), () => choose(key)),
        restore("class", key),
      ),
    ),
    ...books
      .removedClasses()
      .map(([key, name]) => row(key, name, restore("class", key), erase(key, name))),
    ...(view?.removed ?? []).map(({ id, title, date }) =>
      row(id, `${title} (${date})`, restore(id)),
    ),
  ];
  return (
    rows.length > 0 &&
    h("div.panel#removed", fold(folds, "removed", word("removedThings"), h("ul.choices", rows)))
  );
}
