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


@pytest.fixture
def server_forgets(host, request):
    """Call it to drop the open games, as a restart would. On the site each tab starts with none."""
    if host == "site":
        return lambda: None
    return request.getfixturevalue("server").state.games._games.clear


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


def new_context(browser, app_url):
    context = browser.new_context(base_url=app_url, reduced_motion="reduce")
    context.set_default_timeout(1000 * PATIENCE_SECONDS)
    return context


# A window takes longer to open than most tests take to run.
@pytest.fixture(scope="module")
def blank_tab(browser, app_url):
    with new_context(browser, app_url) as context:
        yield context.new_page()


@pytest.fixture
def context(browser, app_url, request):
    """With nothing stored. The site also leaves a service worker, so its tests share no window."""
    if request.node.get_closest_marker("site"):
        with new_context(browser, app_url) as context:
            yield context
        return
    blank = request.getfixturevalue("blank_tab")
    yield blank.context
    for tab in blank.context.pages[1:]:
        tab.close()
    stored = {"origin": app_url, "storageTypes": "local_storage"}
    blank.context.new_cdp_session(blank).send("Storage.clearDataForOrigin", stored)


@pytest.fixture
def page(context, app_url):
    errors = []

    def note_line(line):
        # Chromium logs every refusal, and the tests that provoke one check what the page shows.
        is_refusal = "Failed to load" in line.text and "/static/" not in line.location["url"]
        if line.type == "error" and not is_refusal:
            errors.append(line.text)

    def note_request(request):
        if not request.url.startswith((app_url, "blob:")):
            errors.append(f"loaded {request.url}")

    listeners = {
        "console": note_line,
        "weberror": lambda failure: errors.append(str(failure.error)),
        "request": note_request,
    }
    for event, listener in listeners.items():
        context.on(event, listener)
    yield context.new_page()
    for event, listener in listeners.items():
        context.remove_listener(event, listener)
    assert errors == []


@pytest.fixture
def phone(page):
    page.set_viewport_size({"width": 390, "height": 720})
    return page
