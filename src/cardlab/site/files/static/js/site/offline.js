// Installs the service worker, and moves to a new export when one has replaced this page's.

import { reloadButton, showBanner, showNews } from "./banner.js";
import { isPythonReady } from "./python.js";

// Checking every file would slow the page's first answers.
const FIRST_ANSWERS_MILLISECONDS = 1000;

let isReplaced = false;

/** If so, any file that is fetched now belongs to a newer export than this page does. */
export const isOutdated = () => isReplaced;

/** @param {Event} event */
function leaveLinkToBrowser(event) {
  if (event.target instanceof Element && event.target.closest("a[href]")) event.stopPropagation();
}

/** The page works on with what it has loaded, and the next one is loaded afresh. */
function offerReload() {
  isReplaced = true;
  if (!isPythonReady()) return location.reload();
  showBanner("A new version is ready.", reloadButton("Reload"));
  addEventListener("click", leaveLinkToBrowser, { capture: true });
  addEventListener("popstate", () => location.reload());
}

/** @param {Promise<unknown>} pythonLoaded Awaited, so that the copy is not a second download. */
export async function keepForOffline(pythonLoaded) {
  const workers = navigator.serviceWorker;
  if (!workers) return; // there are none on plain http, except at localhost
  let hadWorker = Boolean(workers.controller);
  workers.addEventListener("controllerchange", () => {
    if (hadWorker) offerReload();
    else if (isPythonReady()) showNews("This site is now ready for use offline.");
    hadWorker = true;
  });
  await pythonLoaded;
  await new Promise((resolve) => setTimeout(resolve, FIRST_ANSWERS_MILLISECONDS));
  await workers.register(new URL("service-worker.js", document.baseURI)).catch(() => undefined);
}
