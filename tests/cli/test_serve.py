import json
import os
import re
import signal
import socket
import subprocess
import sys
import threading
import webbrowser
from http.client import HTTPConnection

import pytest
import segno

from cardlab.api import limits
from cardlab.web import listening
from cardlab.web.server import Server


@pytest.fixture
def without_serving(monkeypatch):
    monkeypatch.setattr(Server, "serve_until_stopped", lambda server: server.port.listener.close())


@pytest.mark.skipif(os.name != "posix", reason="signals a process group")
def test_ctrl_c_during_a_computation_ends_the_server_and_its_workers_quietly():
    # As in a terminal, even if these tests were started with Ctrl-C ignored.
    script = (
        "import signal, sys; signal.signal(signal.SIGINT, signal.default_int_handler); "
        "from cardlab.cli.app import main; sys.exit(main(['serve', '--port=0', '--no-browser']))"
    )
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    server = subprocess.Popen([sys.executable, "-c", script], process_group=0, **pipes)

    def post(route, **fields):
        line = HTTPConnection(address)
        line.request("POST", route, json.dumps(fields), {"Content-Type": "application/json"})
        return line

    try:
        address = re.search(r"127\.0\.0\.1:\d+", server.stdout.readline())[0]
        long_plan = post("/api/acey/plan", deals=limits.MAX_ACEY_DEALS)
        # These rules make the library log a warning, which must not reach the terminal.
        assert json.load(post("/api/bus/odds", player="smart", shuffle="card").getresponse())[
            "notes"
        ]
        os.killpg(server.pid, signal.SIGINT)
        # The workers share standard error, so it closes only once they have gone too.
        assert server.communicate(timeout=120)[1].strip() == ""
        assert long_plan.getresponse().status in (200, 503)
    finally:
        server.kill()
    assert server.returncode == 130


def test_the_browser_opens_on_the_address_that_is_printed(cli, without_serving, monkeypatch):
    opened, done = [], threading.Event()
    monkeypatch.setattr(webbrowser, "open", lambda url: (opened.append(url), done.set()))
    outcome = cli("serve", "--port", "0")
    assert done.wait(120)
    assert f"cardlab is at {opened[0]} " in outcome.out
    assert outcome.err == ""


def test_serving_a_network_says_where_and_what_that_exposes(cli, without_serving, monkeypatch):
    class EveryInterface:
        def getsockname(self):
            return "0.0.0.0", 8052

        def close(self):
            pass

    monkeypatch.setattr(listening, "_listen", lambda host, port: EveryInterface())
    monkeypatch.setattr(listening, "_network_address", lambda fallback: "192.0.2.7")
    outcome = cli("serve", "--host", "0.0.0.0", "--no-browser")
    assert "cardlab is at http://localhost:8052/" in outcome.out
    assert "can open http://192.0.2.7:8052/" in outcome.out
    assert "no password" in outcome.err
    # Each character is two squares of the code, one above the other, and a block is a light one.
    drawn = [line[2:-2] for line in outcome.out.splitlines()[3:]]
    squares = [[mark not in light for mark in line] for line in drawn for light in ("█▀", "█▄")]
    code = segno.make("http://192.0.2.7:8052/", micro=False).matrix
    assert squares[: len(code)] == [list(map(bool, row)) for row in code]


def test_a_port_in_use_is_explained(cli):
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        outcome = cli("serve", "--port", port, "--no-browser")
    assert outcome.status == 2
    assert f"Port {port} is in use" in outcome.err


@pytest.mark.parametrize(
    ("flags", "words"),
    [(["--port", "70000"], "from 0 to 65,535"), (["--host", "a..b"], "not an address of this")],
)
def test_a_bad_port_or_host_is_explained(cli, flags, words):
    outcome = cli("serve", *flags, "--no-browser")
    assert outcome.status == 2
    assert words in outcome.err


def test_help_loads_nothing_heavy():
    script = (
        "import sys; from cardlab.cli.app import main; main(['serve', '--help']); "
        "sys.exit(any(name in sys.modules for name in ('fastapi', 'numba', 'matplotlib')))"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (done.returncode, "--no-browser" in done.stdout) == (0, True)
