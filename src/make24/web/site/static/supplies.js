// What a worker needs before it can work: its files, which the page sends, and its scripts.

const ROOT = new URL("..", import.meta.url);

export const addressOf = (path) => new URL(path, ROOT).href;

// The next files that the page sends, by their paths.
export const nextFiles = () =>
  new Promise((resolve) =>
    addEventListener("message", ({ data }) => data.files && resolve(data.files)),
  );

export const importAll = (paths) => Promise.all(paths.map((path) => import(addressOf(path))));
