"""The pages, in Chromium. Any console error, or request to another host, fails a test."""

import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright
from web.pages.steps import PATIENCE_SECONDS

QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking"]


@pytest.fixture(scope="session", params=["serve", pytest.param("site", marks=pytest.mark.site)])
def host(request):
    return request.param


@pytest.fixture(scope="session")
def app_url(host, request):
    """The front page of the app under test. Tests open addresses relative to it."""
    if host == "site":
        return request.getfixturevalue("site_url")
    return request.getfixturevalue("server").port.url


@pytest.fixture
def served(host):
    """For a test that needs `cardlab serve` itself: its HTTP, its limits or its compiler."""
    if host != "serve":
        pytest.skip("These pages do not call a server.")


# Not for the session: while Playwright is open, no other test could start an event loop.
@pytest.fixture(scope="module")
def browser():
    chromium = next(filter(None, map(shutil.which, ["chromium", "chromium-browser"])), None)
    if chromium is None:
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up("The browser tests need Chromium on PATH (on Debian: apt install chromium).")
    expect.set_options(timeout=1000 * PATIENCE_SECONDS)
    with sync_playwright() as playwright:
        # Playwright would turn off the back/forward cache, which visitors have on.
        yield playwright.chromium.launch(
            executable_path=chromium,
            args=QUIET,
            ignore_default_args=["--disable-back-forward-cache"],
        )


@pytest.fixture
def page(browser, app_url):
    errors = []

    def note_line(line):
        # Chromium logs every refusal, and the tests that provoke one check what the page shows.
        is_refusal = "Failed to load" in line.text and "/static/" not in line.location["url"]
        if line.type == "error" and not is_refusal:
            errors.append(line.text)

    def note_request(request):
        if not request.url.startswith((app_url, "blob:")):
            errors.append(f"loaded {request.url}")

    context = browser.new_context(base_url=app_url, reduced_motion="reduce")
    context.set_default_timeout(1000 * PATIENCE_SECONDS)
    context.on("console", note_line)
    context.on("weberror", lambda failure: errors.append(str(failure.error)))
    context.on("request", note_request)
    yield context.new_page()
    context.close()
    assert errors == []


@pytest.fixture
def phone(page):
    page.set_viewport_size({"width": 390, "height": 720})
    return page
