// A class's whole term as one table.

import { h } from "../core/dom.js";
import { labelled, list } from "../core/forms.js";
import { button } from "../core/parts.js";
import { language, word } from "../core/words.js";

const ARROWS = { up: "↗", down: "↘", steady: "→" };
const ORDERS = { "": "listOrder", surname: "bySurname", name: "byName" };
const MOST_TITLES = 6; // with more lessons, only their numbers fit
const ON_A_PHONE = matchMedia("(max-width: 44rem)");
const plainRows = new WeakMap();

export const findings = (title, rows) =>
  rows.length > 0 &&
  h(
    "table.findings",
    { key: title },
    h("caption", word(title)),
    rows.map(([name, value]) => h("tr", h("th", { scope: "row" }, name), h("td", value))),
  );

function cell({ text, share, tier, about }, isLearnt) {
  const title = [tier && word(`tier ${tier}`), about].filter(Boolean).join(" · ") || null;
  if (share === null) return h(isLearnt ? "td.learnt" : "td.absent", { title }, text);
  return h("td", { class: tier, title, style: { "--share": share } }, text);
}

function pupilRow(pupil, state) {
  const { id, name, scores, trend, trend_name: trendName, tier, pinned } = pupil;
  const choose = () => {
    state.pupil = { id, isOpen: true };
  };
  return h(
    "tr",
    { key: id, class: pupil.has_left && "left" },
    h("th", { scope: "row" }, button(name, choose)),
    scores.map((score, place) => cell(score, state.view.lessons[place].is_learning)),
    h("td.plain", trend && `${ARROWS[trend]} ${trendName}`),
    h("td.plain", { class: pinned && "pinned" }, pinned ? word("pinnedTier", { tier }) : tier),
  );
}

function sorted(pupils, order) {
  if (!order) return pupils;
  // Chinese names go by their sound, whatever the page's language.
  const { compare } = new Intl.Collator(language() === "en" ? "zh" : language(), { numeric: true });
  return [...pupils].sort(
    (a, b) => a.has_left - b.has_left || compare(a[order], b[order]) || compare(a.name, b.name),
  );
}

// `state` has the `view` from Python, the `order` of its pupils, and the `pupil` who is open.
export function termPanel(state) {
  const { lessons, pupils, missed } = state.view;
  const heading = (content) => h("th", { scope: "col" }, content);
  const hasTitles = lessons.length <= MOST_TITLES && !ON_A_PHONE.matches;
  const lesson = ({ id, title, date }, place) =>
    heading(
      h(
        "a",
        { href: `#mark?lesson=${id}`, title: `${title} ${date}` },
        h("span", hasTitles ? title : place + 1),
        h("small", date.slice(5)),
      ),
    );
  const row = (pupil) => {
    if (!plainRows.has(pupil)) plainRows.set(pupil, pupilRow(pupil, state));
    return plainRows.get(pupil);
  };
  const toLatest = (node) => {
    node.scrollLeft = node.scrollWidth;
  };
  const orders = Object.entries(ORDERS).map(([value, name]) => [value, word(name)]);
  const head = [heading(word("pupil")), lessons.map(lesson)];
  return h(
    "div.panel#term-panel",
    h("div.line", h("h2", word("theTerm")), labelled(word("sortBy"), list(state, "order", orders))),
    h(
      "div#term",
      {
        key: state.key,
        tabindex: 0,
        role: "group",
        "aria-label": word("theTerm"),
        mounted: toLatest,
      },
      h(
        "table",
        h("thead", h("tr", head, heading(word("trend")), heading(word("nextTier")))),
        h("tbody", sorted(pupils, state.order).map(row)),
      ),
    ),
    h("p.note", word("termLegend")),
    lessons.some((each) => each.is_learning) && h("p.note", word("onHerWord")),
    findings("classMisses", missed),
  );
}
