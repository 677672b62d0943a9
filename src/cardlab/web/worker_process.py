"""What runs inside a worker process."""

import ctypes
import json
import logging
import os
import sys
import time
from http import HTTPStatus
from typing import NamedTuple, Self

from cardlab.api.open_games import OpenGames
from cardlab.api.refusals import LimitError, RefusedError
from cardlab.api.requests import Computation
from cardlab.api.routes import Pending, answer
from cardlab.core.values import Json

TOO_MUCH = "That is more work than this server does for one request."

# Between them these need every kernel that the pages use at first. Each is large enough for its
# compiled engine.
FIRST_REQUESTS: list[tuple[str, Json]] = [
    ("acey/outlook", {"rules": "deck", "deals": 300}),
    ("acey/plan", {"rules": "deck", "deals": 30}),
    ("acey/simulate", {"rules": "deck", "deals": 300, "games": 10_000}),
    ("beggar/odds", {"games": 500_000, "by": "J"}),
    ("bus/simulate", {"player": "smart", "games": 100_000}),
    ("beggar/odds", {"games": 500_000, "by": "J", "players": 3}),
    ("beggar/odds", {"deck": "14,2,2,2", "by": "J"}),
    ("acey/simulate", {"rules": "pot", "deals": 100, "games": 10_000}),
]
# After this share of its time, work that would plainly overrun is refused without waiting.
_TRIAL_SHARE = 0.1


class Reply(NamedTuple):
    """An answer as it is sent."""

    status: int
    body: bytes

    @classmethod
    def of(cls, status: int, shape: Json) -> Self:
        # Escaped to ASCII, because a message may quote text that UTF-8 cannot encode.
        return cls(status, json.dumps(shape, separators=(",", ":")).encode())

    @classmethod
    def refusing(cls, refused: RefusedError) -> Self:
        return cls.of(refused.status, refused.to_json())


class Status(ctypes.Structure):
    """In memory shared with the server: how far the work is, and whether anyone still waits."""

    _fields_ = (
        ("done", ctypes.c_double),
        ("total", ctypes.c_double),
        ("is_abandoned", ctypes.c_bool),
    )


_status = Status()


class WorkLimit:
    """A `progress` function that stops work that is abandoned, or takes too much processor time."""

    def __init__(self, computation: Computation, seconds: float) -> None:
        self._computation, self._seconds = computation, seconds
        # The time and the share done at the first report of work, which follows any compilation.
        self._first: tuple[float, float] | None = None

    def __call__(self, done: int, total: int) -> None:
        if _status.is_abandoned:
            raise RefusedError("Nobody is waiting.", status=HTTPStatus.REQUEST_TIMEOUT)
        if not done:
            return
        _status.done, _status.total = done, total
        self._first = self._first or (time.process_time(), done / total)
        spent, share = time.process_time() - self._first[0], done / total - self._first[1]
        if done == total or spent <= _TRIAL_SHARE * self._seconds:
            return
        share_in_time = share * self._seconds / spent
        if spent >= self._seconds or share_in_time < 1 / 2:
            raise self._refusal(share_in_time)

    def _refusal(self, share_in_time: float) -> LimitError:
        field, amount = self._computation.field, self._computation.amount
        if amount is None:
            return LimitError(f"{TOO_MUCH} Ask for less.", field)
        fits = _rounded_down(max(1, int(0.8 * share_in_time * amount)))
        # `fits` depends on the machine's load, so the message states the limit itself.
        limit = f"It stops after {self._seconds:g} seconds, so ask for fewer {field}."
        return LimitError(f"{TOO_MUCH} {limit}", field, fits)


def _rounded_down(amount: int) -> int:
    """To 1, 2 or 5 times a power of ten, so that a figure from timing seldom changes."""
    power: int = 10 ** (len(str(amount)) - 1)
    return max(step * power for step in (1, 2, 5) if step * power <= amount)


def start(status: Status, niceness: int) -> None:
    global _status
    _status = status
    if sys.platform != "win32":
        os.nice(niceness)
    # Warnings reach the page inside the answers; the terminal belongs to whoever is serving.
    logging.getLogger("cardlab").disabled = True


def finish(pending: Pending, seconds: float) -> Reply:
    return Reply.of(*pending.finish(WorkLimit(pending.computation, seconds)))


def compile_kernels() -> None:
    """Fill the cache of compiled kernels, from which the other workers load them."""
    for route, body in FIRST_REQUESTS:
        answer("POST", f"/api/{route}", body, OpenGames())
