import json

import pytest

from cardlab.api.open_games import OpenGames
from cardlab.api.routes import answer


@pytest.fixture
def games():
    return OpenGames()


@pytest.fixture
def call(games):
    """POST `body` to a route, or GET without one. Gives the status, and the answer as sent."""

    def send(route, body=None):
        status, shape = answer("GET" if body is None else "POST", f"/api/{route}", body, games)
        return status, json.loads(json.dumps(shape))

    return send


@pytest.fixture
def ask(call):
    """POST to a route that must succeed, and return its JSON."""

    def post(route, **body):
        status, shape = call(route, body)
        assert status in (200, 201), shape
        return shape

    return post
