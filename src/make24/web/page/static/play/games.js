// The Games screen: a tile for each way to play, the sets that were played, and the record.

import { Connection } from "../core/connection.js";
import { h } from "../core/dom.js";
import { icon, withIcons } from "../core/icons.js";
import { button, today } from "../core/parts.js";
import { recordLoader } from "../core/progress.js";
import { word } from "../core/words.js";
import { recordPanel } from "./record.js";
import { recentSets, startRun } from "./sets.js";
import { shareDaily } from "./today.js";

const LEVELS = [1, 2, 3, 4, 5];
// A tile's picture is a few cards and what they make, on a colour of its own.
const GAMES = [
  { rules: "classic", about: "aboutClassic", cards: "A 5 J 8", makes: "24", hue: 152 },
  { rules: "ten", about: "aboutTen", cards: "1 1 9 9", makes: "10", hue: 340 },
  { rules: "countdown", about: "aboutCountdown", cards: "75 50 6 3", makes: "952", hue: 222 },
  { rules: "krypto", about: "aboutKrypto", cards: "2 7 11 5 19", makes: "?", hue: 272 },
  { rules: "fours", about: "aboutFours", cards: "4 4 4 4", makes: "√ !", hue: 22 },
  {
    rules: "year",
    about: "aboutYear",
    cards: [...today().slice(0, 4)].join(" "),
    makes: "1–100",
    hue: 190,
  },
];

export const connection = new Connection();
const state = { record: null };

export const open = recordLoader(connection, state);
export const translate = open;

function picture({ cards, makes, hue }) {
  const faces = Array.isArray(cards) ? cards : cards.split(" ");
  const card = (face, index) =>
    h("span", { style: { "--turn": index - (faces.length - 1) / 2 } }, face);
  return h(
    "span.picture",
    { "aria-hidden": true, style: { "--hue": hue } },
    h("span.fan", faces.map(card)),
    h("b", makes),
  );
}

const tile = (href, art, name, about, props = {}) =>
  h("a.tile-link", { href, ...props }, picture(art), h("b", name), h("small", about));

function tenHands(bests) {
  const levelButton = (level) =>
    button(
      [
        word("levelNumber", { level }),
        h(
          "small",
          bests[level] ? word("best", { time: bests[level] }) : withIcons("★".repeat(level)),
        ),
      ],
      () => startRun(connection, level),
    );
  return h(
    "div.panel#ten-hands",
    h(
      "div.line",
      picture({ cards: [icon("clock")], makes: "×10", hue: 42 }),
      h("div", h("h2", word("tenHands")), h("p", word("aboutTenHands"))),
    ),
    h("div.actions#runs", LEVELS.map(levelButton)),
  );
}

function setLink({ address, title, date, place, total, headline }) {
  const standing = headline ?? word("resumeAt", { place, total });
  return h(
    "li",
    h(
      "a.button",
      { href: address, class: !headline && "primary" },
      h("span", withIcons(`${title} · ${standing}`)),
      h("small", date),
    ),
  );
}

export function view() {
  const { bests = {}, daily } = state.record ?? {};
  const sets = recentSets();
  const [begun, finished] = [
    sets.filter((set) => !set.headline),
    sets.filter((set) => set.headline),
  ];
  const dailyState = [
    daily?.done ? withIcons(daily.result) : word("aboutDaily"),
    " ",
    daily?.run > 0 && word("run", daily),
  ];
  return [
    begun.length > 0 && h("ul.sets#begun", begun.slice(0, 3).map(setLink)),
    h(
      "div.tiles",
      GAMES.map((game) =>
        tile(`#play?game=${game.rules}`, game, word(`rules ${game.rules}`), word(game.about)),
      ),
      tile(
        "#play?daily",
        { cards: "? ? ? ?", makes: icon("flame"), hue: 4 },
        word("daily"),
        h("span#daily-state", dailyState),
        { id: "daily" },
      ),
      tile(
        "#duel",
        { cards: [icon("left"), icon("right")], makes: "1 : 1", hue: 205 },
        word("duel"),
        word("aboutDuel"),
      ),
      tile(
        "#race",
        { cards: "2 1 3", makes: icon("trophy"), hue: 300 },
        word("joinRace"),
        word("aboutRace"),
      ),
      tile(
        "#host",
        { cards: "K 7 Q 2 M", makes: icon("phone"), hue: 95 },
        word("hostRace"),
        word("aboutHosting"),
      ),
    ),
    daily?.done && button(word("shareResult"), () => shareDaily(daily), { id: "share-daily" }),
    tenHands(bests),
    finished.length > 0 &&
      h("div.panel", h("h2", word("finishedSets")), h("ul.sets#finished", finished.map(setLink))),
    state.record && recordPanel(state.record),
  ];
}
