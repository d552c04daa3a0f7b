// What a learner comes back for: her stars, her week and her table.

import { h } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { button, today } from "../core/parts.js";
import { language, word } from "../core/words.js";

export const stageStars = (stars) =>
  h(
    "span.stage-stars",
    { role: "img", "aria-label": word("starsOf", { stars }) },
    [1, 2, 3].map((each) => icon("star", { class: each > stars && "unlit" })),
  );

export function week(days) {
  const day = ({ date, is_counted, is_today }) => {
    const when = new Date(`${date}T12:00`);
    const mark = is_counted
      ? h("span", { role: "img", "aria-label": word("passed") }, icon("check"))
      : h("span", when.getDate());
    return h(
      "li",
      {
        class: [is_counted && "won", date > today() && "later"],
        "aria-current": is_today && "date",
      },
      h("small", when.toLocaleDateString(language(), { weekday: "short" })),
      mark,
    );
  };
  return h("ol.calendar", { "aria-label": word("thisWeek") }, days.map(day));
}

export function tableChooser(tables, choose) {
  const swatch = ({ code, name, is_chosen }) =>
    button(name, () => choose(code), {
      key: code,
      "data-table": code,
      "aria-pressed": is_chosen,
    });
  return (
    tables.length > 1 &&
    h("div.table-choice", h("h3", word("chooseTable")), h("div", tables.map(swatch)))
  );
}
