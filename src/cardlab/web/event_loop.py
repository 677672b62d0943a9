"""The server's event loop, which on Windows is not asyncio's default.

The default there, the proactor loop, closes the listening socket when one accept fails (CPython
issue 93821). One visitor's dropped connection would then end the server for everyone.
"""

import asyncio
import selectors
import sys
import time

# Windows' select() raises an error for more than 512. Each browser keeps about six open.
_MOST_SOCKETS = 500
_POLL_SECONDS = 0.005


class _GroupedSelector(selectors.SelectSelector):
    """Polls the sockets in groups when there are too many to wait for at once."""

    def select(self, timeout: float | None = None) -> list[tuple[selectors.SelectorKey, int]]:
        if len(self.get_map()) <= _MOST_SOCKETS:
            return super().select(timeout)
        keys, ready = list(self.get_map().values()), []
        for start in range(0, len(keys), _MOST_SOCKETS):
            with selectors.SelectSelector() as group:
                for key in keys[start : start + _MOST_SOCKETS]:
                    group.register(key.fileobj, key.events, key.data)
                ready += group.select(0)
        if not ready and timeout != 0:
            time.sleep(_POLL_SECONDS)
        return ready


def new_event_loop() -> asyncio.AbstractEventLoop:
    return asyncio.SelectorEventLoop(_GroupedSelector() if sys.platform == "win32" else None)
