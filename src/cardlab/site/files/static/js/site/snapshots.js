// Keeps a snapshot of Python's memory, taken when it has started, so that later visits skip that.
// It is kept with a digest of the code that was loaded, and is of no use with any other code.

// Writing 30 MB would slow the page's first answers.
const FIRST_ANSWERS_MILLISECONDS = 500;

/** @param {string} base The site's front page. Other copies of the site may share the origin. */
const openCache = (base) => caches.open(`cardlab-snapshot ${base}`);

/** @param {ArrayBuffer[]} files */
export async function digestOf(files) {
  const digests = await Promise.all(files.map((file) => crypto.subtle.digest("SHA-256", file)));
  return digests.map((digest) => btoa(String.fromCharCode(...new Uint8Array(digest)))).join();
}

/** @param {string} base */
export async function keptSnapshot(base) {
  const kept = await (await openCache(base)).match(`${base}snapshot`);
  return kept && { code: kept.headers.get("Code-Digest"), memory: await kept.arrayBuffer() };
}

/**
 * Takes the snapshot at once, and then replaces the one that was kept.
 * @param {string} base
 * @param {string} code Its digest.
 * @param {{ makeMemorySnapshot(): BodyInit }} python
 */
export async function keepSnapshot(base, code, python) {
  const memory = python.makeMemorySnapshot();
  await new Promise((resolve) => setTimeout(resolve, FIRST_ANSWERS_MILLISECONDS));
  const cache = await openCache(base);
  await cache.put(`${base}snapshot`, new Response(memory, { headers: { "Code-Digest": code } }));
}
