// Keeps the site for use offline. `make24 site` puts BUILD above this.
// Each folder has a cache. Its files never change, so releases cannot mix.

const addressOf = (path) => new URL(path, location).href;
const cacheOf = (path) => addressOf(path.split("/")[0]);
const nameOf = (path) => path.split("/").pop();
// The page itself is among its release's files, since a host may still serve an older index.
const PAGE = `${BUILD.release}/page.txt`;
const HASHES = Object.assign({}, ...Object.values(BUILD.parts));

async function isPublished(path, response) {
  if (!response?.ok) return false;
  const digest = await crypto.subtle.digest("SHA-256", await response.clone().arrayBuffer());
  return HASHES[path] === `sha256-${btoa(String.fromCharCode(...new Uint8Array(digest)))}`;
}

// A file that is stored already is checked too, since releases share the runtimes' folders.
async function keep(path) {
  const cache = await caches.open(cacheOf(path));
  const stored = await cache.match(addressOf(path));
  if (await isPublished(path, stored).catch(() => false)) return stored;
  // The browser may have kept an earlier failure.
  for (const options of [{}, { cache: "reload" }]) {
    const response = await fetch(addressOf(path), options);
    if (!(await isPublished(path, response))) continue;
    await cache.put(addressOf(path), response.clone());
    return response;
  }
  throw new Error(`${path} is not the file that was published.`);
}

// The page keeps the large files itself. Scripts and data are kept here, when they are first used.
async function file(request, path) {
  const stored = request.cache !== "reload" && (await caches.match(request, { ignoreVary: true }));
  if (stored) return stored;
  return path in HASHES && /\.(js|json|css)$/.test(path) ? keep(path).catch(() => fetch(request)) : fetch(request);
}

const ownCaches = async () => (await caches.keys()).filter((name) => name === addressOf(nameOf(name)));

// All or nothing: the game, and each other part that has been used before.
async function install() {
  const stored = new Set();
  for (const name of await ownCaches()) {
    for (const { url } of await (await caches.open(name)).keys()) stored.add(nameOf(url));
  }
  const isUsed = ([name, files]) => ["play", "more"].includes(name) || Object.keys(files).some((path) => stored.has(nameOf(path)));
  const paths = Object.entries(BUILD.parts).filter(isUsed).flatMap(([, files]) => Object.keys(files));
  await Promise.all(paths.map(keep));
  await skipWaiting();
}

async function activate() {
  await clients.claim();
  for (const page of await clients.matchAll()) page.postMessage({ release: BUILD.release });
}

// Older folders go when no page is left that could be running them.
async function tidy(opening) {
  const others = (await clients.matchAll()).filter(({ id }) => id !== opening);
  if (others.length || registration.installing || registration.waiting) return;
  const current = [BUILD.release, ...Object.values(BUILD.runtimes)].map(addressOf);
  for (const name of await ownCaches()) if (!current.includes(name)) await caches.delete(name);
}

async function page(request) {
  const stored = await caches.match(addressOf(PAGE));
  const isRight = await isPublished(PAGE, stored).catch(() => false);
  return isRight ? new Response(stored.body, { headers: { "Content-Type": "text/html; charset=utf-8" } }) : fetch(request);
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(activate()));
addEventListener("fetch", (event) => {
  const { request } = event;
  const address = request.url.split(/[?#]/)[0];
  if (request.mode === "navigate" && [addressOf("."), addressOf("index.html")].includes(address)) {
    event.respondWith(page(request));
    event.waitUntil(new Promise((resolve) => setTimeout(resolve, 2000)).then(() => tidy(event.resultingClientId)));
  } else if (request.method === "GET" && /^[a-z-]+-[\w.]+\//.test(address.slice(addressOf(".").length))) {
    event.respondWith(file(request, address.slice(addressOf(".").length)));
  }
});
