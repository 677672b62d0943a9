"""A real server on a loopback port, in this process so that tests can change its limits."""

import threading

import httpx
import pytest

from cardlab.web.listening import open_port
from cardlab.web.server import Server

# Long enough for a first compilation on a busy machine. Nothing waits this long when all is well.
PATIENCE_SECONDS = 240


@pytest.fixture(scope="session")
def server():
    server = Server(open_port("127.0.0.1", 0))
    thread = threading.Thread(target=server.serve_until_stopped, kwargs={"compile_first": False})
    thread.start()
    yield server
    server.should_exit = True
    thread.join()


@pytest.fixture(scope="session")
def client(server):
    with httpx.Client(base_url=server.port.url, timeout=PATIENCE_SECONDS, trust_env=False) as http:
        yield http


@pytest.fixture(scope="session")
def ask(client):
    """POST to a route that must succeed, and return its JSON."""

    def post(route, **body):
        response = client.post(f"/api/{route}", json=body)
        assert response.is_success, response.text
        return response.json()

    return post
