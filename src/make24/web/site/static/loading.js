// The site's large files. The page downloads each once, for all its workers, checks it and keeps it.

import BUILD from "./build.js";
import { hasHash } from "./checking.js";

const ROOT = new URL("..", import.meta.url);
const STALLED_MS = 45000;

// By path: its `hash`, the `content` so far, its `length`, and a promise that it is `whole`.
const downloads = new Map();
let lastPieceAt = -Infinity;
let onProgress = () => {};

export function watchProgress(listener) {
  onProgress = listener;
}

export const isMoving = () => performance.now() - lastPieceAt < 3000;

const filesOf = (parts) => parts.flatMap((part) => Object.entries(BUILD.parts[part]));

export function progressOf(parts) {
  const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
  const files = filesOf(parts);
  return {
    done: sum(files.map(([path]) => downloads.get(path)?.length ?? 0)),
    total: sum(files.map(([, { size }]) => size)),
    isMoving: isMoving(),
    isKept: Boolean(globalThis.caches),
  };
}

// The content of each file of these parts, by its path.
export async function load(parts) {
  const files = filesOf(parts).map(async ([path, about]) => [path, await loadFile(path, about)]);
  return Object.fromEntries(await Promise.all(files));
}

function loadFile(path, { size, hash }) {
  if (!downloads.has(path)) downloads.set(path, { hash, content: new Uint8Array(size), length: 0 });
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
  const stored = await storedContent(cache, address, file.hash);
  if (stored) Object.assign(file, { content: stored, length: stored.length });
  else {
    await downloadChecked(address, file);
    await cache?.put(address, new Response(file.content)).catch(() => {});
  }
  onProgress();
  return file.content;
}

async function storedContent(cache, address, hash) {
  const content = await cache
    ?.match(address)
    .then((stored) => stored?.arrayBuffer())
    .catch(() => null);
  if (content && (await hasHash(content, hash))) return new Uint8Array(content);
  // The service worker would answer the download with this same wrong file.
  await cache?.delete(address).catch(() => {});
  return null;
}

// A wrong file may have come from the browser's own cache, so the host is asked again at once.
async function downloadChecked(address, file) {
  for (let tries = 0; tries < 2; tries++) {
    await download(address, file);
    if (file.length === file.content.length && (await hasHash(file.content, file.hash))) return;
    Object.assign(file, { length: 0, hasFailed: true });
  }
  throw new Error(`${address} is not the file that was published.`);
}

// It goes on from where an earlier try was cut off. It fails only when nothing at all is arriving,
// since on a slow line one file may wait long behind the others.
async function download(address, file) {
  const stopper = new AbortController();
  const startedAt = performance.now();
  const isStalled = () => performance.now() - Math.max(lastPieceAt, startedAt) > STALLED_MS;
  const watch = setInterval(() => isStalled() && stopper.abort(), 1000);
  try {
    // This replaces an earlier failure that the browser has kept.
    const cache = file.hasFailed ? "reload" : "default";
    const headers = file.length ? { Range: `bytes=${file.length}-` } : {};
    const response = await fetch(address, { headers, cache, signal: stopper.signal });
    if (response.status === 416) return; // the host has nothing after what came before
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
      return reader.cancel();
    }
    file.content.set(piece.value, file.length);
    file.length += piece.value.length;
    lastPieceAt = performance.now();
    onProgress();
  }
}

// What Python worked out ahead, or null if it cannot be had.
export async function loadData(name) {
  const address = new URL(`${name}.json`, import.meta.url);
  for (const options of [{}, { cache: "reload" }]) {
    const content = await fetch(address, options)
      .then((response) => response.arrayBuffer())
      .catch(() => null);
    if (content && (await hasHash(content, BUILD.data[name])))
      return JSON.parse(new TextDecoder().decode(content));
  }
  return null;
}
