import functools
import http.server
import io
import json
import signal
import sys
import threading
from dataclasses import dataclass

import pytest
from hypothesis import settings

from cardlab.cli.app import main
from cardlab.site.export import export_site

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def ctrl_c_works():
    """A shell's background job ignores SIGINT, and so would every process that a test starts."""
    signal.signal(signal.SIGINT, signal.default_int_handler)


@dataclass
class Outcome:
    status: int
    out: str
    err: str

    @property
    def json(self):
        assert self.status == 0, self.err
        return json.loads(self.out)


@pytest.fixture
def cli(capsys, monkeypatch):
    """Run `cardlab ARGUMENTS...` in this process, with `typed` as its standard input."""

    def run(*arguments, typed=""):
        stdin = io.TextIOWrapper(io.BytesIO(typed.encode()), encoding="utf-8")
        monkeypatch.setattr(sys, "stdin", stdin)
        capsys.readouterr()
        status = main([str(argument) for argument in arguments])
        return Outcome(status, *capsys.readouterr())

    return run


class QuietFiles(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *arguments):
        pass


@pytest.fixture(scope="session")
def site_folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("host") / "maths" / "cards"
    export_site(folder)
    return folder


@pytest.fixture(scope="session")
def file_server(site_folder):
    files = functools.partial(QuietFiles, directory=site_folder.parents[1])
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), files) as host:
        threading.Thread(target=host.serve_forever, daemon=True).start()
        yield host
        host.shutdown()


@pytest.fixture(scope="session")
def site_url(file_server):
    """The exported site, in a subfolder of a plain file server."""
    return f"http://127.0.0.1:{file_server.server_port}/maths/cards/"
