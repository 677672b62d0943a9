"""Queues in front of worker processes, so that no sum holds up another player's move."""

import asyncio
import contextlib
import json
import os
import pickle
import subprocess
import sys
from collections import OrderedDict
from collections.abc import Awaitable, Callable
from http import HTTPStatus
from typing import Any

from cardlab.web import limits
from cardlab.web.refusals import RefusedError
from cardlab.web.worker import HEADER, TOO_MUCH, Call

_REMEMBERED_ANSWERS = 32
_START_WORKER = "from cardlab.web.worker import main; main()"

# In a group of its own, a worker never hears Ctrl-C; the server ends it.
_APART: dict[str, Any]
if sys.platform == "win32":
    _APART = {
        "creationflags": subprocess.CREATE_NEW_PROCESS_GROUP
        | subprocess.BELOW_NORMAL_PRIORITY_CLASS
    }
else:
    _APART = {"process_group": 0}


class Lane:
    """One worker, started when first needed, that answers one call at a time."""

    def __init__(self) -> None:
        self._worker: asyncio.subprocess.Process | None = None
        self._turn = asyncio.Lock()
        self._waiting = 0
        self._closed = False
        # A class opens the same page at the same moment.
        self._answers: OrderedDict[bytes, bytes] = OrderedDict()

    async def ask(self, call: Call, has_left: Callable[[], Awaitable[bool]]) -> bytes:
        """The JSON of `call()`, which must depend on nothing but its arguments."""
        question = pickle.dumps(call)
        if question not in self._answers:
            await self._queue()
            try:
                if await has_left():
                    raise RefusedError("Nobody is waiting.", status=HTTPStatus.REQUEST_TIMEOUT)
                if question not in self._answers:
                    self._answers[question] = await self._compute(question)
            finally:
                self._turn.release()
        self._answers.move_to_end(question)
        if len(self._answers) > _REMEMBERED_ANSWERS:
            self._answers.popitem(last=False)
        return self._answers[question]

    async def close(self) -> None:
        self._closed = True
        await self._dismiss()

    async def _queue(self) -> None:
        busy = RefusedError(
            "The server is busy with other people's sums. Try again in a moment.",
            status=HTTPStatus.TOO_MANY_REQUESTS,
        )
        if self._waiting >= limits.MAX_WAITING_REQUESTS:
            raise busy
        self._waiting += 1
        try:
            async with asyncio.timeout(limits.MAX_WAIT_SECONDS):
                await self._turn.acquire()
        except TimeoutError:
            raise busy from None
        finally:
            self._waiting -= 1

    async def _compute(self, question: bytes) -> bytes:
        try:
            async with asyncio.timeout(limits.MAX_WAIT_SECONDS):
                status, body = await self._exchange(question)
        except BaseException as error:
            await self._dismiss()  # or its late answer would go to the next caller
            if isinstance(error, TimeoutError):
                raise RefusedError(TOO_MUCH) from None
            if isinstance(error, EOFError | OSError):
                message = "The server stopped before it had the answer. Try again."
                raise RefusedError(message, status=HTTPStatus.SERVICE_UNAVAILABLE) from None
            raise
        if status != HTTPStatus.OK:
            problem = json.loads(body)
            raise RefusedError(problem["error"], problem["field"], status)
        return body

    async def _exchange(self, question: bytes) -> tuple[int, bytes]:
        if not self._closed and (self._worker is None or self._worker.returncode is not None):
            self._worker = await _start_worker()
        if self._closed or not (self._worker and self._worker.stdin and self._worker.stdout):
            raise EOFError
        answers = self._worker.stdout
        self._worker.stdin.write(question)
        status, length = HEADER.unpack(await answers.readexactly(HEADER.size))
        return status, await answers.readexactly(length)

    async def _dismiss(self) -> None:
        worker, self._worker = self._worker, None
        if worker:
            with contextlib.suppress(ProcessLookupError):
                worker.kill()
            await worker.wait()


async def _start_worker() -> asyncio.subprocess.Process:
    # It imports from where this process does, and not from whatever folder it is started in.
    environment = {**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)}
    return await asyncio.create_subprocess_exec(
        *(sys.executable, "-P", "-c", _START_WORKER),
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=environment,
        **_APART,
    )
