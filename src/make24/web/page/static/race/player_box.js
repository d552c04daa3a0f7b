// The host's list of players, where she renames, merges and removes them.

import { h } from "../core/dom.js";
import { button, dialog } from "../core/parts.js";
import { language, word } from "../core/words.js";

function byName(players) {
  const { compare } = new Intl.Collator(language(), { numeric: true });
  return [...players].sort((one, other) => compare(one.name, other.name));
}

// `box.merging` is the key of a player for whom she is choosing the same pupil.
// `control` sends a verb with its fields, and may take a function for the view that follows.
export function playerBox(room, box, control) {
  const merging = room.players.find(({ key }) => key === box.merging);
  const content = () =>
    merging
      ? mergeChoices(room, box, control, merging)
      : [removedList(room, control), playerList(room, box, control)];
  return dialog("player-box", box, word("players"), box.isOpen && content());
}

function playerList({ players }, box, control) {
  const merge = ({ key, name, namesake }) =>
    confirm(word("reallyMerge", { name, namesake })) && control("merge", { key });
  const rename = ({ key, name }) => {
    const typed = prompt(word("rename"), name);
    const offerMerge = (view) => {
      const { namesake } = view.players.find((each) => each.key === key) ?? {};
      if (namesake && confirm(word("nameIsTaken", { name, namesake }))) control("merge", { key });
    };
    if (typed && typed !== name) control("rename", { key, name: typed }, offerMerge);
  };
  const remove = ({ key, name }) =>
    confirm(word("reallyRemove", { name })) && control("remove", { key });
  const choose = ({ key }) => Object.assign(box, { merging: key });
  const row = (player) =>
    h(
      "li.line",
      { key: player.key },
      h("span", player.name),
      player.namesake && button(word("sameAs", player), () => merge(player), { key: "namesake" }),
      button(word("rename"), () => rename(player), { key: "rename" }),
      players.length > 1 && button(word("mergePlayer"), () => choose(player), { key: "merge" }),
      button(word("remove"), () => remove(player), { key: "remove" }),
    );
  return h("ul#player-list", byName(players).map(row));
}

function mergeChoices({ players }, box, control, { key, name }) {
  const back = () => Object.assign(box, { merging: null });
  const merge = (into) =>
    confirm(word("reallyMerge", { name, namesake: into.name })) &&
    control("merge", { key, into: into.key });
  return h(
    "div.stack#merge-choices",
    h("p", { tabindex: -1, mounted: (question) => question.focus() }, word("whoIsSame", { name })),
    byName(players)
      .filter((each) => each.key !== key)
      .map((each) => button(each.name, () => merge(each), { key: each.key })),
    button(word("back"), back, { key: "back" }),
  );
}

function removedList({ removed, locked, phase }, control) {
  const row = ({ key, name }) =>
    h(
      "li.line",
      { key },
      h("span", name),
      button(word("letBack"), () => control("restore", { key }), { class: "once" }),
    );
  const canLock = !locked && phase !== "over";
  return (
    removed.length > 0 &&
    h(
      "div.stack#barred",
      h("p", word("aboutRemoved")),
      h("ul#removed-list", removed.map(row)),
      canLock && button(word("lock"), () => control("lock"), { class: "primary" }),
    )
  );
}
