// Downloads Pyodide and cardlab, and starts them: from a snapshot if possible, or else afresh.

import { digestOf, keepSnapshot, keptSnapshot } from "./snapshots.js";

/** @typedef {{ start(): void, respond(text: string, goOn: (share: number) => boolean): string }} Cardlab */

// export.py adds up the sizes of these, for the progress bar.
const FILES = [
  "cardlab.zip",
  "pyodide/python_stdlib.zip",
  "pyodide/pyodide.asm.wasm",
  "pyodide/pyodide-lock.json",
];

export class DownloadError extends Error {}

/**
 * @param {URL} address
 * @param {(bytes: number) => void} onBytes Told the size of each piece that arrives.
 */
async function download(address, onBytes) {
  const name = address.pathname.split("/").at(-1);
  try {
    // The browser may have kept a file that was only half uploaded.
    const response = await fetch(address, { cache: "no-cache" });
    if (!response.ok || !response.body) {
      throw new DownloadError(`The host answered ${response.status} for ${name}.`);
    }
    const counter = new TransformStream({
      transform(piece, output) {
        onBytes(piece.length);
        output.enqueue(piece);
      },
    });
    return await new Response(response.body.pipeThrough(counter)).arrayBuffer();
  } catch (error) {
    throw error instanceof DownloadError ? error : new DownloadError("Check the connection.");
  }
}

/**
 * Many hosts do not know that .mjs is JavaScript, so a second try gives the file its type.
 * @param {URL} address
 */
const importScript = (address) =>
  import(address.href).catch(async () => {
    const script = new Blob([await download(address, () => {})], { type: "text/javascript" });
    return import(URL.createObjectURL(script));
  });

/**
 * Answers Pyodide's own requests with what has been downloaded. WebAssembly gets the type that
 * browsers insist on, whatever the host called it.
 * @param {Map<string, ArrayBuffer>} files By address.
 */
function serveToPyodide(files) {
  const fetchFromHost = fetch;
  globalThis.fetch = async (address, options) => {
    const file = files.get(String(address));
    const headers = { "Content-Type": "application/wasm" };
    return file ? new Response(file, { headers }) : fetchFromHost(address, options);
  };
}

const instantiate = WebAssembly.instantiateStreaming;

/** Pyodide only logs a failure to compile its WebAssembly, and would then wait for ever. */
function failureOfWebAssembly() {
  return new Promise((_, reject) => {
    WebAssembly.instantiateStreaming = (...given) =>
      new Promise((resolve) => instantiate(...given).then(resolve, reject));
  });
}

/**
 * @param {string} base The site's front page.
 * @param {(bytes: number) => void} onDownload Told the bytes so far, and Infinity when all is here.
 * @returns {Promise<Cardlab>} The module cardlab.site.browser.
 */
export async function loadCardlab(base, onDownload) {
  const addresses = FILES.map((name) => new URL(name, base));
  let bytes = 0;
  const [kept, files, { loadPyodide }, { default: createPyodideModule }] = await Promise.all([
    keptSnapshot(base).catch(() => undefined),
    Promise.all(addresses.map((each) => download(each, (more) => onDownload((bytes += more))))),
    importScript(new URL("pyodide/pyodide.mjs", base)),
    importScript(new URL("pyodide/pyodide.asm.mjs", base)),
  ]);
  onDownload(Infinity);
  serveToPyodide(new Map(addresses.map(({ href }, index) => [href, files[index]])));
  const [cardlab, library] = files;
  // On plain http a browser offers neither digests nor a cache.
  const code = isSecureContext && (await digestOf([cardlab, library]));

  /** @param {{ _loadSnapshot?: ArrayBuffer, _makeSnapshot?: boolean }} options */
  async function start(options) {
    const settings = { indexURL: `${base}pyodide/`, createPyodideModule, ...options };
    const python = await Promise.race([failureOfWebAssembly(), loadPyodide(settings)]);
    // A snapshot holds no files, and some modules are imported only when they are needed.
    python.FS.writeFile("/cardlab.zip", new Uint8Array(cardlab));
    if (!options._loadSnapshot) {
      python.runPython("import sys; sys.path.append('/cardlab.zip'); import cardlab.site.browser");
    }
    // Before any request, so that it holds no game. If it fails, the next visit starts afresh.
    if (code && options._makeSnapshot) keepSnapshot(base, code, python).catch(console.warn);
    const browser = python.pyimport("cardlab.site.browser");
    browser.start();
    return browser;
  }

  // Snapshots are a private part of Pyodide, so any failure with them leads to a plain start.
  const snapshot = kept?.code === code && kept.memory;
  return (
    (snapshot && (await start({ _loadSnapshot: snapshot }).catch(console.warn))) ||
    (code && (await start({ _makeSnapshot: true }).catch(console.warn))) ||
    start({})
  );
}
