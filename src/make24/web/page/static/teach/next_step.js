// The one next thing to do for a class: print, mark or hand back.

import { h } from "../core/dom.js";
import { save } from "../core/files.js";
import { choices, labelled, list, tick } from "../core/forms.js";
import { button, linkButton, today } from "../core/parts.js";
import { pageAddress } from "../core/sharing.js";
import { word } from "../core/words.js";
import { inboxOf, shareLearning } from "./assigning.js";
import { askerOf, askShelf } from "./books.js";

const STEPS = ["print", "mark", "return"];
const chosen = new WeakMap(); // the age and the QR codes, for each view of a class

export async function saveSlips(connection, key, lesson, name) {
  const ask = askerOf(connection);
  save(await askShelf(ask, "slips", { key, lesson }), `${name}.pdf`);
  await askShelf(ask, "book", { key, action: { do: "returned", of: lesson }, shows: "nothing" });
}

// Without a `lesson` it makes the next one. Gives any notes.
async function print(connection, key, lesson, { age, qr }) {
  const body = { key, lesson, age, address: qr ? pageAddress().split("?")[0] : "" };
  const made = await askShelf(askerOf(connection), "next_lesson", body);
  const wanted = { ...body, lesson: made.lesson, inbox: inboxOf(key) };
  save(await askShelf(askerOf(connection), "copies", wanted), made.name);
  return made.notes.join(" ");
}

// `run` takes the name of a job, the job, which gives what to tell her, and its button.
export function nextStep({ key, view, said }, connection, run) {
  const { step, progress, title, link, has_codes: qr } = view.next;
  const last = view.lessons.filter((each) => !each.is_learning).at(-1);
  if (!chosen.has(view)) chosen.set(view, { age: last ? "" : "8", qr });
  const values = chosen.get(view);
  const look = (own) => ({ class: [step === own && "primary", "once"] });
  const printing = (lesson) => () =>
    run("print", () => print(connection, key, lesson, values), lesson);
  const slips = () =>
    run(
      "print",
      () => saveSlips(connection, key, last.id, `${view.name} ${word("downloadSlips")} ${today()}`),
      "slips",
    );
  const setLearn = () =>
    run("learn", async () => {
      shareLearning(key, (await askShelf(askerOf(connection), "set_learn", { key })).link);
    });
  const buttons = {
    print: button(word("printNext", { title }), printing(""), {
      id: "print-next",
      ...look("print"),
    }),
    mark: last && linkButton(word("markLesson", last), `#mark?lesson=${last.id}`, look("mark")),
    return: last && step !== "mark" && button(word("handBack", last), slips, look("return")),
  };
  const isBusy = connection.has("print");
  return h(
    "div.panel#next-steps",
    h(
      "ol#week",
      STEPS.map((each) =>
        h("li", { "aria-current": each === step && "step" }, word(`step ${each}`)),
      ),
    ),
    h("div#next-thing", buttons[step], h("p", step === "print" ? word("aboutPrint") : progress)),
    step === "print" &&
      h(
        "div.fields",
        !last && labelled(word("age"), list(values, "age", choices("age").slice(1))),
        tick(values, "qr", word("codesForDevices")),
      ),
    step === "print" && last && h("p.note", `${last.title} · ${progress}`),
    (isBusy || said) && h("p", { role: "status" }, isBusy ? word("working") : said),
    h(
      "div#other-things",
      STEPS.filter((each) => each !== step).map((each) => buttons[each]),
      step === "mark" && button(word("printAgain"), printing(last.id), { class: "once" }),
      linkButton(word("ownChoices"), last ? `#worksheet?${link}` : "#worksheet", {
        id: "next-sheet",
      }),
      button(word("setLearn"), setLearn, { id: "set-learn", class: "once" }),
    ),
    view.notes.length > 0 &&
      h(
        "ul#class-notes",
        view.notes.map((note) => h("li", note)),
      ),
  );
}
