"""The site's download, and its times to first paint and first move on a first and second visit."""

import functools
import gzip
import http.server
import shutil
import statistics
import tempfile
import threading
from pathlib import Path

from playwright.sync_api import sync_playwright

from cardlab.site.export import export_site

VISITORS = 5
QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking"]
FIRST_PAINT = "performance.getEntriesByName('first-contentful-paint')[0].startTime"


class QuietFiles(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *arguments):
        pass


def visit(context, address):
    """Seconds to the first paint, to an odds page's figures, and to the answer to a first move."""
    page = context.new_page()
    page.goto(f"{address}bus/odds/")
    page.locator(".tiles").first.wait_for()
    figures = page.evaluate("performance.now()")
    page.get_by_role("link", name="Play", exact=True).click()
    page.locator(".felt[aria-busy=false]").wait_for()
    with page.expect_console_message(lambda line: line.text == "moved"):
        page.evaluate(
            "new MutationObserver(() => console.log('moved'))"
            ".observe(document.querySelector('.felt'), { childList: true, subtree: true })"
        )
        page.locator(".felt button:enabled").first.click()
    times = page.evaluate(FIRST_PAINT), figures, page.evaluate("performance.now()")
    page.wait_for_function("() => navigator.serviceWorker.controller")
    page.close()
    return [milliseconds / 1000 for milliseconds in times]


def main(folder):
    export_site(folder)
    files = [path.read_bytes() for path in folder.rglob("*") if path.is_file()]
    packed = sum(len(gzip.compress(contents)) for contents in files)
    print(f"{sum(map(len, files)) / 1e6:.1f} MB, or {packed / 1e6:.1f} MB with gzip")
    handler = functools.partial(QuietFiles, directory=folder)
    with (
        http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as host,
        sync_playwright() as pw,
    ):
        threading.Thread(target=host.serve_forever, daemon=True).start()
        browser = pw.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)
        visits = {"First": [], "Second": []}
        for _ in range(VISITORS):
            with browser.new_context() as context:
                for times in visits.values():
                    times.append(visit(context, f"http://127.0.0.1:{host.server_port}/"))
    for name, times in visits.items():
        paint, figures, move = map(statistics.median, zip(*times, strict=True))
        print(f"{name} visit: paint {paint:.2f} s, figures {figures:.2f} s, move {move:.2f} s")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
