// Hand-ins that wait on this device until Python puts them into a class book.
// An earlier release kept all hand-ins here, with the class list.

import { recall, remember, STORED } from "./storage.js";

const { key: WAITING, version } = STORED.handIns;
const LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567";

export function handIns() {
  const { links, classList } = recall(WAITING) ?? {};
  return { version, links: Array.isArray(links) ? links : [], classList: classList ?? "" };
}

// False if the browser has no room for them.
export const keepHandIns = (links) =>
  remember(WAITING, { ...handIns(), links: [...new Set([...handIns().links, ...links])] });

export function releaseHandIns(taken) {
  const links = handIns().links.filter((link) => !taken.includes(link));
  remember(WAITING, { version, links, classList: "" });
}

// The `link`, `name` and `title` of a whole hand-in, without Python. Anything else gives null.
export async function glanceAt(text) {
  const [link, letters] = text.match(/v=1&d=([A-Z2-7]+)(?=$|&inbox=)/) ?? [];
  if (!link) return null;
  const bits = [...letters].map((each) => LETTERS.indexOf(each).toString(2).padStart(5, "0"));
  const bytes = Uint8Array.from(bits.join("").match(/.{8}/g) ?? [], (byte) => parseInt(byte, 2));
  try {
    const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
    const [set, name] = await new Response(stream).json();
    const fields = new URLSearchParams(set);
    return fields.has("timed") ? null : { link, name: String(name), title: fields.get("title") };
  } catch {
    return null;
  }
}
