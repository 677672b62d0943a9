"""Uvicorn, set up to serve the app quietly and to take its workers with it when it stops."""

import logging
import socket

import uvicorn

from cardlab.web.app import State, create_app
from cardlab.web.listening import OpenPort
from cardlab.web.worker_process import compile_kernels
from cardlab.web.workers import Worker

_GRACE_SECONDS = 2
_LOWEST_PRIORITY = 19
# Longer than a player thinks, so that a move seldom needs a new connection.
_KEEP_ALIVE_SECONDS = 75


class Server(uvicorn.Server):
    def __init__(self, port: OpenPort) -> None:
        self.port, self.state = port, State()
        self._compiler = Worker(_LOWEST_PRIORITY)
        config = uvicorn.Config(
            create_app(self.state, port.audience),
            loop="cardlab.web.event_loop:new_event_loop",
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

    def serve_until_stopped(self, *, compile_first: bool = True) -> None:
        """With `compile_first`, kernels compile in the background while the first pages open."""
        if compile_first:
            self._compiler.run_once(compile_kernels)
        self.state.quick.start()
        self.state.slow.start()
        self.run([self.port.listener])

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        # A request cut short by Ctrl-C is no fault, so it gets no traceback.
        logging.getLogger("uvicorn.error").setLevel(logging.CRITICAL)
        for worker in (self.state.quick, self.state.slow, self._compiler):
            await worker.close()
        await super().shutdown(sockets)
