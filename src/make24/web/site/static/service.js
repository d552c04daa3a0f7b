// Keeps the site for use offline. `make24 site` puts BUILD above this.
// Each folder has a cache. Its files never change, so releases cannot mix.

const addressOf = (path) => new URL(path, location).href;
const cacheOf = (path) => addressOf(path.split("/")[0]);
const nameOf = (path) => path.split("/").pop();
// The page itself is among its release's files, since a host may still serve an older index.
const [PAGE, LIST] = ["page.txt", "build.js"].map((name) => `${BUILD.release}/${name}`);

async function keep(path, size) {
  const cache = await caches.open(cacheOf(path));
  if (await cache.match(addressOf(path))) return;
  let response = await fetch(addressOf(path));
  // The browser may have kept an earlier failure.
  if (!response.ok) response = await fetch(addressOf(path), { cache: "reload" });
  const { byteLength } = await response.clone().arrayBuffer();
  if (!response.ok || byteLength !== (size ?? byteLength)) throw new Error(`${path} is not the file that was published.`);
  await cache.put(addressOf(path), response);
}

const ownCaches = async () => (await caches.keys()).filter((name) => name === addressOf(nameOf(name)));

// All or nothing: the game, and each other part that has been used before.
async function install() {
  const stored = new Set();
  for (const name of await ownCaches()) {
    for (const { url } of await (await caches.open(name)).keys()) stored.add(nameOf(url));
  }
  const isUsed = ([name, files]) => name === "play" || Object.keys(files).some((path) => stored.has(nameOf(path)));
  const files = Object.entries(BUILD.parts).filter(isUsed).flatMap(([, files]) => Object.entries(files));
  await Promise.all([[PAGE], [LIST], ...files].map(([path, size]) => keep(path, size)));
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
  return stored ? new Response(stored.body, { headers: { "Content-Type": "text/html; charset=utf-8" } }) : fetch(request);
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
    event.respondWith(caches.match(request, { ignoreVary: true }).then((stored) => stored ?? fetch(request)));
  }
});
