// How the pages reach cardlab's `api` with no server: by a stored answer, or else by Python.

import { isOutdated, keepForOffline } from "../site/offline.js";
import { askPython, isPythonReady, startPython } from "../site/python.js";
import { storedAnswer } from "../site/stored.js";
import { Refusal } from "./refusal.js";

export { Refusal };

export const hasCompiler = () => false;

/** As in the server's module of this name. */
export async function request(path, body, { signal, onProgress } = {}) {
  const anySeed = !isPythonReady();
  const stored = isOutdated() ? undefined : await storedAnswer(path, body, { anySeed });
  const { status, answer } = stored ?? (await askPython(path, body, signal, onProgress));
  signal?.throwIfAborted();
  if (status < 200 || status > 299) throw new Refusal(answer, status);
  return answer;
}

keepForOffline(startPython());
