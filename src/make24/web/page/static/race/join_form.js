// The form that joins a room, and the question that follows if a name may be another's.

import { Refusal } from "../core/connection.js";
import { h } from "../core/dom.js";
import { form, labelled, textBox } from "../core/forms.js";
import { button, linkButton } from "../core/parts.js";
import { profileName, recall, remember, STORED } from "../core/storage.js";
import { word } from "../core/words.js";
import { keepMember, leaveRoom, memberOf } from "./members.js";
import { post } from "./room_client.js";

const DEVICE = STORED.deviceId.key;
const values = { code: "", name: profileName() };

// `choices` are the players that she may be. `ownName` is that of the one who has just left.
let state = {};
let ownName = "";

export function openForm(code) {
  values.code = code;
  state = { hasCode: Boolean(code) };
}

// With no name, the form is for the next pupil.
export function expectName(name) {
  values.name = name;
  ownName = name;
}

// A code may be typed with spaces, dashes or full-width letters, or be pasted in its link.
function readCode(typed) {
  const text = typed.normalize("NFKC").replace(/^.*#race\?/is, "");
  return text.replace(/[^\p{L}\p{N}]/gu, "").toUpperCase();
}

const randomText = () => crypto.getRandomValues(new Uint32Array(5)).join("-");

function deviceId() {
  if (!recall(DEVICE)) remember(DEVICE, randomText());
  return String(recall(DEVICE));
}

async function findChoices(connection, onJoined) {
  const asked = state;
  const code = readCode(values.code);
  connection.notice = "";
  if (!code) throw new Refusal(word("typeCode"));
  const body = { name: values.name, device: deviceId() };
  const { namesakes, current } = await connection.persist(
    () => post(`/${code}/namesakes`, memberOf(code)?.token ?? "", body),
    () => state === asked,
  );
  if (state !== asked) return;
  const choices = { code, body, namesakes, current };
  const [only] = namesakes.length === 1 && namesakes[0].has_name ? namesakes : [];
  const isSure = current ? only?.key === current.key : only?.is_here && only.name === ownName;
  if (isSure || (!current && !namesakes.length)) await enter(connection, onJoined, choices, only);
  else asked.choices = choices;
}

// With no `player`, she is new.
async function enter(connection, onJoined, { code, body, current }, player) {
  const asked = state;
  const before = memberOf(code);
  if (!current || player?.key !== current.key) {
    // If the reply is lost, the same secret brings back the same player.
    const claim = { ...body, key: player?.key, secret: randomText() };
    const { token } = await connection.persist(() => post(`/${code}/claims`, "", claim));
    keepMember({ code, token, name: player?.name ?? body.name });
    if (current) await leaveRoom(connection, before);
  }
  ownName = "";
  if (state === asked) onJoined(code);
}

function question(connection, onJoined, choices) {
  const { body, namesakes, current } = choices;
  const players = [current, ...namesakes.filter(({ key }) => key !== current?.key)].filter(Boolean);
  const choice = (text, player) =>
    button(
      text,
      () => connection.enqueue(() => enter(connection, onJoined, choices, player), "join"),
      {
        key: player?.key ?? "new",
      },
    );
  return h(
    "div.stack#which-pupil",
    h("h3", { tabindex: -1, autofocus: true }, word("whichAreYou")),
    players.map((player) => choice(word("iAm", player), player)),
    choice(
      word(namesakes.some(({ has_name }) => has_name) ? "iAmAnother" : "iAm", {
        name: body.name.trim(),
      }),
    ),
    button(word("back"), () => Object.assign(state, { choices: null }), { key: "back" }),
  );
}

// As if she had pressed Join.
export const sendForm = (connection, onJoined) =>
  connection.enqueue(() => findChoices(connection, onJoined), "join");

// `onJoined` gets the code, once this browser has a token for that room.
export function joinForm(connection, onJoined) {
  if (state.choices) return question(connection, onJoined, state.choices);
  return [
    form(
      ".stack#join-form",
      () => sendForm(connection, onJoined),
      {},
      labelled(
        word("roomCode"),
        textBox(values, "code", { required: true, autocapitalize: "characters" }),
      ),
      labelled(word("yourName"), textBox(values, "name", { required: true, maxlength: 40 })),
      h("button.primary", word("enter")),
    ),
    !state.hasCode && linkButton(word("hostRace"), "#host", { id: "host-race" }),
  ];
}
