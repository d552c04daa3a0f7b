// How the page talks to an inbox on the server.

const PATIENCE_MS = 12000;

export const post = (path, body) =>
  fetch(`api/inboxes${path}`, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
    signal: AbortSignal.timeout(PATIENCE_MS),
  });

// A proxy answers for a server that is down, but not in JSON.
export const isOurs = (response) => response.headers.get("Content-Type")?.includes("json");
