// Starts the Web Worker. This is a page's first script and imports nothing, so that Python starts
// while the rest of the page is still loading.

/** @typedef {{ reply?: string, failure?: string }} Outcome */

/** A worker that is loading Python. `loaded` settles when it has finished or failed. */
export class PythonWorker {
  #worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  /** The last news: bytes while it loads, and then a request's share. */
  progress = 0;
  /** @type {(progress: number) => void} */
  onProgress = () => {};
  loaded = this.exchange({
    base: document.baseURI,
    isKept: Boolean(navigator.serviceWorker?.controller),
  });

  /**
   * Send a message, and wait for the reply that is not news of progress.
   * @param {object} message
   * @returns {Promise<Outcome>}
   */
  exchange(message) {
    return new Promise((resolve) => {
      this.#worker.onerror = () => resolve({ failure: "Check the connection." });
      this.#worker.onmessage = ({ data }) =>
        "progress" in data ? this.onProgress((this.progress = data.progress)) : resolve(data);
      this.#worker.postMessage(message);
    });
  }

  stop() {
    this.#worker.terminate();
  }
}

export const firstWorker = new PythonWorker();
