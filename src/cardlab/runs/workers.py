"""Keeping workers busy with chunks whose answers must be taken in order."""

import itertools
import math
import time
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

Value = TypeVar("Value")

# Finished chunks may pile up this deep, for each thread, behind one that is late.
_BACKLOG = 8
# A chunk is late after this many times as long as chunks usually take.
_LATE_AFTER = 3
# Dask grows an adaptive cluster until the work that is queued would take it five seconds.
_QUEUED_SECONDS = 8
_MOST_QUEUED = 4000
# Short, because Windows delivers Ctrl-C only between waits.
_WAIT_SECONDS = 0.2


@dataclass(frozen=True)
class Workers:
    """Who computes chunks: the threads of this process, or a cluster, whose size may change.

    Without a `submit`, it is the caller's own thread.
    """

    submit: Callable[[Callable[[range], Any], range], Future[Any]] | None
    threads: Callable[[], int]
    chunk_seconds: float
    is_cluster: bool = False

    def most_unfinished(self) -> int:
        threads = self.threads()
        queued = (threads + 1) * _QUEUED_SECONDS / self.chunk_seconds if self.is_cluster else 0
        return 2 * threads + 1 + min(math.ceil(queued), _MOST_QUEUED)


@dataclass
class _Task:
    chunk: range
    attempts: int = 0
    # When it was first seen to hold up the others, since its last attempt.
    blocking_since: float | None = None
    finished: Future[Any] | None = None


class Window(Generic[Value]):
    """The chunks that have been submitted and not yet taken, oldest first."""

    def __init__(self, start: Callable[[range], Future[Value]], workers: Workers) -> None:
        self._start, self._workers = start, workers
        self._tasks: deque[_Task] = deque()
        # An attempt that has lost to another stays here, so that it goes on occupying its frozen
        # worker, which would otherwise be handed a new chunk.
        self._unfinished: dict[Future[Value], _Task] = {}
        self._finish_times: deque[float] = deque(maxlen=32)

    def __len__(self) -> int:
        return len(self._tasks)

    def fill(self, chunks: Iterator[range]) -> None:
        most = self._workers.most_unfinished()
        most_held = most + _BACKLOG * self._workers.threads()
        room = min(most - len(self._unfinished), most_held - len(self._tasks))
        for chunk in itertools.islice(chunks, max(room, 0 if self._tasks else 1)):
            self._tasks.append(_Task(chunk))
            self._submit(self._tasks[-1])

    def pop_finished(self) -> tuple[range, Value] | None:
        """The oldest chunk and its answer, if it has one."""
        future = self._tasks[0].finished
        return (self._tasks.popleft().chunk, future.result()) if future else None

    def wait(self) -> None:
        """Until a chunk finishes, or for a moment."""
        wait(self._unfinished, _WAIT_SECONDS, FIRST_COMPLETED)
        for future in [future for future in self._unfinished if future.done()]:
            task = self._unfinished.pop(future)
            task.finished = task.finished or future
            self._finish_times.append(time.monotonic())
        if self._workers.is_cluster and self._workers.threads() > 1:
            self._resubmit_late_chunks()

    def close(self) -> None:
        for future in self._unfinished:
            future.cancel()

    def _submit(self, task: _Task) -> None:
        task.attempts, task.blocking_since = task.attempts + 1, None
        self._unfinished[self._start(task.chunk)] = task

    def _resubmit_late_chunks(self) -> None:
        now, patience = time.monotonic(), _LATE_AFTER * self._usual_seconds()
        for task in self._blocking_tasks():
            task.blocking_since = task.blocking_since or now
            # Doubling keeps the copies few when a chunk is only slow.
            if now - task.blocking_since > patience * 2 ** (task.attempts - 1):
                self._submit(task)

    def _blocking_tasks(self) -> list[_Task]:
        """The unfinished ones that are the oldest, or that a later chunk has overtaken."""
        last = max((place for place, task in enumerate(self._tasks) if task.finished), default=0)
        return [task for task in itertools.islice(self._tasks, last + 1) if not task.finished]

    def _usual_seconds(self) -> float:
        """How long a chunk takes a thread: as planned, or longer if the workers are slow."""
        times = self._finish_times
        interval = (times[-1] - times[0]) / (len(times) - 1) if len(times) > 1 else 0
        return max(self._workers.chunk_seconds, interval * self._workers.threads())
