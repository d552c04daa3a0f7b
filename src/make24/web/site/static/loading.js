// The site's large files. The page downloads each once, for all its workers, and keeps it.

import BUILD from "./build.js";

const ROOT = new URL("..", import.meta.url);
const STALLED_MS = 45000;

// By path: the `content` so far, its `length`, and a promise that it is `whole`.
const downloads = new Map();
let lastPieceAt = -Infinity;
let onProgress = () => {};

export function watchProgress(listener) {
  onProgress = listener;
}

export const isMoving = () => performance.now() - lastPieceAt < 3000;

// A worker imports scripts for itself, and the page has its own files already.
const isForWorkers = (path) => /\.(wasm|zip|typ|ttf|otf)$|-lock\.json$/.test(path);
const sizesOf = (parts) =>
  parts.flatMap((part) => Object.entries(BUILD.parts[part])).filter(([path]) => isForWorkers(path));

export function progressOf(parts) {
  const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
  const sizes = sizesOf(parts);
  return {
    done: sum(sizes.map(([path]) => downloads.get(path)?.length ?? 0)),
    total: sum(sizes.map(([, size]) => size)),
    isMoving: isMoving(),
    isKept: Boolean(globalThis.caches),
  };
}

// The content of each file of these parts, by its path.
export async function load(parts) {
  const files = sizesOf(parts).map(async ([path, size]) => [path, await loadFile(path, size)]);
  return Object.fromEntries(await Promise.all(files));
}

function loadFile(path, size) {
  if (!downloads.has(path)) downloads.set(path, { content: new Uint8Array(size), length: 0 });
  const file = downloads.get(path);
  file.whole ??= fromCacheOrNetwork(path, file).catch((error) => {
    Object.assign(file, { whole: null, hasFailed: true });
    throw error;
  });
  return file.whole;
}

async function fromCacheOrNetwork(path, file) {
  const address = new URL(path, ROOT).href;
  // Plain HTTP has no caches, and any cache may be full. The page then works only online.
  const cache = await globalThis.caches
    ?.open(new URL(path.split("/")[0], ROOT).href)
    .catch(() => null);
  const stored = await cache?.match(address);
  if (stored) {
    file.content = new Uint8Array(await stored.arrayBuffer());
    file.length = file.content.length;
  } else {
    await download(address, file);
    await cache?.put(address, new Response(file.content)).catch(() => {});
  }
  onProgress();
  return file.content;
}

// It goes on from where an earlier try stopped. It fails only when nothing at all is arriving,
// since on a slow line one file may wait long behind the others.
async function download(address, file) {
  const stopper = new AbortController();
  const startedAt = performance.now();
  const isStalled = () => performance.now() - Math.max(lastPieceAt, startedAt) > STALLED_MS;
  const watch = setInterval(() => isStalled() && stopper.abort(), 1000);
  try {
    // The browser may have kept an earlier failure.
    const cache = file.hasFailed ? "no-store" : "default";
    const headers = file.length ? { Range: `bytes=${file.length}-` } : {};
    const response = await fetch(address, { headers, cache, signal: stopper.signal });
    if (!response.ok) throw new Error(`${address} is missing.`);
    if (response.status !== 206) file.length = 0;
    await readInto(file, response.body.getReader());
  } finally {
    clearInterval(watch);
  }
}

async function readInto(file, reader) {
  for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
    if (file.length + piece.value.length > file.content.length) {
      file.length = 0;
      break;
    }
    file.content.set(piece.value, file.length);
    file.length += piece.value.length;
    lastPieceAt = performance.now();
    onProgress();
  }
  if (file.length !== file.content.length)
    throw new Error("This is not the file that was published.");
}
