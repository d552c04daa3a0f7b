// What follows a hand in Learn, and the screen that closes the day's five.

import { h } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { linkButton, moment } from "../core/parts.js";
import { isPersistent } from "../core/persistence.js";
import { word } from "../core/words.js";
import { stageStars, tableChooser, week } from "./rewards.js";

function praise({ remark, has_passed, stars }) {
  if (!has_passed) return h("p.remark#remarks", remark);
  return [
    stars
      ? h("div.moment", { role: "status" }, stageStars(stars), h("b", remark))
      : moment(icon("star"), remark),
    stars > 0 && stars < 3 && h("p.note", word("moreStars")),
  ];
}

const forParent = ({ ends_chapter }) =>
  ends_chapter &&
  !isPersistent() &&
  h("p.line#keep-link", h("span", word("forParent")), linkButton(word("showPlayerLink"), "#move"));

const chooser = ({ tables }, board) =>
  tableChooser(tables, (table) => board.press({ do: "look", table }));

// The board has played `shown` of the solution's steps.
export function afterHand({ ending }, board, shown) {
  const next = { id: "next", class: "primary", autofocus: true };
  const step = (text, index) => h("li", { class: index < shown && "done" }, text);
  return [
    praise(ending),
    ending.steps.length > 0 && h("ol.worked", ending.steps.map(step)),
    chooser(ending, board),
    h(
      "div.actions",
      board.tool("next", ending.next_label, next),
      ending.has_passed && linkButton(word("map"), "#learn"),
    ),
    forParent(ending),
  ];
}

export const closingScreen = ({ ending, day, board: { message } }, board) =>
  h(
    "div.board#closing",
    h("p.message", { role: "status" }, h("span.good", message)),
    icon("flame", { class: "flame" }),
    h("h2", word("dayDone")),
    h("p", word("run", day)),
    week(day.week),
    h(
      "div.after",
      praise(ending),
      chooser(ending, board),
      h(
        "div.actions",
        linkButton(word("doneForToday"), "#today", { class: "primary", autofocus: true }),
        board.tool("next", ending.next_label, { id: "next" }),
      ),
      forParent(ending),
    ),
  );
