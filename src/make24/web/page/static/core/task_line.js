// The minutes of Learn that a teacher has set, and the line that follows them on other screens.

import { h, redraw } from "./dom.js";
import { button, clockText } from "./parts.js";
import { PROFILE, profiles, recall, remember, STORED } from "./storage.js";
import { word } from "./words.js";

const { key: TASKS, version } = STORED.tasks;
const MOST_TASKS = 100;

// Each has its `player`, `lesson`, `link` and `name`, the `seconds` that are left, and a `state`:
// "starting", "playing", "finished" or "left". `before` is the wins that are not of this lesson.
const tasks = () =>
  [recall(TASKS)?.tasks ?? []].flat().filter((task) => profiles().names[task?.player] != null);

export const tasksOf = (number = PROFILE) => tasks().filter(({ player }) => player === number);

export function keepTask(task) {
  const others = tasks().filter(
    ({ player, lesson }) => player !== task.player || lesson !== task.lesson,
  );
  remember(TASKS, { version, tasks: [...others, task].slice(-MOST_TASKS) });
}

function runningTask() {
  const task = tasksOf().at(-1);
  return task?.state === "playing" ? task : null;
}

// Only this button hands in. To open a link never does.
export const wish = { handsIn: false };

export function taskLine() {
  const task = runningTask();
  if (!task) return null;
  const isUp = task.seconds <= 0;
  const handIn = () => {
    wish.handsIn = true;
    location.hash = `#task?${task.link}`;
  };
  return h(
    "p#task-line",
    h("b", task.name),
    h("span", { role: "timer" }, isUp ? word("taskTimeUp") : clockText(task.seconds)),
    button(word("handIn"), handIn, { class: isUp && "primary" }),
  );
}

// The clock runs only while Learn is in sight.
setInterval(() => {
  const task = !document.hidden && location.hash.startsWith("#learn") && runningTask();
  if (!(task?.seconds > 0)) return;
  keepTask({ ...task, seconds: task.seconds - 1 });
  redraw();
}, 1000);
