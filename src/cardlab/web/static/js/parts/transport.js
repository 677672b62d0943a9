// How the pages reach cardlab's `api`. No other module knows that there is a server.

import { Refusal } from "./refusal.js";

export { Refusal };

const JSON_LINES = "application/x-ndjson";

/** Without one, simulations are thousands of times slower, so pages ask for fewer games. */
export const hasCompiler = () => true;

/** Lines of progress, and then one with the status and the answer. */
async function readLines(response, onProgress) {
  const [reader, decoder] = [response.body.getReader(), new TextDecoder()];
  let unread = "";
  for (;;) {
    const { value, done } = await reader.read();
    if (done) return JSON.parse(unread);
    unread += decoder.decode(value, { stream: true });
    for (let line; (line = /^\{"progress":.*\n/.exec(unread));) {
      onProgress?.(JSON.parse(line[0]).progress);
      unread = unread.slice(line[0].length);
    }
  }
}

async function exchange(path, body, signal, onProgress) {
  const response = await fetch(new URL(`api/${path}`, document.baseURI), {
    method: body ? "POST" : "GET",
    headers: { "Content-Type": "application/json", Accept: `${JSON_LINES}, application/json` },
    body: body && JSON.stringify(body),
    signal,
  });
  if (response.headers.get("Content-Type") === JSON_LINES) return readLines(response, onProgress);
  return { status: response.status, answer: await response.json() };
}

/**
 * POST `body` to a route such as "bus/odds", or GET without one. `onProgress` is told the share
 * done. Aborting `signal` stops the work and throws its reason; any other failure is a Refusal.
 */
export async function request(path, body, options = {}) {
  const { signal, onProgress } = options;
  const { status, answer } = await exchange(path, body, signal, onProgress).catch(() => ({
    status: 0,
    answer: { error: "The server did not answer. Is “cardlab serve” still running?" },
  }));
  signal?.throwIfAborted();
  if (status < 200 || status > 299) throw new Refusal(answer, status);
  return answer;
}
