// Python, in a Web Worker that is started once in a visit and answers one request at a time.

import { reloadButton, showBanner, showDownload } from "./banner.js";

/** @typedef {{ status: number, answer: any }} Reply */
/** @typedef {{ signal?: AbortSignal, onProgress?: (share: number) => void }} Listeners */

const NOT_LOADED = "Python could not be loaded.";

/** @type {Worker} */
let worker;
/** @type {Promise<string | undefined> | undefined} */
let started;
let isReady = false;
/** @type {Promise<unknown>} */
let lastInQueue = Promise.resolve();

export const isPythonReady = () => isReady;

/**
 * Send a message, and wait for the reply that is not news of progress.
 * @param {object} message
 * @param {(progress: number) => void} onProgress
 * @returns {Promise<{ reply: string, failure?: string }>}
 */
function exchange(message, onProgress) {
  return new Promise((resolve) => {
    worker.onerror = () => resolve({ reply: "", failure: "Check the connection." });
    worker.onmessage = ({ data }) =>
      "progress" in data ? onProgress(data.progress) : resolve(data);
    worker.postMessage(message);
  });
}

async function load() {
  const size = Number(document.querySelector("meta[name=python-bytes]")?.getAttribute("content"));
  showDownload(0);
  worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  const { failure } = await exchange({ base: document.baseURI }, (bytes) =>
    bytes === Infinity ? showBanner("Starting Python…") : showDownload(Math.min(bytes / size, 0.99)),
  );
  if (!failure) {
    showBanner();
    isReady = true;
    return undefined;
  }
  worker.terminate();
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
  const { reply, failure } = await exchange(
    { text: JSON.stringify({ path, body }), lifeline },
    (share) => !signal?.aborted && onProgress?.(share),
  );
  signal?.removeEventListener("abort", cut);
  cut();
  if (failure) throw new Error(failure);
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
