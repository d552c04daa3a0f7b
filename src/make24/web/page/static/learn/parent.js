// The page for a parent. It prints with a sheet of her child's stage.

import { Connection } from "../core/connection.js";
import { h } from "../core/dom.js";
import { button, today } from "../core/parts.js";
import { profileName, saved } from "../core/storage.js";
import { word } from "../core/words.js";
import { week } from "./rewards.js";

const MARKS = { known: "✓", weak: "!" };

export const connection = new Connection();
const state = { report: null };

export function open() {
  connection.enqueue(async () => {
    state.report = await connection.ask("parent", { saved: saved(), today: today() });
    connection.notice = state.report.notice;
  }, "parent");
}
export const translate = open;

const task = ({ cards, target }) => word("cardsToTarget", { cards: cards.join("  "), target });

function factGrid({ factors, facts }) {
  const cell = (standing, a, b) =>
    h("td", { class: standing, title: `${a} × ${b} = ${a * b}` }, MARKS[standing]);
  const row = (a, place) =>
    h(
      "tr",
      h("th", { scope: "row" }, a),
      facts[place].map((standing, index) => cell(standing, a, factors[index])),
    );
  const heading = (text) => h("th", { scope: "col" }, text);
  return h("table#facts", h("tr", heading("×"), factors.map(heading)), factors.map(row));
}

function sheet({ day, teaching, sheet: hands }) {
  const box = () => h("span.box");
  const step = () => h("p.boxes", box(), h("span.box.sign"), box(), "=", box());
  return h(
    "div.panel#home-sheet",
    h("h2", day.heading),
    h("p", teaching),
    h(
      "ol",
      hands.map((hand) => h("li", h("b", task(hand)), hand.cards.slice(1).map(step))),
    ),
  );
}

export function view() {
  const { report } = state;
  if (!report) return h("p.note", word("pathLoading"));
  const steps = ({ steps: texts }) => texts.join(";  ");
  return [
    h(
      "div.line#parent-head",
      h("h2", [word("forParents"), profileName()].filter(Boolean).join(" · ")),
      button(word("printWithSheet"), () => print(), { class: "primary" }),
    ),
    h(
      "div#parent-report",
      h("div.panel", h("h3", word("thisWeek")), week(report.day.week), h("p", report.week)),
      h(
        "div.panel",
        h("h3", word("stage")),
        h("p", report.stage),
        h("p", report.teaching),
        h("p.as-typed", h("b", task(report.example)), "\n", steps(report.example)),
      ),
      h(
        "div.panel",
        h("h3", word("timesTables")),
        h("p", report.about_facts),
        factGrid(report),
        h("p.note", word("factLegend")),
      ),
      h(
        "div.panel",
        h("h3", word("sheetAnswers")),
        h(
          "ol#home-answers",
          report.sheet.map((hand) => h("li.as-typed", steps(hand))),
        ),
      ),
    ),
    sheet(report),
  ];
}
