// Keeps a whole copy of the site, for use offline. The export puts VERSION and FILES above this.
//
// A new export is fetched into a cache of its own, and waits until a page asks for it, so that no
// page ever mixes the files of two.

// Other copies of the site may share the origin, and so its caches.
const PREFIX = `cardlab ${registration.scope} `;
const CACHE = PREFIX + VERSION;

async function install() {
  const cache = await caches.open(CACHE);
  await cache.addAll(FILES.map((name) => new Request(addressOf(name), { cache: "no-cache" })));
}

/** A page is kept under its folder's address, since some hosts redirect its own to that. */
const addressOf = (name) => new URL(name.replace(/index\.html$/, ""), registration.scope);

async function activate() {
  const outdated = (await caches.keys()).filter((key) => key.startsWith(PREFIX) && key !== CACHE);
  await Promise.all(outdated.map((key) => caches.delete(key)));
  await clients.claim();
}

async function respond(request) {
  const cache = await caches.open(CACHE);
  const { origin, pathname, search } = new URL(request.url);
  const kept = await cache.match(addressOf(origin + pathname), { ignoreVary: true });
  if (kept) return kept;
  const folder = `${origin}${pathname}/`;
  if (await cache.match(folder, { ignoreVary: true })) return Response.redirect(folder + search);
  return fetch(request);
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(activate()));
addEventListener("message", () => skipWaiting());
addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method === "GET" && request.url.startsWith(registration.scope)) {
    event.respondWith(respond(request));
  }
});
