// How the pages reach cardlab's `api` with no server: by a stored answer, or else by Python.

import { isOutdated, keepForOffline } from "../site/offline.js";
import { askPython, isPythonReady, startPython } from "../site/python.js";
import { storedAnswer } from "../site/stored.js";
import { Refusal } from "./refusal.js";

export { Refusal };

export const hasCompiler = () => false;

/**
 * As in the server's module of this name.
 * @param {string} path
 * @param {Record<string, unknown>} [body]
 * @param {import("../site/python.js").Listeners} [listeners]
 */
export async function request(path, body, listeners = {}) {
  const stored = isOutdated() ? undefined : await storedAnswer(path, body, !isPythonReady());
  const { status, answer } = stored
    ? { status: 200, answer: stored }
    : await askPython(path, body, listeners);
  listeners.signal?.throwIfAborted();
  if (status < 200 || status > 299) throw new Refusal(answer, status);
  return answer;
}

keepForOffline(startPython());
