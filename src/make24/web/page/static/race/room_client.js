// How the page talks to a room on the server.

import { Refusal, Unreachable } from "../core/connection.js";
import { language } from "../core/words.js";

const PATIENCE_MS = 12000;
const SILENCE_MS = 25000; // the server sends something every 10 s
const POLL_MS = 700;
const FINAL = [401, 403, 404, 410];

async function fetched(path, token, options) {
  const headers = { "Content-Type": "application/json", Authorization: `Bearer ${token}` };
  const response = await fetch(`api/rooms${path}?lang=${language()}`, {
    headers,
    ...options,
  }).catch(() => null);
  if (response?.ok) return response;
  // A proxy answers for a server that is down, but not in JSON.
  const { message, reason } = (await response?.json().catch(() => null)) ?? {};
  throw message
    ? Object.assign(new Refusal(message), { status: response.status, reason })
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

// A browser keeps only six connections to a server, for all its tabs together. So the tab that
// was looked at last holds the stream, and the others ask again and again.
const tabs = new BroadcastChannel("make24.rooms");

// Gives `onView` each view of a room, and null while it is out of reach, until `stop` is called.
export function watch({ code, token }, onView, onRefusal) {
  let connection = new AbortController();
  let [isStopped, hasStream] = [false, true];
  const tell = (view) => isStopped || onView(view);

  function takeStream() {
    if (document.hidden) return;
    hasStream = true;
    tabs.postMessage("taken");
    connection.abort();
  }

  function yieldStream() {
    hasStream = false;
    connection.abort("yielded");
  }

  async function listen() {
    while (!isStopped) {
      connection = new AbortController();
      try {
        if (hasStream) await readStream(`/${code}/events`, token, connection, tell);
        else tell(await get(`/${code}`, token));
      } catch (error) {
        if (FINAL.includes(error.status) && !isStopped) {
          stop();
          onRefusal(error);
        }
        if (connection.signal.reason !== "yielded") tell(null);
      }
      await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    }
  }

  function stop() {
    isStopped = true;
    connection.abort();
    tabs.removeEventListener("message", yieldStream);
    removeEventListener("online", takeStream);
    document.removeEventListener("visibilitychange", takeStream);
  }

  tabs.addEventListener("message", yieldStream);
  // A phone that wakes up may hold a dead connection.
  addEventListener("online", takeStream);
  document.addEventListener("visibilitychange", takeStream);
  tabs.postMessage("taken");
  listen();
  return stop;
}

// EventSource cannot send a token, so the stream is read here.
async function readStream(path, token, connection, onView) {
  let silence;
  const heard = () => {
    clearTimeout(silence);
    silence = setTimeout(() => connection.abort(), SILENCE_MS);
  };
  try {
    heard();
    const response = await fetched(path, token, { signal: connection.signal });
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    let rest = "";
    for (let part = await reader.read(); !part.done; part = await reader.read()) {
      heard();
      const lines = (rest + part.value).split("\n");
      rest = lines.pop();
      const latest = lines.findLast((line) => line.startsWith("data:"));
      if (latest) onView(JSON.parse(latest.slice("data:".length)));
    }
  } finally {
    clearTimeout(silence);
  }
}

// The seconds left in a view that came at `since`.
export const secondsLeft = (view, since) =>
  Math.ceil(
    Math.max(view.seconds_left - (view.paused ? 0 : (performance.now() - since) / 1000), 0),
  );
