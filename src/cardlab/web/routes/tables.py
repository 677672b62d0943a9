"""The routes for a game in progress, which are alike for every game that is played by moves."""

from collections.abc import Callable
from http import HTTPStatus
from typing import Any

from fastapi import APIRouter, Request, Response
from pydantic import Field

from cardlab.web.forms import Amount, Form
from cardlab.web.house import house_of
from cardlab.web.replies import reply
from cardlab.web.room import HasJson, Playable, Table


class Move(Form):
    move: Amount = Field(description="One of the game's `moves`; for `bet`, the amount.")
    turn: int = Field(ge=0, le=10**9, description="The `turn` of the state that this answers.")


def seat(request: Request, game: Playable, coach: Callable[[], HasJson | None]) -> Response:
    table = Table(game, coach, owner=request.client.host if request.client else "")
    return reply(house_of(request).room.seat(table).to_json(), HTTPStatus.CREATED)


def add_table_routes(router: APIRouter, kind: type[Any]) -> None:
    @router.get("/games/{id}")
    async def game(id: str, request: Request) -> Response:
        """What the player can see: `id`, `turn`, `game`, the last move's `events`, and `coach`."""
        return reply(house_of(request).room.find(id, kind).to_json())

    @router.post("/games/{id}/moves")
    async def move(id: str, form: Move, request: Request) -> Response:
        """Make a move, and return the new state. A repeat gets status 409 and changes nothing."""
        table = house_of(request).room.find(id, kind)
        table.play(str(form.move), form.turn)
        return reply(table.to_json())
