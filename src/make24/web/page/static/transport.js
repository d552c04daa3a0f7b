// How a request reaches Python: over HTTP. `make24 site` puts a worker in this file's place.

const PATIENCE_MS = 12000;
let routes = {};

export const HAS_SERVER = true;
export const WORDS = "api/page/words";

export const start = (_word, table) => (routes = table);

// The server ends a search itself within seconds, and its reply is then dropped.
export const cancelSearch = () => {};

// Gives {content} with JSON or a file, or {refusal} with a message. Throws if Python is out of reach.
export async function send(route, body, language) {
  const response = await fetch(`api/page/${route}?lang=${language}`, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
    // The server ends a teacher's jobs itself, at limits that grow with the work.
    signal: routes[route].isTeaching ? null : AbortSignal.timeout(PATIENCE_MS),
  });
  if (!response.ok) return { refusal: (await response.json()).message };
  const isJson = response.headers.get("Content-Type").includes("json");
  return { content: await (isJson ? response.json() : response.blob()) };
}

export const UNREACHABLE = "offline";
