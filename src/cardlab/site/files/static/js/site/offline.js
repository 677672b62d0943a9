// Installs the service worker, and moves to a new export when one has been fetched.

import { showBanner } from "./banner.js";

/** Waits for `pythonLoaded`, so that the copy for offline use is not a second download. */
export async function keepForOffline(pythonLoaded) {
  const workers = navigator.serviceWorker;
  if (!workers) return; // there are none on plain http, except at localhost
  // Games and settings survive a reload, and without one this page would mix two exports.
  let hadWorker = Boolean(workers.controller);
  workers.addEventListener("controllerchange", () => {
    if (hadWorker) location.reload();
    hadWorker = true;
  });
  (await workers.getRegistration().catch(() => undefined))?.waiting?.postMessage("take over");
  await pythonLoaded;
  const address = new URL("service-worker.js", document.baseURI);
  const registration = await workers.register(address).catch(() => undefined);
  if (!registration) return;

  function offerUpdate() {
    const { waiting, installing } = registration;
    installing?.addEventListener("statechange", offerUpdate, { once: true });
    if (!waiting || !workers.controller) return;
    showBanner("A new version is ready.", "Reload", () => waiting.postMessage("take over"));
  }
  registration.addEventListener("updatefound", offerUpdate);
  offerUpdate();
}
