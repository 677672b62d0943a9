// Python, in a Web Worker that is started once in a visit and answers one request at a time.

import { reloadButton, showBanner, showDownload } from "./banner.js";
import { firstWorker, PythonWorker } from "./launch.js";

/** @typedef {{ status: number, answer: any }} Reply */
/** @typedef {{ signal?: AbortSignal, onProgress?: (share: number) => void }} Listeners */

const NOT_LOADED = "Python could not be loaded.";

let worker = firstWorker;
let hasFailed = false;
/** @type {Promise<string | undefined> | undefined} */
let started;
let isReady = false;
/** @type {Promise<unknown>} */
let lastInQueue = Promise.resolve();

export const isPythonReady = () => isReady;

async function load() {
  if (hasFailed) worker = new PythonWorker();
  const size = Number(document.querySelector("meta[name=python-bytes]")?.getAttribute("content"));
  const show = (/** @type {number} */ bytes) => {
    if (bytes === Infinity) showBanner("Starting Python…");
    else showDownload(Math.min(bytes / size, 0.99));
  };
  show(worker.progress);
  worker.onProgress = show;
  const { failure } = await worker.loaded;
  if (!failure) {
    showBanner();
    isReady = true;
    return undefined;
  }
  worker.stop();
  hasFailed = true;
  started = undefined;
  showBanner(`${NOT_LOADED} ${failure}`, reloadButton("Try again"));
  return `${NOT_LOADED} ${failure}`;
}

/** Resolves to a message if Python could not start. The next call then tries again. */
export const startPython = () => (started ??= load());

/**
 * @param {string} path
 * @param {object | undefined} body
 * @param {Listeners} listeners
 * @returns {Promise<Reply>}
 */
async function ask(path, body, { signal, onProgress }) {
  const notStarted = await startPython();
  if (notStarted) throw new Error(notStarted);
  signal?.throwIfAborted();
  // A busy worker hears no message, but it can test whether an address still works.
  const lifeline = URL.createObjectURL(new Blob());
  const cut = () => URL.revokeObjectURL(lifeline);
  signal?.addEventListener("abort", cut);
  worker.onProgress = (share) => !signal?.aborted && onProgress?.(share);
  const text = JSON.stringify({ path, body });
  const { reply, failure } = await worker.exchange({ text, lifeline });
  signal?.removeEventListener("abort", cut);
  cut();
  if (!reply) throw new Error(failure);
  return JSON.parse(reply);
}

/** @type {typeof ask} In its turn. It never rejects: a failure has the status 0. */
export function askPython(path, body, listeners) {
  const reply = lastInQueue
    .then(() => ask(path, body, listeners))
    .catch(({ message }) => ({ status: 0, answer: { error: message } }));
  lastInQueue = reply;
  return reply;
}
