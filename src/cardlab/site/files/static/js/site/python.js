// Python, in a Web Worker that is started once in a visit and answers one request at a time.

import { allTabs } from "../parts/memory.js";
import { showBanner } from "./banner.js";

const KEPT_GAMES = 20;
const NOT_LOADED = "Python could not be loaded. Check the connection, and try again.";

let worker, started;
let isReady = false;
let lastInQueue = Promise.resolve();

export const isPythonReady = () => isReady;

/** Send a message, and wait for the reply that is not news of progress. */
function exchange(message, onProgress) {
  return new Promise((resolve, reject) => {
    worker.onerror = () => reject(new Error(NOT_LOADED));
    worker.onmessage = ({ data }) => {
      if ("progress" in data) onProgress?.(data.progress);
      else if (data.failure) reject(new Error(data.failure));
      else resolve(data.reply);
    };
    worker.postMessage(message);
  });
}

async function load() {
  try {
    worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    await exchange({ base: document.baseURI }, (what) => showBanner(`Loading ${what}…`));
    showBanner();
    isReady = true;
  } catch {
    worker?.terminate();
    started = undefined;
    showBanner(NOT_LOADED, "Try again", () => location.reload());
  }
  return isReady;
}

/** Resolves to whether Python is ready. After a failure, the next call tries again. */
export const startPython = () => (started ??= load());

/** Each game's settings, seed and moves, from which Python deals it again after a reload. */
const keptGames = () => allTabs.recall("games") ?? [];

function keepGame(record) {
  const others = keptGames().filter(({ id }) => id !== record.id);
  allTabs.remember("games", [record, ...others].slice(0, KEPT_GAMES));
}

async function ask(path, body, signal, onProgress) {
  if (!(await startPython())) throw new Error(NOT_LOADED);
  signal?.throwIfAborted();
  // A busy worker hears no message, but it can test whether an address still works.
  const lifeline = URL.createObjectURL(new Blob());
  const cut = () => URL.revokeObjectURL(lifeline);
  signal?.addEventListener("abort", cut);
  try {
    const record = keptGames().find(({ id }) => id === path.split("/")[2]);
    const text = JSON.stringify({ path, body, record });
    const reply = JSON.parse(await exchange({ text, lifeline }, onProgress));
    if (reply.record) keepGame(reply.record);
    return reply;
  } finally {
    signal?.removeEventListener("abort", cut);
    cut();
  }
}

/** Resolves to { status, answer }. */
export function askPython(path, body, signal, onProgress) {
  const progress = (share) => !signal?.aborted && onProgress?.(share);
  lastInQueue = lastInQueue
    .then(() => ask(path, body, signal, progress))
    .catch(({ message }) => ({ status: 0, answer: { error: message } }));
  return lastInQueue;
}
