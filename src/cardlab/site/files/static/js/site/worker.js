// The Web Worker. Its first message loads Pyodide and cardlab, and each later one is a request.

import { DownloadError, loadCardlab } from "./python-loader.js";

// Some solvers report thousands of times, and each look for Stop waits for the browser.
const REPORT_MILLISECONDS = 100;

/** @type {import("./python-loader.js").Cardlab} */
let cardlab;

/** @param {{ base: string, isKept: boolean }} site Whether the service worker has its files. */
async function start({ base, isKept }) {
  try {
    const report = (/** @type {number} */ bytes) => postMessage({ progress: bytes });
    if (isKept) report(Infinity);
    cardlab = await loadCardlab(base, isKept ? undefined : report);
    return {};
  } catch (error) {
    if (error instanceof DownloadError) return { failure: error.message };
    console.error(error);
    return { failure: "The site may be being updated, or this browser may be too old." };
  }
}

/** @param {string} lifeline An address that the page revokes when the visitor presses Stop. */
function isWanted(lifeline) {
  const probe = new XMLHttpRequest();
  try {
    probe.open("GET", lifeline, false);
    probe.send();
    return probe.status === 200;
  } catch {
    return false;
  }
}

/** @param {{ text: string, lifeline: string }} request */
function respond({ text, lifeline }) {
  let reported = -Infinity;
  try {
    const reply = cardlab.respond(text, (share) => {
      if (performance.now() - reported < REPORT_MILLISECONDS) return true;
      reported = performance.now();
      postMessage({ progress: share });
      return isWanted(lifeline);
    });
    return { reply };
  } catch (error) {
    console.error(error);
    return { failure: "Python failed on this request. Reload the page, and try again." };
  }
}

onmessage = async ({ data }) => postMessage(data.base ? await start(data) : respond(data));
