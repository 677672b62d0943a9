// The answers that were worked out at export.

import { withFewerDeals } from "./fewer-deals.js";

/** @typedef {Record<string, unknown>} Body */
/** @typedef {{ path: string, body: Body | null, file: string }} Entry */

/** @param {string} name */
const read = async (name) => (await fetch(new URL(`answers/${name}`, document.baseURI))).json();

/** @type {Promise<Entry[]>} */
const index = read("index.json").catch(() => []);

/**
 * @param {string} path
 * @param {Body | null | undefined} body
 */
function keyOf(path, body) {
  const fields = Object.entries(body ?? {}).filter(([, value]) => value !== undefined);
  return JSON.stringify([path, fields.sort()]);
}

/**
 * @param {string} path
 * @param {Body | undefined} body
 * @param {Body} ignored Fields, each as undefined, in which the stored request may differ.
 */
async function find(path, body, ignored = {}) {
  const key = keyOf(path, { ...body, ...ignored });
  const entry = (await index).find(
    (each) => keyOf(each.path, { ...each.body, ...ignored }) === key,
  );
  return entry && read(entry.file).catch(() => undefined);
}

/**
 * @param {string} path
 * @param {Body | undefined} body
 * @param {boolean} anySeed Whether a request that leaves the seed open may get the stored sample.
 * @returns {Promise<object | undefined>}
 */
export async function storedAnswer(path, body, anySeed) {
  if (path === "acey/plan" || path === "acey/outlook") {
    const longest = await find(path, body, { deals: undefined });
    return longest && withFewerDeals(longest, body?.deals);
  }
  return find(path, body, anySeed && body?.seed === undefined ? { seed: undefined } : {});
}
