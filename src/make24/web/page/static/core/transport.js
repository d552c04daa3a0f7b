// How a request reaches Python: over HTTP. `make24 site` puts a worker in this file's place.

const PATIENCE_MS = 12000;
let routes = {};

export const HAS_SERVER = true;
export const CAN_RUN = true;
export const RETRY_MS = 1500;
export const downloaded = Promise.resolve();
export const addressOfData = (name) => `api/page/${name}`;

// Only the static site has answers that were worked out ahead. A server needs none.
export const loadData = async () => null;

export function start(table) {
  routes = table;
}

// The server is always ready, and has nothing to say of downloads or updates.
export const prepare = () => {};
export const canPlay = () => true;
export const status = () => ({});

// The server ends a search itself within seconds, and its reply is then dropped.
export const cancelSearch = () => {};

// Only the static site has a reader of QR codes.
export const loadReader = null;

// Gives {content} with JSON or a file, {refusal, control} with a message and any control that
// it is about, or {failure} with a word's name.
export async function send(route, body, language, signal) {
  try {
    const response = await fetch(`api/page/${route}?lang=${language}`, {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify(body),
      // The server ends a teacher's jobs itself, at limits that grow with the work.
      signal: routes[route].isLong ? signal : AbortSignal.timeout(PATIENCE_MS),
    });
    if (response.status === 500) return { failure: { word: "failed", isLasting: true } };
    if (response.status === 413 && !isJson(response))
      return { failure: { word: "tooLarge", isLasting: true } };
    // A proxy answers for a server that is down, but not in JSON.
    if (!response.ok) {
      const { message, control } = await response.json();
      return { refusal: message ?? response.statusText, control };
    }
    return { content: await (isJson(response) ? response.json() : response.blob()) };
  } catch {
    return { failure: { word: "offline" } };
  }
}

const isJson = (response) => response.headers.get("Content-Type")?.includes("json");
