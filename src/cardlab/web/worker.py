"""A process that does the server's long sums: pickled calls come in, and JSON goes out."""

import contextlib
import json
import logging
import os
import pickle
import struct
import sys
import time
from collections.abc import Callable
from http import HTTPStatus
from typing import Any

from cardlab.core.errors import InputError
from cardlab.web import limits
from cardlab.web.refusals import RefusedError

# Returns a result of the library, or its JSON.
Call = Callable[[], Any]

# Before each answer: its HTTP status, and its length in bytes.
HEADER = struct.Struct("<HI")
TOO_MUCH = "That is more work than this server does for one request. Ask for less."

_NICENESS = 5


class Allowance:
    """A `progress` function that stops its call at the limit on processor time."""

    def __init__(self, field_to_blame: str) -> None:
        self._field = field_to_blame
        self._seconds = limits.MAX_WORK_SECONDS
        self._started: float | None = None

    def __call__(self, done: int, total: int) -> None:
        if self._started is None:
            self._started = time.process_time()
        if done < total and time.process_time() - self._started >= self._seconds:
            raise RefusedError(TOO_MUCH, self._field)


def answer(call: Call) -> bytes:
    status: int = HTTPStatus.OK
    try:
        result = call()
        shape = result if isinstance(result, dict) else result.to_json()
    except (InputError, RefusedError) as error:
        refused = error if isinstance(error, RefusedError) else RefusedError(str(error))
        status, shape = refused.status, refused.to_json()
    body = json.dumps(shape, separators=(",", ":")).encode()
    return HEADER.pack(status, len(body)) + body


def main() -> None:
    if sys.platform != "win32":
        os.nice(_NICENESS)
    # Warnings reach the page inside the answers; the terminal belongs to whoever is serving.
    logging.getLogger("cardlab").disabled = True
    answers, sys.stdout = sys.stdout.buffer, sys.stderr
    # A closed pipe means that the server has gone, however it ended.
    with contextlib.suppress(EOFError, BrokenPipeError):
        while True:
            answers.write(answer(pickle.load(sys.stdin.buffer)))
            answers.flush()
    os._exit(0)  # without another try at flushing that pipe
