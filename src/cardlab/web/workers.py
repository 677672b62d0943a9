"""Queues in front of worker processes, so that no computation holds up a player's move."""

import asyncio
import contextlib
import multiprocessing
import os
import pickle
import signal
import sys
from collections import OrderedDict
from collections.abc import Callable, Iterator
from concurrent.futures.process import BrokenProcessPool
from http import HTTPStatus
from multiprocessing import resource_tracker

from pebble import ProcessExpired, ProcessPool

from cardlab.api import limits
from cardlab.api.refusals import RefusedError
from cardlab.api.routes import Pending
from cardlab.runs.progress import Listener
from cardlab.web import worker_process
from cardlab.web.worker_process import TOO_MUCH, Reply, Status

_REMEMBERED_ANSWERS = 32
_POLL_SECONDS = 0.1
# For abandoned work to stop itself, which keeps the process and its loaded kernels.
_GRACE_SECONDS = 1


class Worker:
    """One process, started when first needed, that answers one request at a time."""

    def __init__(self, niceness: int = 5) -> None:
        self._niceness = niceness
        self._context = multiprocessing.get_context("spawn")
        self._status: Status = self._context.RawValue(Status)
        self._pool: ProcessPool | None = None
        self._turn = asyncio.Lock()
        self._waiting = 0
        self._closed = False
        self._running: asyncio.Task[Reply] | None = None
        # A class opens the same page at the same moment.
        self._answers: OrderedDict[bytes, Reply] = OrderedDict()

    async def finish(self, pending: Pending, progress: Listener) -> Reply:
        """Cancelling this stops the work, and lets the next request in."""
        question = pickle.dumps(pending.computation)
        if question in self._answers:
            self._answers.move_to_end(question)
            return self._answers[question]
        await self._wait_for_turn()
        self._status.done = self._status.total = 0
        self._status.is_abandoned = False
        self._running = running = asyncio.create_task(self._answer(question, pending, progress))
        running.add_done_callback(lambda _: self._turn.release())
        try:
            return await asyncio.shield(running)
        except asyncio.CancelledError:
            self._status.is_abandoned = not running.done()
            raise

    def start(self) -> None:
        """So that the first request need not wait for the process."""
        self._started_pool()

    def run_once(self, function: Callable[[], object]) -> None:
        """Start something whose result nobody needs. A fresh process then frees its memory."""
        self._started_pool(max_tasks=1).schedule(function)

    async def close(self) -> None:
        self._closed = True
        if self._running:
            await self._running
        self._stop_pool()

    async def _wait_for_turn(self) -> None:
        busy = RefusedError(
            "The server is busy with other people's requests. Try again in a moment.",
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

    async def _answer(self, question: bytes, pending: Pending, progress: Listener) -> Reply:
        try:
            reply = self._answers.get(question) or await self._compute(pending, progress)
        except TimeoutError:
            return Reply.refusing(RefusedError(TOO_MUCH))
        except (ProcessExpired, BrokenProcessPool):
            reply = None
        if reply is None:
            message = "The server stopped before it had the answer. Try again."
            return Reply.refusing(RefusedError(message, status=HTTPStatus.SERVICE_UNAVAILABLE))
        if reply.status == HTTPStatus.OK:
            self._answers[question] = reply
            if len(self._answers) > _REMEMBERED_ANSWERS:
                self._answers.popitem(last=False)
        return reply

    async def _compute(self, pending: Pending, progress: Listener) -> Reply | None:
        """None if the work was given up."""
        if self._closed:
            return None
        call = self._started_pool().schedule(
            worker_process.finish, [pending, limits.MAX_WORK_SECONDS], {}, limits.MAX_WAIT_SECONDS
        )
        future = asyncio.wrap_future(call)
        status, overdue_seconds = self._status, 0.0
        while not self._closed and overdue_seconds < _GRACE_SECONDS:
            if (await asyncio.wait([future], timeout=_POLL_SECONDS))[0]:
                return future.result()
            # Until its first report it is loading kernels, which the next request needs too.
            if status.total:
                progress(int(status.done), int(status.total))
                overdue_seconds += _POLL_SECONDS * status.is_abandoned
        future.cancel()  # the pool replaces the process
        return None

    def _started_pool(self, max_tasks: int = 0) -> ProcessPool:
        with _children_protected():
            if self._pool is None or not self._pool.active:
                self._stop_pool()
                self._pool = ProcessPool(
                    max_workers=1,
                    max_tasks=max_tasks,
                    initializer=worker_process.start,
                    initargs=[self._status, self._niceness],
                    context=self._context,
                )
                self._pool.active  # noqa: B018 (asking starts it)
        return self._pool

    def _stop_pool(self) -> None:
        pool, self._pool = self._pool, None
        if pool:
            pool.stop()  # type: ignore[no-untyped-call]
            pool.join()


@contextlib.contextmanager
def _children_protected() -> Iterator[None]:
    """A process started here ignores Ctrl-C from birth, and imports nothing from its folder."""
    os.environ["PYTHONSAFEPATH"] = "1"
    if sys.platform == "win32":
        yield
        return
    resource_tracker.ensure_running()  # first, because starting it unblocks the signal
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)
