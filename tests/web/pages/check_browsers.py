"""A short run through each page in Firefox and WebKit. It is not in the usual run:

apt install firefox-esr webkit2gtk-driver xvfb
xvfb-run pytest tests/web/pages/check_browsers.py

Playwright drives only its own builds of these browsers, so each is driven by its own protocol.
"""

import contextlib
import itertools
import json
import socket
import subprocess
import time

import httpx
import pytest
from web.pages.steps import PATIENCE_SECONDS

# Each address, the links and buttons to press on it, and words that it must then show.
TOUR = [
    ("", ["Get on"], "Red or black?"),
    ("acey/?seed=5&goal=400", ["Deal", "Max", "Bet"], "1 deal played"),
    ("acey/odds/?games=50&deals=20", ["Pin this result"], "50 simulated games"),
    ("bus/?seed=3&rules=schedule-1", ["Red", "Cash out"], "Your game among all games"),
    ("bus/adviser/", ["5 of hearts", "king of clubs", "Undo"], "Took back K♣"),
    ("bus/odds/?player=smart&games=300", ["New seed"], "300 simulated games"),
    ("beggar/?deal=casella-2024", ["End"], "Card 474 of 474"),
    ("beggar/odds/?rules=jacks", ["Watch"], "Deck: 10,4"),
]
IS_SETTLED = """return Boolean(
    document.querySelector('.frame') && !document.querySelector('[aria-busy=true]'))"""
NOTE_ERRORS = """window.errors = [];
    addEventListener('error', event => errors.push(event.message));
    addEventListener('unhandledrejection', event => errors.push(String(event.reason)))"""
PRESS = """[...document.querySelectorAll('main a, main button')]
    .find(control => (control.textContent || control.ariaLabel).startsWith(arguments[0])).click()"""


def eventually(attempt):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while time.monotonic() < deadline:
        with contextlib.suppress(ConnectionError, httpx.ConnectError):
            if result := attempt():
                return result
        time.sleep(0.1)
    raise TimeoutError


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@contextlib.contextmanager
def running(*command):
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        try:
            yield
        finally:
            process.terminate()


@contextlib.contextmanager
def firefox(profile):
    """Marionette: JSON messages over TCP, each after its length and a colon."""
    port, numbers = free_port(), itertools.count()
    (profile / "user.js").write_text(f'user_pref("marionette.port", {port});')

    def receive():
        length = b"".join(iter(lambda: replies.read(1), b":"))
        return json.loads(replies.read(int(length)))

    def send(command, **fields):
        message = json.dumps([0, next(numbers), f"WebDriver:{command}", fields]).encode()
        connection.sendall(b"%d:%b" % (len(message), message))
        *_, error, result = receive()
        assert error is None, error
        return result.get("value")

    with (
        running("firefox-esr", "--headless", "--marionette", "--profile", profile),
        eventually(lambda: socket.create_connection(("127.0.0.1", port))) as connection,
        connection.makefile("rb") as replies,
    ):
        receive()
        send("NewSession")
        yield (
            lambda url: send("Navigate", url=url),
            lambda script, *values: send("ExecuteScript", script=script, args=values, sandbox=None),
        )


@contextlib.contextmanager
def webkit(profile):
    """WebDriver: JSON over HTTP."""
    port = free_port()
    http = httpx.Client(
        base_url=f"http://127.0.0.1:{port}", timeout=PATIENCE_SECONDS, trust_env=False
    )

    def send(path, **fields):
        reply = http.post(path, json=fields)
        assert reply.is_success, reply.text
        return reply.json()["value"]

    with running("WebKitWebDriver", f"--port={port}"), http:
        session = "/session/" + eventually(lambda: send("/session", capabilities={}))["sessionId"]
        try:
            yield (
                lambda url: send(f"{session}/url", url=url),
                lambda script, *values: send(f"{session}/execute/sync", script=script, args=values),
            )
        finally:
            http.delete(session)


@pytest.mark.parametrize("launch", [firefox, webkit])
def test_a_tour_of_every_page(launch, app_url, tmp_path):
    with launch(tmp_path) as (navigate, run):
        for address, controls, words in TOUR:
            navigate(app_url + address)
            run(NOTE_ERRORS)
            for control in controls:
                eventually(lambda: run(IS_SETTLED))
                run(PRESS, control)
            eventually(lambda: run(IS_SETTLED))
            assert words in run("return document.body.textContent"), address
            assert run("return window.errors") == [], address
