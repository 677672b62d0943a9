"""What a visitor does on any page."""

import os
from urllib.parse import parse_qsl, urlsplit

# Long enough for a first compilation on a busy machine. Nothing waits this long when all is well.
PATIENCE_SECONDS = float(os.environ.get("PATIENCE_SECONDS", 240))


def settle(page):
    """Wait until the page has drawn the answer to its last request."""
    page.wait_for_function(
        "() => document.querySelector('.frame') && !document.querySelector('[aria-busy=true]')"
    )


def visit(page, address):
    page.goto(address)
    settle(page)


def wait_until_kept(page):
    """Until the site has its copy for use offline."""
    page.wait_for_function("() => navigator.serviceWorker.controller")


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def field(page, label):
    return page.get_by_label(label, exact=True)


def click(page, name):
    button(page, name).click()
    settle(page)


def follow(page, name):
    page.get_by_role("link", name=name, exact=True).click()
    settle(page)


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)
        settle(page)


def choose(page, label, option):
    field(page, label).select_option(option)
    settle(page)


def enter(page, label, text):
    """Type in a field, and leave it."""
    field(page, label).fill(text)
    press(page, "Tab")


def error_beside(page, label):
    return page.locator(f"#{field(page, label).get_attribute('aria-describedby')}")


def query(page):
    return dict(parse_qsl(urlsplit(page.url).query))


def store(page, kept):
    """Open the front page, and put these values in the app's storage."""
    visit(page, "./")
    page.evaluate(
        """kept => Object.entries(kept).forEach(([key, value]) =>
            localStorage.setItem(`cardlab:${location.pathname}:${key}`, JSON.stringify(value)))""",
        kept,
    )
