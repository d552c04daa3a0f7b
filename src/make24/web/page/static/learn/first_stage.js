// The first stage while Python is still loading. Each reply, and the progress that goes with it,
// was worked out ahead. So what is stored is what Python would have stored, and Python goes on from it.

import { today } from "../core/parts.js";
import { forNewcomer, nameOfMove } from "../core/precomputed.js";
import { prefer, saved } from "../core/storage.js";

const newDevice = () => Math.random().toString(16).slice(2, 9);

// The fields of her progress in that state, on this day and this device.
function fieldsIn(state, stage, device) {
  const text = JSON.stringify(state.saved)
    .replaceAll(stage.today, today())
    .replaceAll(JSON.stringify(stage.device), () => JSON.stringify(device));
  return JSON.parse(text);
}

// The state that is exactly her progress, if there is one.
function stateOf(progress, stage) {
  const [start] = stage.states;
  if (!progress) return start;
  if (progress.sums === "on" || progress.version !== start.saved.version) return null;
  if (!progress.path && !progress.lesson && !progress.logs) return start;
  const state = stage.states[progress.lesson?.turn];
  if (!state?.round) return null;
  const isHers = ([name, value]) => JSON.stringify(progress[name]) === JSON.stringify(value);
  return Object.entries(fieldsIn(state, stage, progress.device)).every(isHers) ? state : null;
}

function nameOfAction({ do: verb, stage, test, is_new: isNew, move }) {
  if (verb === "open") return test ? "" : `open ${stage}${isNew ? " new" : ""}`;
  return verb === "play" ? `play ${nameOfMove(move)}` : verb;
}

// The view after an action of the route "learn", or null if only Python can tell.
export async function knownView(action) {
  if (saved()?.lesson?.stage > 1 || action.table !== undefined) return null;
  const { stage } = (await forNewcomer()) ?? {};
  const progress = saved();
  const state = stage && stateOf(progress, stage);
  if (!state) return null;
  if (action.do === "map") return state.map;
  // Another tab may have played on.
  if (action.do !== "open" && action.turn !== state.round?.turn) return null;
  const after = stage.states[state.next[nameOfAction(action)]];
  if (!after) return null;
  prefer(fieldsIn(after, stage, progress?.device || newDevice()));
  return after.round;
}
