// What the projector shows in each state of a room. Each scene takes the host's state.

import { goal, table } from "../core/cards.js";
import { h } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { clockText } from "../core/parts.js";
import { ideaInSteps, ranking } from "../core/projector.js";
import { qrCode } from "../core/sharing.js";
import { word } from "../core/words.js";
import { secondsLeft } from "./room_client.js";

const PLACES = [1, 2, 3];
const FEW_NAMES = 3;
const SPARE_ADDRESSES = 2;

// A grid for that many items, with about so many rows to each column. Its text is sized to fit.
function fitted(list, items, rowsPerColumn) {
  const columns = Math.ceil(Math.sqrt(items.length / rowsPerColumn)) || 1;
  const style = { "--columns": columns, "--rows": Math.ceil(items.length / columns) || 1 };
  return h("div.fitted", h(list, { style }, items));
}

export function scene(state) {
  const { phase, pace } = state.room;
  if (state.showsEntry && phase !== "over") return lobby(state);
  return { lobby, playing: pace === "own" ? grid : together, reveal, over: podium }[phase](state);
}

function lobby({ room, entry, host }) {
  const { address, others = [], code } = entry ?? {};
  const where = address
    ? [h("p", word("goTo")), h("p#room-address", `${address.replace(/^http:\/\//, "")}#race`)]
    : h("p.warning#room-address", entry && word("loopbackOnly"));
  const addresses = others.slice(0, SPARE_ADDRESSES).join("  ");
  const spare = addresses && h("small", word("orTry", { addresses }));
  const locked = room.locked && h("p#room-locked", icon("lock"), " ", word("isLocked"));
  return [
    h(
      "div.entry",
      h("div", where, h("p#room-code", host.code), spare, locked),
      address && qrCode(code),
    ),
    fitted(
      "ul.names",
      room.players.map(({ name }) => h("li", name)),
      2,
    ),
  ];
}

function together({ room, since }) {
  return [
    h(
      "div.status",
      goal(room.board.target),
      h("b.clock", clockText(secondsLeft(room, since))),
      h("span", `${room.question} / ${room.total}`),
    ),
    room.paused ? h("p.table.banner", word("paused")) : table(room.board),
    h("p.message", word("solvedBy", { count: room.solved, total: room.solving })),
  ];
}

function grid({ room: { players, total, paused } }) {
  const row = ({ name, marks }) =>
    h(
      "li",
      h("b", name),
      [...marks.padEnd(total)].map((sign) => h("span", { "data-sign": sign }, sign)),
    );
  const count = players.filter(({ marks }) => marks.length === total).length;
  const finished = word("finishedBy", { count, total: players.length });
  return [
    h("h2", `${word(paused ? "paused" : "paceOwn")} · ${finished}`),
    fitted("ul#progress", players.map(row), 10),
  ];
}

function reveal({ room: { board, question, top }, ideas }) {
  const { found = [], unfound = [], more } = ideas?.question === question ? ideas : {};
  const shown = [
    found.map(({ steps, count }) => ideaInSteps(steps, word("foundBy", { count }))),
    unfound.map((steps) => ideaInSteps(steps, word("foundByNobody"), { class: "unfound" })),
    more > 0 && h("li.unfound", `+ ${more}`),
  ];
  const hand = `${board.table.map(({ value }) => value).join("\u2002")} → ${board.target}`;
  return [h("h2", hand), h("div.reveal", h("ol.steps", shown), ranking(top))];
}

// Those who share a place share its step.
function podium({ room: { standings } }) {
  const step = (place) => {
    const tied = standings.filter((row) => row.place === place && row.points);
    const props = { "data-place": place, style: { "--names": tied.length } };
    const each = (tag) => tied.map(({ name }) => h(tag, name));
    const names =
      tied.length > FEW_NAMES ? fitted("ul.names", each("li"), 3) : h("div.few", each("span"));
    return tied.length > 0 && h("li", props, names, h("b", tied[0].points));
  };
  const hasPoints = standings.some(({ points }) => points);
  return [
    h("h2", word("raceOver")),
    hasPoints ? h("ol.podium", PLACES.map(step)) : h("p.table.banner", word("nobodyScored")),
  ];
}
