// The Web Worker. Its first message loads Pyodide and cardlab, and each later one is a request.

let browser;

/** Pyodide only logs a failure to fetch or compile its WebAssembly, and would then wait for ever. */
function failureOfWebAssembly() {
  const instantiate = WebAssembly.instantiateStreaming;
  return new Promise((_, reject) => {
    WebAssembly.instantiateStreaming = (...given) => instantiate(...given).catch(reject);
  });
}

async function start(base) {
  const at = (path) => new URL(path, base).href;
  postMessage({ progress: "Python (7 MB on a first visit)" });
  const [python, code] = await Promise.all([
    import(at("pyodide/pyodide.mjs")).then(({ loadPyodide }) =>
      Promise.race([failureOfWebAssembly(), loadPyodide({ indexURL: at("pyodide/") })]),
    ),
    fetch(at("cardlab.zip")).then((response) => response.arrayBuffer()),
  ]);
  postMessage({ progress: "the games" });
  python.unpackArchive(code, "zip");
  browser = python.pyimport("cardlab.site.browser");
  browser.start();
}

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

function respond(text, lifeline) {
  return browser.respond(text, (share) => {
    postMessage({ progress: share });
    return isWanted(lifeline);
  });
}

onmessage = async ({ data: { base, text, lifeline } }) => {
  try {
    postMessage({ reply: base ? await start(base) : respond(text, lifeline) });
  } catch (error) {
    console.error(error);
    postMessage({ failure: "Python failed on this request. Reload the page, and try again." });
  }
};
