// Keeps a whole copy of the site, for use offline.
//
// A new export is fetched into a cache of its own, and takes over only when every file has the
// right digest. If one has not, as during an upload, the browser tries again on the next visit.
// offline.js keeps the open pages from mixing the files of two exports.

/* global EXPORT */
/**
 * What the export writes above this, as EXPORT. The pages are not fetched, because some hosts
 * change HTML as they serve it.
 * @type {{ version: string, digests: Record<string, string>, pages: Record<string, string> }}
 */
// @ts-expect-error It is defined only in the exported file.
const { version, digests, pages } = EXPORT;
const serviceWorker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = serviceWorker.registration;

// Other copies of the site may share the origin, and so its caches.
const PREFIX = `cardlab ${scope} `;
const CACHE = PREFIX + version;

async function install() {
  const cache = await caches.open(CACHE);
  const keep = async (/** @type {string} */ name) => {
    const add = (/** @type {RequestCache} */ mode) =>
      cache.add(new Request(scope + name, { cache: mode, integrity: digests[name] }));
    // With the right digest, a copy that the browser already has is as good as the host's.
    await add("force-cache").catch(() => add("reload"));
  };
  const outcomes = await Promise.allSettled(Object.keys(digests).map(keep));
  const failure = outcomes.find((outcome) => outcome.status === "rejected");
  if (failure) {
    await caches.delete(CACHE);
    throw failure.reason;
  }
  serviceWorker.skipWaiting();
}

async function activate() {
  const outdated = (await caches.keys()).filter((key) => key.startsWith(PREFIX) && key !== CACHE);
  await Promise.all(outdated.map((key) => caches.delete(key)));
  await serviceWorker.clients.claim();
}

/** @param {string} html */
const page = (html, status = 200) =>
  new Response(html, { status, headers: { "Content-Type": "text/html; charset=utf-8" } });

/** @param {Request} request */
async function respond(request) {
  const { origin, pathname, search } = new URL(request.url);
  const name = (origin + pathname).slice(scope.length).replace(/index\.html$/, "");
  if (Object.hasOwn(pages, name)) return page(pages[name]);
  if (Object.hasOwn(pages, `${name}/`)) return Response.redirect(`${scope}${name}/${search}`);
  const kept = await caches.match(scope + name, { cacheName: CACHE, ignoreVary: true });
  if (kept) return kept;
  if (request.mode !== "navigate") return fetch(request);
  const hosted = await fetch(request).catch(() => undefined);
  if (hosted && hosted.status !== 404) return hosted;
  // The front page's file shows that an address is wrong, once it knows where the site begins.
  return page(
    pages[""].replace('href="./"', () => `href="${scope}"`),
    404,
  );
}

serviceWorker.addEventListener("install", (event) => event.waitUntil(install()));
serviceWorker.addEventListener("activate", (event) => event.waitUntil(activate()));
serviceWorker.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method === "GET" && request.url.startsWith(scope)) {
    event.respondWith(respond(request));
  }
});
