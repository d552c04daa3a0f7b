// A class's name and list. A list is shown as it was read before it is kept.

import { messageOf } from "../core/connection.js";
import { h } from "../core/dom.js";
import { packed } from "../core/files.js";
import { form, labelled, list, textArea, textBox } from "../core/forms.js";
import { scrollIntoSight } from "../core/parts.js";
import { word } from "../core/words.js";
import { askShelf } from "./books.js";

const UNSAID = "?";

export class ClassForm {
  values = { name: "", text: "" };
  #stored = ""; // the list as the book has it
  #file = null;
  #reading = null;
  #same = null; // for a place on the list, the pupil whose corrected name it is
  #error = "";

  // Without a `key`, it makes a class. `onKept` gets the key.
  constructor(connection, key, name, onKept) {
    Object.assign(this, { connection, key, onKept });
    this.values.name = name;
    if (key) this.#run("typed_list", () => this.#load());
  }

  #ask = (route, body) =>
    askShelf((...request) => this.connection.ask(...request), route, { ...body, key: this.key });

  async #load() {
    this.#stored = (await this.#ask("typed_list", {})).text;
    this.values.text = this.#stored;
  }

  #run(name, work) {
    this.#error = "";
    this.connection.enqueue(
      () =>
        work().catch((error) => {
          this.#error = messageOf(error);
        }),
      name,
    );
  }

  #send = (isSeen) =>
    this.#run("class_list", async () => {
      const { name, text } = this.values;
      const typed = text === this.#stored ? null : { text };
      const given = this.#file ? await packed(this.#file) : typed;
      const body = { name, given, same: this.#same, is_seen: isSeen };
      const { reading, key } = await this.#ask("class_list", body);
      if (!reading) return this.onKept(key);
      if (text !== this.values.text) return;
      this.#reading = reading;
      this.#same = reading.pupils.map(({ same }) => same);
    });

  #change = ({ target }) => {
    if (target.closest("#list-reading") || target.name === "name") return;
    [this.#reading, this.#same, this.#error] = [null, null, ""];
    this.#file = target.type === "file" ? target.files[0] : null;
    if (this.#file) this.#send(false);
  };

  #readingView({ pupils, leaving, notes, text }) {
    const options = (same) => [
      ...(same === UNSAID ? [[UNSAID, word("newOrRenamed")]] : []),
      ["", word("newPupil")],
      ...leaving.map(([id, name]) => [id, word("wasCalled", { name })]),
    ];
    const props = (name) => ({
      "aria-label": word("whoIs", { name }),
      onchange: () => this.#send(false),
    });
    const row = ({ name, details, is_new: isNew, same }, place) =>
      h(
        "li",
        h("b", name),
        details && ` · ${details} `,
        isNew && leaving.length > 0 && list(this.#same, String(place), options(same), props(name)),
      );
    return h(
      "div#list-reading",
      { mounted: scrollIntoSight },
      h("h3", word("listAsRead")),
      h("ol", pupils.map(row)),
      [...notes, text].map((note) => h("p", note)),
    );
  }

  view() {
    const reading = this.#reading;
    const file = h("input", { type: "file", name: "list", value: this.#file ? undefined : "" });
    const submit = reading ? "keepList" : this.key ? "saveClass" : "makeClass";
    const disabled = this.connection.has("typed_list");
    return form(
      ".stack#class-form",
      () => this.#send(Boolean(reading)),
      { oninput: this.#change },
      labelled(word("className"), textBox(this.values, "name", { maxlength: 40 })),
      labelled(word("classNames"), textArea(this.values, "text", { rows: 6, disabled })),
      labelled(word("listFile"), file),
      reading && this.#readingView(reading),
      this.#error && h("p.bad", { role: "alert" }, this.#error),
      h("button.primary.once", { disabled }, word(submit)),
    );
  }
}
