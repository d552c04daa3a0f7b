// How the page talks to a room on the server.

import { Refusal, Unreachable } from "./connection.js";
import { language } from "./words.js";

const PATIENCE_MS = 12000;
const SILENCE_MS = 25000; // the server sends something every 10 s
const RETRY_MS = 1000;
const FINAL = [401, 403, 404];

async function fetched(path, token, options) {
  const headers = { "Content-Type": "application/json", Authorization: `Bearer ${token}` };
  const response = await fetch(`api/rooms${path}?lang=${language()}`, {
    headers,
    ...options,
  }).catch(() => null);
  if (response?.ok) return response;
  // A proxy answers for a server that is down, but not in JSON.
  const { message } = (await response?.json().catch(() => null)) ?? {};
  throw message
    ? Object.assign(new Refusal(message), { status: response.status })
    : new Unreachable("offline");
}

export const call = (method, path, token, body) =>
  fetched(path, token, {
    method,
    body: JSON.stringify(body),
    signal: AbortSignal.timeout(PATIENCE_MS),
  });

export const post = async (path, token, body) => (await call("POST", path, token, body)).json();
export const get = async (path, token) => (await call("GET", path, token)).json();

// Gives `onView` each view of a room, and null while it is out of reach, until `stop` is called.
// EventSource cannot send a token, so the stream is read here.
export function watch({ code, token }, onView, onRefusal) {
  let connection;
  let isStopped = false;
  const reconnect = () => document.hidden || connection.abort();

  async function listen() {
    connection = new AbortController();
    let silence;
    const heard = () => {
      clearTimeout(silence);
      silence = setTimeout(() => connection.abort(), SILENCE_MS);
    };
    try {
      heard();
      const response = await fetched(`/${code}/events`, token, { signal: connection.signal });
      const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
      let rest = "";
      for (let part = await reader.read(); !part.done; part = await reader.read()) {
        heard();
        const lines = (rest + part.value).split("\n");
        rest = lines.pop();
        const latest = lines.findLast((line) => line.startsWith("data:"));
        if (latest && !isStopped) onView(JSON.parse(latest.slice("data:".length)));
      }
    } catch (error) {
      if (FINAL.includes(error.status) && !isStopped) {
        stop();
        onRefusal(error.message);
      }
    }
    clearTimeout(silence);
    if (isStopped) return;
    onView(null);
    setTimeout(() => isStopped || listen(), RETRY_MS);
  }

  function stop() {
    isStopped = true;
    connection.abort();
    removeEventListener("online", reconnect);
    document.removeEventListener("visibilitychange", reconnect);
  }

  // A phone that wakes up may hold a dead connection.
  addEventListener("online", reconnect);
  document.addEventListener("visibilitychange", reconnect);
  listen();
  return stop;
}

// The seconds left in a view that came at `since`.
export const secondsLeft = (view, since) =>
  Math.ceil(
    Math.max(view.seconds_left - (view.paused ? 0 : (performance.now() - since) / 1000), 0),
  );
