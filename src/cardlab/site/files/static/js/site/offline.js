// Installs the service worker, and moves to a new export when one has replaced this page's.

import { showBanner } from "./banner.js";
import { isPythonReady } from "./python.js";

let isReplaced = false;

/** If so, any file that is fetched now belongs to a newer export than this page does. */
export const isOutdated = () => isReplaced;

/** The page works on with what it has loaded, and the next one is loaded afresh. */
function offerReload() {
  isReplaced = true;
  if (!isPythonReady()) return location.reload();
  showBanner("A new version is ready.", "Reload", () => location.reload());
  const leaveToBrowser = (event) => event.target.closest("a[href]") && event.stopPropagation();
  addEventListener("click", leaveToBrowser, { capture: true });
  addEventListener("popstate", () => location.reload());
}

/** Waits for `pythonLoaded`, so that the copy for offline use is not a second download. */
export async function keepForOffline(pythonLoaded) {
  const workers = navigator.serviceWorker;
  if (!workers) return; // there are none on plain http, except at localhost
  let hadWorker = Boolean(workers.controller);
  workers.addEventListener("controllerchange", () => {
    if (hadWorker) offerReload();
    hadWorker = true;
  });
  await pythonLoaded;
  await workers.register(new URL("service-worker.js", document.baseURI)).catch(() => undefined);
}
