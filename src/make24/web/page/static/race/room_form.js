// The form that makes a room, and the rooms that this browser has made.

import { h, redraw } from "../core/dom.js";
import { choices, form, labelled, list, textBox } from "../core/forms.js";
import { recall, remember, STORED } from "../core/storage.js";
import { language, word } from "../core/words.js";
import { withInbox } from "../teach/assigning.js";
import { askerOf, askShelf, chooseClass, currentKey, ownClasses } from "../teach/books.js";
import { loadShelf } from "../teach/shelf.js";
import { get, post } from "./room_client.js";

const KEY = STORED.hostedRooms.key;
// Most of a beginner's tries take over a minute, even on easy hands.
const values = { set: "", count: "10", level: "1", seconds: "120" };
const views = new Map(); // of each room, once the server has sent it

// By the room's code.
export const hostTokens = () => recall(KEY)?.rooms ?? {};
const keep = (rooms) => remember(KEY, { version: STORED.hostedRooms.version, rooms });

export const forgetRoom = (code) =>
  keep(Object.fromEntries(Object.entries(hostTokens()).filter(([each]) => each !== code)));

export async function openForm(set) {
  values.set = set;
  loadShelf().then(redraw, () => {});
  for (const [code, token] of Object.entries(hostTokens()).reverse()) {
    try {
      views.set(code, await get(`/${code}`, token));
    } catch (error) {
      if (error.status === 404) forgetRoom(code);
    }
    redraw();
  }
}

// A set that is a lesson already has its class.
const isLesson = () => /[?&]lesson=/.test(values.set);
let isForClass = false;

// It is the class that is open, since she may have opened another since the last race.
function classKey() {
  const isOwn = ownClasses().some(([key]) => key === currentKey());
  return isForClass && isOwn && !isLesson() ? currentKey() : "";
}

function classList() {
  const oninput = ({ target }) => {
    isForClass = Boolean(target.value);
    if (isForClass) chooseClass(target.value);
  };
  const options = [["", word("noClass")], ...ownClasses()];
  return list({ class: classKey() }, "class", options, { oninput });
}

// The name of the class whose book gets a room's marks.
export const classOf = (lesson) => ownClasses().find(([key]) => key === lesson?.[0])?.[1];

async function makeRoom(connection) {
  const { set, count, level, stage, seconds, pace } = values;
  const kind = stage ? { stage } : { level, values: values.values };
  const own = !set.includes("inbox=") && set.match(/[?&]class=(\w+)/)?.[1];
  const hands = set.trim()
    ? { set: own ? withInbox(own, set) : set }
    : { count: Number(count), ...kind };
  if (classKey()) {
    const time = new Date().toTimeString().slice(0, 5);
    const asked = { key: classKey(), link: set.trim(), count, kind, time };
    const { key, link } = await askShelf(askerOf(connection), "set_hands", asked);
    values.set = withInbox(key, link);
    return makeRoom(connection);
  }
  const body = { ...hands, seconds: Number(seconds), pace };
  const { code, token } = await connection.persist(() => post("", "", body));
  keep({ ...hostTokens(), [code]: token });
  values.set = ""; // or the next race would go into this one's lesson
  location.hash = `#host?${code}`;
}

function roomLink(code) {
  const { title, made, phase, paused, lesson } = views.get(code) ?? {};
  const style = { dateStyle: "medium", timeStyle: "short" };
  const about = phase && [
    classOf(lesson),
    title || word("race"),
    new Date(1000 * made).toLocaleString(language(), style),
    paused ? word("paused") : word(`phase ${phase}`),
  ];
  return h(
    "a.button",
    { key: code, href: `#host?${code}` },
    h("b", code),
    about && h("small", about.filter(Boolean).join(" · ")),
  );
}

export function roomForm(connection) {
  const dealt = { disabled: Boolean(values.set.trim()) };
  const unstaged = { disabled: dealt.disabled || Boolean(values.stage) };
  const codes = Object.keys(hostTokens()).reverse();
  return form(
    ".panel.sheet.stack#host-form",
    () => connection.enqueue(() => makeRoom(connection), "make"),
    {},
    h("h2", word("hostRace")),
    labelled(word("presentSource"), textBox(values, "set")),
    h(
      "div.fields",
      labelled(word("count"), list(values, "count", ["5", "10", "15", "20"], dealt)),
      labelled(word("field stage"), list(values, "stage", choices("sheet stage"), dealt)),
      labelled(word("level"), list(values, "level", choices("dealLevel"), unstaged)),
      labelled(word("values"), textBox(values, "values", { placeholder: "1-13", ...unstaged })),
      labelled(word("countdown"), list(values, "seconds", ["20", "30", "60", "120", "300"])),
      labelled(word("pace"), list(values, "pace", choices("pace"))),
      ownClasses().length > 0 && !isLesson() && labelled(word("marksGoTo"), classList()),
    ),
    h("button.primary", word("makeRoom")),
    codes.length > 0 && h("div#own-rooms", h("p", word("ownRooms")), codes.map(roomLink)),
  );
}
