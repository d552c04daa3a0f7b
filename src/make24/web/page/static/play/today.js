// The Today screen: five hands at the learner's own stage, the daily hand, and the run of days.

import { Connection } from "../core/connection.js";
import { h } from "../core/dom.js";
import { button, linkButton } from "../core/parts.js";
import { recordLoader } from "../core/progress.js";
import { addressOf, share } from "../core/sharing.js";
import { profileName } from "../core/storage.js";
import { language, word } from "../core/words.js";

export const connection = new Connection();
const state = { record: null };

export const open = recordLoader(connection, state);
export const translate = open;

export const shareDaily = ({ result }) => share(`${result} ${addressOf("play", "daily")}`);

function fiveHands({ heading, stage, wins, goal }) {
  const isDone = wins === goal;
  const pip = (_, index) =>
    h("span", { class: index < wins && "won" }, index < wins ? "✓" : index + 1);
  return h(
    "div.panel#five",
    h("h3", word("fiveHands")),
    h("p", heading),
    h(
      "div.pips",
      { role: "img", "aria-label": `${wins} / ${goal}` },
      Array.from({ length: goal }, pip),
    ),
    linkButton(word(isDone ? "playMore" : wins ? "goOn" : "start"), `#learn?stage=${stage}`, {
      class: !isDone && "primary",
    }),
  );
}

const dailyHand = (daily) =>
  h(
    "div.panel",
    h("h3", word("daily")),
    h("p", daily.done ? daily.result : word("aboutDaily")),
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
      h(
        "h2",
        h("span.flame", { class: !day.is_counted && "unlit", "aria-hidden": true }, "🔥"),
        word("run", day),
      ),
      h(
        "p",
        word(day.is_counted ? "dayCounted" : "dayToCome"),
        " ",
        day.best_run > day.run && word("bestRun", day),
      ),
    ),
    h("div.games", fiveHands(day), dailyHand(daily)),
  ];
}
