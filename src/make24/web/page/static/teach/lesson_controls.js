// The controls of a lesson in a class book. `act` sends an action on that book.

import { h } from "../core/dom.js";
import { fold, labelled, list, textBox } from "../core/forms.js";
import { button } from "../core/parts.js";
import { word } from "../core/words.js";
import { strangers } from "./pupils.js";

const STATES = { counted: "", replaced: "paperReplaced", removed: "paperRemoved" };

function paperRow({ id, name, score, pupil, state }, { everyone }, act) {
  const onchange = ({ target }) => act({ do: "assign", paper: id, pupil: target.value });
  const whose = { "aria-label": word("whoIs", { name }), onchange };
  return h(
    "li",
    { key: id, class: state },
    h("span", h("b", name), ` · ${score}`, STATES[state] && ` · ${word(STATES[state])}`),
    pupil && list({ pupil }, "pupil", everyone, whose),
    state !== "counted" && button(word("countThis"), () => act({ do: "choose", paper: id })),
    state !== "removed" && button(word("remove"), () => act({ do: "remove", paper: id })),
  );
}

export function lessonControls(view, folds, actOnBook) {
  const { lesson, papers, listed } = view;
  const act = (action) => actOnBook({ lesson: lesson.id, ...action });
  const values = { ...lesson };
  const onchange = () => act({ do: "lesson", name: values.title, text: values.date });
  const drop = () => confirm(word("reallyClear", lesson)) && act({ do: "drop" });
  const present = view.strangers.filter((name) => papers.some(({ pupil }) => pupil === name));
  const rows = () => papers.map((paper) => paperRow(paper, view, act));
  return h(
    "div.panel#lesson",
    { key: lesson.id },
    listed.length > 0 && strangers(present, view, act),
    fold(folds, "papers", word("choosePapers"), folds.papers && h("ul#papers", rows())),
    h(
      "div.fields",
      labelled(word("field title"), editable(values, "title", { maxlength: 100 }, onchange)),
      labelled(word("date"), editable(values, "date", { type: "date" }, onchange)),
    ),
    h("div.actions", button(word("clearHandIns"), drop, { id: "clear-hand-ins" })),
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
