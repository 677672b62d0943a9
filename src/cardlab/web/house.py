"""What the routes of one server share."""

from dataclasses import dataclass, field

from fastapi import Request, Response

from cardlab.web.lanes import Lane
from cardlab.web.replies import reply
from cardlab.web.room import Room
from cardlab.web.worker import Call


@dataclass(frozen=True)
class House:
    room: Room = field(default_factory=Room)
    # Two lanes, so that advice or a replay never waits for a simulation.
    quick: Lane = field(default_factory=Lane)
    slow: Lane = field(default_factory=Lane)

    async def close(self) -> None:
        await self.quick.close()
        await self.slow.close()


def house_of(request: Request) -> House:
    house: House = request.app.state.house
    return house


async def quickly(request: Request, call: Call) -> Response:
    return reply(await house_of(request).quick.ask(call, request.is_disconnected))


async def slowly(request: Request, call: Call) -> Response:
    return reply(await house_of(request).slow.ask(call, request.is_disconnected))
