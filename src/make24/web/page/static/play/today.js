// The Today screen: five hands at the learner's own stage, the daily hand, and the run of days.

import { Connection } from "../core/connection.js";
import { h } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { button, linkButton } from "../core/parts.js";
import { recordLoader } from "../core/progress.js";
import { addressOf, share } from "../core/sharing.js";
import { isNewcomer, profileName } from "../core/storage.js";
import { language, word } from "../core/words.js";
import { week } from "../learn/rewards.js";

export const connection = new Connection();
const state = { record: null };

export const open = recordLoader(connection, state);
export const translate = open;

export const shareDaily = ({ result }) => share(`${result} ${addressOf("play", "daily")}`);

function fiveHands({ heading, stage, wins, goal }) {
  const isDone = wins === goal;
  const address = isNewcomer() ? "#learn" : `#learn?stage=${stage}&new=1`;
  const pip = (_, index) =>
    h("span", { class: index < wins && "won" }, index < wins ? icon("check") : index + 1);
  return h(
    "div.panel#five",
    h("h3", word("fiveHands")),
    h("p", heading),
    h(
      "div.pips",
      { role: "img", "aria-label": `${wins} / ${goal}` },
      Array.from({ length: goal }, pip),
    ),
    linkButton(word(isDone ? "playMore" : wins ? "goOn" : "start"), address, {
      class: !isDone && "primary",
    }),
  );
}

const dailyHand = (daily) =>
  h(
    "div.panel",
    h("h3", word("daily")),
    h("p", word(daily.done ? "dailyDone" : "aboutDaily")),
    h(
      "div.actions",
      linkButton(word(daily.done ? "seeAgain" : "playThis"), "#play?daily"),
      daily.done && button(word("shareResult"), () => shareDaily(daily)),
    ),
  );

export function view() {
  if (!state.record) return h("p.note", word("pathLoading"));
  const { day, daily } = state.record;
  const date = new Date().toLocaleDateString(language(), {
    weekday: "long",
    month: "long",
    day: "numeric",
  });
  return [
    h(
      "div.felt#run-of-days",
      h("p", [profileName(), date].filter(Boolean).join(" · ")),
      h("h2", icon("flame", { class: ["flame", !day.is_counted && "unlit"] }), word("run", day)),
      week(day.week),
      h(
        "p",
        word(day.is_counted ? "dayCounted" : daily.is_offered ? "dayToCome" : "fiveToCome"),
        " ",
        day.run > 0 && `${word("oneMissedDay")} `,
        day.best_run > day.run && word("bestRun", day),
      ),
    ),
    h("div.games", fiveHands(day), daily.is_offered && dailyHand(daily)),
    linkButton(word("forParents"), "#parent", { id: "for-parents" }),
  ];
}
