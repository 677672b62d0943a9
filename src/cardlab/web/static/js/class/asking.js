// Making the one request that a page's state calls for.

import { problemOf } from "../parts/state.js";
import { attempt, successiveSignals } from "../parts/tasks.js";
import { request } from "../parts/transport.js";

/** @import { Problem } from "../parts/state.js" */
/** @import { Reply } from "./teacher-state.js" */

/**
 * Gives a function to call on every draw, with the body that is wanted as JSON, or "" for none.
 * A new body abandons the request before it, and the same body is not sent twice in a row.
 * @param {AbortSignal} visit
 * @returns {(path: string, body: string, onReply: (reply: Reply) => void) => void}
 */
export function asker(visit) {
  const nextSignal = successiveSignals(visit);
  let underWay = "";
  return (path, body, onReply) => {
    if (path + body === underWay) return;
    underWay = path + body;
    const signal = nextSignal();
    if (!body) return;
    attempt(
      signal,
      async () => onReply({ answer: await request(path, JSON.parse(body), { signal }) }),
      (/** @type {Problem} */ refusal) => onReply({ problem: problemOf(refusal) }),
    );
  };
}
