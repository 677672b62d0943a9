"""A real server on a loopback port, in this process so that tests can change its limits."""

import os
import shutil
import threading

import httpx
import pytest
from playwright.sync_api import expect, sync_playwright

from cardlab.web.listening import open_door
from cardlab.web.server import Server

# Long enough for a first compilation on a busy machine. Nothing waits this long when all is well.
PATIENCE_SECONDS = 240
QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking"]


@pytest.fixture(scope="session")
def server():
    server = Server(open_door("127.0.0.1", 0))
    thread = threading.Thread(target=server.serve_until_stopped)
    thread.start()
    yield server
    server.should_exit = True
    thread.join()


@pytest.fixture(scope="session")
def client(server):
    with httpx.Client(base_url=server.door.url, timeout=PATIENCE_SECONDS, trust_env=False) as http:
        yield http


@pytest.fixture(scope="session")
def ask(client):
    """POST to a route that must succeed, and return its JSON."""

    def post(route, **body):
        response = client.post(f"/api/{route}", json=body)
        assert response.is_success, response.text
        return response.json()

    return post


# Not for the session: while Playwright is open, no other test could start an event loop.
@pytest.fixture(scope="module")
def browser():
    chromium = next(filter(None, map(shutil.which, ["chromium", "chromium-browser"])), None)
    if chromium is None:
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up("The browser tests need Chromium on PATH (on Debian: apt install chromium).")
    expect.set_options(timeout=1000 * PATIENCE_SECONDS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=QUIET)


@pytest.fixture
def console_errors():
    """A test that provokes a refusal takes Chromium's note of it out of this list."""
    errors = []
    yield errors
    assert errors == []


@pytest.fixture
def page(browser, server, console_errors):
    def note_request(request):
        if not request.url.startswith(server.door.url):
            console_errors.append(f"loaded {request.url}")

    context = browser.new_context(base_url=server.door.url, reduced_motion="reduce")
    context.set_default_timeout(1000 * PATIENCE_SECONDS)
    context.on("console", lambda line: line.type == "error" and console_errors.append(line.text))
    context.on("weberror", lambda failure: console_errors.append(str(failure.error)))
    context.on("request", note_request)
    yield context.new_page()
    context.close()
