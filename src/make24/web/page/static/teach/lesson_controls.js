// The controls of a lesson in a class book. `act` sends an action on that book.

import { h } from "../core/dom.js";
import { fold, labelled, textBox } from "../core/forms.js";
import { button } from "../core/parts.js";
import { word } from "../core/words.js";
import { whoseList } from "./waiting.js";

const STATES = { other: "paperReplaced", waiting: "paperWaits", removed: "paperRemoved" };

function paperRow(paper, everyone, act) {
  const { id, name, score, state } = paper;
  const action = (label, verb) => button(word(label), () => act({ do: verb, of: id }));
  return h(
    "li",
    { key: id, class: state },
    h("span", h("b", name), ` · ${score}`, STATES[state] && ` · ${word(STATES[state])}`),
    state !== "removed" && whoseList(paper, everyone, act),
    state === "other" && action("countThis", "choose"),
    state === "removed" ? action("restore", "restore") : action("remove", "remove"),
  );
}

export function lessonControls({ lesson, papers, everyone }, folds, act) {
  const values = { ...lesson };
  const onchange = () =>
    act({ do: "lesson", of: lesson.id, name: values.title, text: values.date });
  const remove = () => act({ do: "remove", of: lesson.id });
  const rows = () => papers.map((paper) => paperRow(paper, everyone, act));
  return h(
    "div.panel#lesson",
    { key: lesson.id },
    papers.length > 0 &&
      fold(folds, "papers", word("choosePapers"), folds.papers && h("ul.choices#papers", rows())),
    h(
      "div.fields",
      labelled(word("field title"), editable(values, "title", { maxlength: 100 }, onchange)),
      labelled(word("date"), editable(values, "date", { type: "date" }, onchange)),
    ),
    h("div.actions", button(word("removeLesson"), remove, { id: "remove-lesson", class: "once" })),
  );
}

// It is saved when the teacher leaves the box.
function editable(values, name, props, save) {
  const onblur = ({ target }) => {
    if (!target.value || target.value === values[name]) return;
    values[name] = target.value;
    save();
  };
  return textBox(values, name, { ...props, oninput: null, onblur });
}
