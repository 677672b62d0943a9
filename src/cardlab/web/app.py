"""The application: its routes, its pages and its static files."""

import mimetypes
from pathlib import Path

from fastapi import APIRouter, FastAPI, Response
from fastapi.responses import HTMLResponse
from fastapi.routing import APIRoute
from fastapi.staticfiles import StaticFiles

from cardlab.acey.rules import RULE_BOOK as ACEY_RULES
from cardlab.bus.rules import RULE_BOOK as BUS_RULES
from cardlab.core.version import VERSION
from cardlab.web.guard import Audience, Guard
from cardlab.web.house import House
from cardlab.web.replies import Problem, explain_failures, reply
from cardlab.web.routes import acey, beggar, bus

STATIC = Path(__file__).parent / "static"
# Each is the same HTML; js/main.js picks the page by its address.
PAGES = ("/", "/acey", "/acey/odds", "/bus", "/bus/adviser", "/bus/odds", "/beggar", "/beggar/odds")

# Windows takes these from its registry, where .js is often text/plain, and browsers refuse that.
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


def create_app(house: House, audience: Audience) -> FastAPI:
    app = FastAPI(
        title="cardlab",
        version=VERSION,
        summary="Play and solve Acey Ducey, Ride the Bus and Beggar-my-neighbour.",
        openapi_url="/api/openapi.json",
        # FastAPI's own viewers load from the internet.
        docs_url=None,
        redoc_url=None,
        generate_unique_id_function=_operation_name,
    )
    app.state.house = house
    app.add_middleware(Guard, audience=audience)
    explain_failures(app)
    app.include_router(_api())
    _add_pages(app)
    return app


def _api() -> APIRouter:
    api = APIRouter(prefix="/api", responses={"4XX": {"model": Problem, "description": "Refused"}})
    for game in (acey, bus, beggar):
        api.include_router(game.router)

    @api.get("/presets")
    async def presets() -> Response:
        """The rules of each preset, by name, under `acey` and `bus`."""
        return reply(
            {
                "acey": {name: rules.to_json() for name, rules in ACEY_RULES.presets.items()},
                "bus": {name: rules.to_json() for name, rules in BUS_RULES.presets.items()},
            }
        )

    return api


def _add_pages(app: FastAPI) -> None:
    async def page() -> Response:
        return HTMLResponse(shell)

    shell = (STATIC / "index.html").read_bytes()
    for path in PAGES:
        app.add_api_route(path, page, methods=["GET", "HEAD"], include_in_schema=False)
    for suffix, media_type in _TYPES.items():
        mimetypes.add_type(media_type, suffix)
    app.mount("/static", StaticFiles(directory=STATIC))


def _operation_name(route: APIRoute) -> str:
    return "_".join([*map(str, route.tags), route.name])
