"""The site's download, and its wait for an answer that needs Python, on a first and a later visit.

Each wait is also given as a ratio to a bare `loadPyodide()` of the files that Pyodide publishes,
timed in the same browser just before. To measure an existing export, name its folder.
"""

import functools
import gzip
import http.server
import shutil
import statistics
import sys
import tempfile
import threading
from pathlib import Path

from playwright.sync_api import sync_playwright

from cardlab.site.export import export_site
from cardlab.site.pyodide import find_pyodide

VISITORS = 5
QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking"]
BARE_LOAD = """async () => {
  const { loadPyodide } = await import("./pyodide.mjs");
  const started = performance.now();
  await loadPyodide();
  return performance.now() - started;
}"""
# A page's clock starts when it is opened. No stored answer deals a game or plays a move.
FIRST_MOVE = """async () => {
  const { request } = await import(new URL("static/js/parts/transport.js", document.baseURI));
  const { id } = await request("bus/games", {});
  await request(`bus/games/${id}/moves`, { move: "red", turn: 0 });
  return performance.now();
}"""

UNTIL_KEPT = """async () => {
  const snapshot = new URL("snapshot", document.baseURI);
  const isKept = async () => navigator.serviceWorker.controller && (await caches.match(snapshot));
  for (let waited = 0; waited < 100 && !(await isKept()); waited++) {
    await new Promise((resolve) => setTimeout(resolve, 100));
  }
}"""


class QuietFiles(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *arguments):
        pass


def seconds(context, address, script):
    page = context.new_page()
    page.goto(address, wait_until="domcontentloaded")
    milliseconds = page.evaluate(script)
    if script is FIRST_MOVE:
        page.evaluate(UNTIL_KEPT)
    page.close()
    return milliseconds / 1000


def one_visitor(browser, host):
    """The seconds of a bare load, a first visit and a later visit. The first two have no cache."""
    with browser.new_context() as context:
        bare = seconds(context, f"{host}/bare/", BARE_LOAD)
    with browser.new_context() as context:
        return bare, *(seconds(context, f"{host}/site/bus/", FIRST_MOVE) for _ in range(2))


def main(folder, export=None):
    shutil.copytree(find_pyodide(None), folder / "bare")
    if export:
        shutil.copytree(export, folder / "site")
    else:
        export_site(folder / "site")
    files = [path.read_bytes() for path in (folder / "site").rglob("*") if path.is_file()]
    packed = sum(len(gzip.compress(contents, 6)) for contents in files)
    print(f"{sum(map(len, files)) / 1e6:.1f} MB, or {packed / 1e6:.1f} MB with gzip")
    handler = functools.partial(QuietFiles, directory=folder)
    with (
        http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as host,
        sync_playwright() as pw,
    ):
        threading.Thread(target=host.serve_forever, daemon=True).start()
        browser = pw.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)
        address = f"http://127.0.0.1:{host.server_port}"
        bare, *visits = zip(*(one_visitor(browser, address) for _ in range(VISITORS)), strict=True)
    print(f"Medians of {VISITORS} visitors. A bare loadPyodide(): {statistics.median(bare):.2f} s")
    for name, waits in zip(("First visit", "Later visit"), visits, strict=True):
        ratios = [wait / load for wait, load in zip(waits, bare, strict=True)]
        print(
            f"{name}: {statistics.median(waits):.2f} s, ratio {statistics.median(ratios):.2f} "
            f"({min(ratios):.2f} to {max(ratios):.2f})"
        )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch), *sys.argv[1:])
