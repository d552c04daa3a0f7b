// How a request reaches Python: over HTTP. `make24 site` puts a worker in this file's place.

const PATIENCE_MS = 12000;
// The server ends these itself, at limits that grow with the work.
const LONG = ["plan", "worksheet", "hands", "mark"];

export const WORDS = "api/page/words";

export const start = () => {};

// Gives {content} with JSON or a file, or {refusal} with a message. Throws if Python is out of reach.
export async function send(route, body, language) {
  const response = await fetch(`api/page/${route}?lang=${language}`, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
    signal: LONG.includes(route) ? null : AbortSignal.timeout(PATIENCE_MS),
  });
  if (!response.ok) return { refusal: (await response.json()).message };
  const isJson = response.headers.get("Content-Type").includes("json");
  return { content: await (isJson ? response.json() : response.blob()) };
}

export const UNREACHABLE = "offline";
