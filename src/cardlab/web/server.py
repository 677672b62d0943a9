"""Uvicorn, set up to serve the app quietly and to take its workers with it when it stops."""

import logging
import socket

import uvicorn

from cardlab.web.app import create_app
from cardlab.web.house import House
from cardlab.web.listening import Door

_GRACE_SECONDS = 2
# Longer than a player thinks, so that a move seldom needs a new connection.
_KEEP_ALIVE_SECONDS = 75


class Server(uvicorn.Server):
    def __init__(self, door: Door) -> None:
        self.door, self.house = door, House()
        config = uvicorn.Config(
            create_app(self.house, door.audience),
            # The standard loop, whose subprocesses take the same options everywhere.
            loop="asyncio",
            ws="none",
            lifespan="off",
            log_config=None,
            log_level="error",
            access_log=False,
            proxy_headers=False,
            server_header=False,
            workers=1,
            timeout_keep_alive=_KEEP_ALIVE_SECONDS,
            timeout_graceful_shutdown=_GRACE_SECONDS,
        )
        super().__init__(config)

    def serve_until_stopped(self) -> None:
        self.run([self.door.listener])

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        # A request cut short by Ctrl-C is no fault, so it gets no traceback.
        logging.getLogger("uvicorn.error").setLevel(logging.CRITICAL)
        await self.house.close()
        await super().shutdown(sockets)
