// How the page talks to an inbox on the server.

const PATIENCE_MS = 12000;

export const call = (path, options) =>
  fetch(`api/inboxes${path}`, { ...options, signal: AbortSignal.timeout(PATIENCE_MS) });

export const post = (path, body) =>
  call(path, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
  });

// A proxy answers for a server that is down, but not in JSON.
export const isOurs = (response) => response.headers.get("Content-Type")?.includes("json");
