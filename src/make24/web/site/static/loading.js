// The worker's downloads: counted for the progress bar, checked, and kept for use offline.

import BUILD from "./build.js";

const ROOT = new URL("..", import.meta.url);
const STALLED_MS = 45000;

const fromNetwork = fetch.bind(globalThis);
const progress = { done: 0, total: 0 };

export const addressOf = (path) => new URL(path, ROOT).href;

// A promise of each wanted file of a part, by its path.
export function load(part, isWanted = () => true) {
  const sizes = Object.entries(BUILD.parts[part]).filter(([path]) => isWanted(path));
  if (progress.done === progress.total) progress.done = progress.total = 0;
  for (const [, size] of sizes) progress.total += size;
  advance(0);
  return Object.fromEntries(sizes.map(([path, size]) => [path, kept(path, size)]));
}

function advance(bytes) {
  const percent = () => Math.floor((100 * progress.done) / progress.total);
  const before = percent();
  progress.done += bytes;
  if (!bytes || percent() > before) postMessage({ progress });
}

async function kept(path, size) {
  // Plain HTTP has no caches, and any cache may be full. The page then works only online.
  const cache = await globalThis.caches?.open(addressOf(path.split("/")[0])).catch(() => null);
  const stored = await cache?.match(addressOf(path));
  const content = await (stored ? stored.arrayBuffer() : downloaded(path, size));
  if (stored) advance(size);
  else cache?.put(addressOf(path), asResponse(path, content)).catch(() => {});
  return content;
}

// A script that never arrives would otherwise be waited for in silence.
export const imported = (path) =>
  Promise.race([import(addressOf(path)), new Promise((_, reject) => setTimeout(reject, STALLED_MS, new Error(`${path} stalled.`)))]);

export function asResponse(path, content) {
  const type = { js: "text/javascript", wasm: "application/wasm" }[path.split(".").pop()];
  return new Response(content, { headers: type ? { "Content-Type": type } : {} });
}

async function downloaded(path, size) {
  const stopper = new AbortController();
  let timer = setTimeout(() => stopper.abort(), STALLED_MS);
  const reader = (await fromNetwork(addressOf(path), { signal: stopper.signal })).body.getReader();
  const content = new Uint8Array(size);
  let length = 0;
  for (let piece; !(piece = await reader.read()).done; length += piece.value.length) {
    content.set(piece.value, length);
    advance(piece.value.length);
    clearTimeout(timer);
    timer = setTimeout(() => stopper.abort(), STALLED_MS);
  }
  clearTimeout(timer);
  if (length !== size) throw new Error(`${path} is not the file that was published.`);
  return content.buffer;
}
