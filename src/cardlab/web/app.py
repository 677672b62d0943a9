"""The application: HTTP in front of `cardlab.api`, with the pages and their static files."""

import inspect
import json
import mimetypes
from dataclasses import dataclass, field
from http import HTTPStatus

from fastapi import FastAPI, Request, Response
from fastapi.responses import HTMLResponse
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

from cardlab.api.open_games import OpenGames
from cardlab.api.refusals import NOT_FOUND, WRONG_METHOD, RefusedError
from cardlab.api.routes import ROUTES, Pending, begin
from cardlab.core.values import Json
from cardlab.core.version import VERSION
from cardlab.web import openapi
from cardlab.web.guard import Audience, Guard
from cardlab.web.pages import PAGES, STATIC, page_html
from cardlab.web.replies import computed_response, refusal, response
from cardlab.web.worker_process import Reply
from cardlab.web.workers import Worker

# Windows takes these from its registry, where .js is often text/plain, and browsers refuse that.
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
_MESSAGES: dict[int, str] = {
    HTTPStatus.NOT_FOUND: NOT_FOUND,
    HTTPStatus.METHOD_NOT_ALLOWED: WRONG_METHOD,
}


@dataclass(frozen=True)
class State:
    """What the requests to one server share. Only its event loop touches this."""

    games: OpenGames = field(default_factory=OpenGames)
    # Two workers, so that advice or a replay never waits for a simulation.
    quick: Worker = field(default_factory=Worker)
    slow: Worker = field(default_factory=Worker)


class _App(FastAPI):
    def openapi(self) -> Json:
        return super().openapi() | {"components": {"schemas": openapi.schemas()}}


def create_app(state: State | None = None, audience: Audience | None = None) -> FastAPI:
    app = _App(
        title="cardlab",
        version=VERSION,
        summary="Play and solve Acey Ducey, Ride the Bus and Beggar-my-neighbour.",
        openapi_url="/api/openapi.json",
        # FastAPI's own viewers load from the internet.
        docs_url=None,
        redoc_url=None,
    )
    app.state.shared = state or State()
    app.add_middleware(Guard, audience=audience or Audience())
    app.exception_handler(HTTPException)(_no_such_route)
    _add_routes(app)
    _add_pages(app)
    return app


def _add_routes(app: FastAPI) -> None:
    for route in ROUTES:
        name, games = route.function.__name__, route.path.split("/")[2:-1][:1]
        app.add_api_route(
            route.path,
            _answer,
            methods=[route.method],
            status_code=route.status,
            name=name,
            tags=[*games],
            operation_id="_".join([*games, name]),
            description=inspect.getdoc(route.function),
            openapi_extra=openapi.operation(route),
        )


def _add_pages(app: FastAPI) -> None:
    for path in {*PAGES, *(page.rstrip("/") + "/" for page in PAGES)}:
        app.add_api_route(path, _page, methods=["GET", "HEAD"], include_in_schema=False)
    for suffix, media_type in _TYPES.items():
        mimetypes.add_type(media_type, suffix)
    app.mount("/static", StaticFiles(directory=STATIC))


async def _answer(request: Request) -> Response:
    state: State = request.app.state.shared
    owner = request.client.host if request.client else ""
    begun = begin(request.method, request.scope["path"], await _json(request), state.games, owner)
    if not isinstance(begun, Pending):
        return response(Reply.of(*begun))
    worker = state.slow if begun.computation.field else state.quick
    return await computed_response(request, begun, worker)


async def _json(request: Request) -> object:
    """None unless the body is JSON, and says so."""
    media_type = request.headers.get("content-type", "").partition(";")[0].strip().lower()
    if not (media_type.startswith("application/") and media_type.endswith(("/json", "+json"))):
        return None
    try:
        return json.loads(await request.body())
    except (ValueError, RecursionError):
        return None


async def _page(request: Request) -> Response:
    return HTMLResponse(page_html(request.scope["path"]))


async def _no_such_route(request: Request, error: HTTPException) -> Response:
    """A person gets a page that leads home, and a program gets JSON."""
    status = error.status_code
    if status == HTTPStatus.NOT_FOUND and "text/html" in request.headers.get("accept", ""):
        return HTMLResponse(page_html(request.scope["path"]), status)
    refused = refusal(RefusedError(_MESSAGES.get(status, error.detail), status=status))
    refused.headers.update(error.headers or {})
    return refused
