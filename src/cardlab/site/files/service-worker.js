// Keeps a whole copy of the site, for use offline. The export puts VERSION and FILES above this.
//
// A new export is fetched into a cache of its own, and takes over only when it is whole.
// offline.js then keeps the open pages from mixing the files of two.

// Other copies of the site may share the origin, and so its caches.
const PREFIX = `cardlab ${registration.scope} `;
const CACHE = PREFIX + VERSION;

async function install() {
  const cache = await caches.open(CACHE);
  await cache.addAll(FILES.map((name) => new Request(addressOf(name), { cache: "no-cache" })));
  skipWaiting();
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
  if (request.mode !== "navigate") return fetch(request);
  const hosted = await fetch(request).catch(() => undefined);
  return hosted && hosted.status !== 404 ? hosted : missingPage(cache);
}

/** The front page's file shows that an address is wrong, once it knows where the site begins. */
async function missingPage(cache) {
  const front = await cache.match(registration.scope, { ignoreVary: true });
  const html = (await front.text()).replace('href="./"', () => `href="${registration.scope}"`);
  return new Response(html, { status: 404, headers: { "Content-Type": "text/html" } });
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(activate()));
addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method === "GET" && request.url.startsWith(registration.scope)) {
    event.respondWith(respond(request));
  }
});
