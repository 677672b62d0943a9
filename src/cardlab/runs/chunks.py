"""Work cut into chunks. A chunk is a pure function of a range of game numbers.

Tallies are merged in order, so a result never depends on the threads, and whatever an
interrupt leaves is the exact result for games 0 to n.
"""

import contextlib
import math
import os
import sys
import time
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from typing import Generic, Protocol, Self, TypeVar

from cardlab.core.errors import Interrupted
from cardlab.core.values import Count, whole_number
from cardlab.runs.progress import Progress, watching
from cardlab.runs.workers import Window, Workers

MAX_GAMES = 10**18
MAX_THREADS = 1024
# Ctrl-C has to wait for the chunks that have begun.
CHUNK_SECONDS = 0.15

# Python in a browser has none.
_HAS_THREADS = sys.platform != "emscripten"
# By the wall clock, a busy machine would make a few games look like a whole chunk.
_work_clock = time.thread_time if _HAS_THREADS else time.perf_counter


class Mergeable(Protocol):
    def merge(self, other: Self, /) -> Self:
        """A new tally of both; neither is changed."""


Tally = TypeVar("Tally", bound=Mergeable)
Answer = TypeVar("Answer")


@dataclass(frozen=True)
class Run(Generic[Tally]):
    """The tally of games 0 to `games` - 1."""

    tally: Tally
    games: int
    seconds: float
    interrupted: bool = False

    @property
    def games_per_second(self) -> float:
        return self.games / self.seconds if self.seconds else 0.0

    def deliver(self, answer: Answer) -> Answer:
        """Return the answer made from this run, or raise it inside `Interrupted`."""
        if self.interrupted:
            raise Interrupted(answer)
        return answer


@contextlib.contextmanager
def local_workers(threads: Count | None) -> Iterator[Workers]:
    count = read_threads(threads)
    with ThreadPoolExecutor(count) if _HAS_THREADS else contextlib.nullcontext() as pool:
        yield Workers(pool.submit if pool else _run_now, lambda: count, CHUNK_SECONDS)


def _run_now(work: Callable[[range], Answer], chunk: range) -> Future[Answer]:
    future: Future[Answer] = Future()
    future.set_result(work(chunk))
    return future


def read_games(games: Count) -> int:
    return whole_number(games, "games", 1, MAX_GAMES)


def read_threads(threads: Count | None) -> int:
    """By default, every core that this process may use."""
    if threads is not None:
        return whole_number(threads, "threads", 1, MAX_THREADS)
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def spans(start: int, stop: int, size: int) -> Iterator[range]:
    return (range(first, min(stop, first + size)) for first in range(start, stop, size))


def paced_size(work: Callable[[range], object], games: int, seconds: float = CHUNK_SECONDS) -> int:
    """A chunk size that takes about `seconds`, for work whose cost a game is not known."""
    work(range(0))
    size, taken = 1, _seconds_for(work, 1)
    # A trial must be long enough to time, and to outweigh what every call costs.
    enough = min(max(CHUNK_SECONDS / 8, 4 * taken), CHUNK_SECONDS)
    while taken < enough:
        if 8 * size >= games:
            return 4 * size
        size *= 8 if taken < enough / 6 else 2
        taken = _seconds_for(work, size)
    return max(1, round(size * seconds / taken))


def _seconds_for(work: Callable[[range], object], games: int) -> float:
    """A slow trial is repeated, in case it met a compilation."""
    times = []
    for _ in range(2):
        started = _work_clock()
        work(range(games))
        times.append(_work_clock() - started)
        if times[-1] < CHUNK_SECONDS / 50:
            break
    return min(times)


def in_order(
    work: Callable[[range], Answer],
    chunks: Iterable[range],
    workers: Workers,
    deadline: float = math.inf,
) -> Generator[tuple[range, Answer], None, None]:
    """Each chunk with its answer, until the `time.monotonic` deadline. Memory stays flat."""
    chunks = iter(chunks)
    with contextlib.closing(Window(work, workers)) as window:
        while True:
            window.fill(chunks)
            if not window or time.monotonic() > deadline:
                return
            if oldest := window.pop_finished():
                yield oldest
            else:
                window.wait()


def run_chunks(
    work: Callable[[range], Tally],
    games: int,
    *,
    size: int,
    threads: Count | None = None,
    progress: Progress = False,
) -> Run[Tally]:
    """Tally games 0 to `games` - 1. Choose a `size` that takes well under a second.

    `work` must accept an empty range: that call compiles the kernel, outside the timing.
    """
    with local_workers(threads) as workers, watching(progress) as tell:
        start = Run(work(range(0)), 0, 0.0)
        run = extend(start, work, games, size, workers, lambda now, *_: tell(now.games, games))
    if run.interrupted and not run.games:
        raise KeyboardInterrupt
    return run


def extend(
    run: Run[Tally],
    work: Callable[[range], Tally],
    stop: int,
    size: int,
    workers: Workers,
    after_chunk: Callable[[Run[Tally], range, Tally], None],
    deadline: float = math.inf,
) -> Run[Tally]:
    """Continue `run` to game `stop`, the deadline or Ctrl-C, whichever comes first."""
    started = time.perf_counter() - run.seconds
    chunks = spans(run.games, stop, size)
    answers = in_order(work, chunks, workers, deadline)
    try:
        with contextlib.closing(answers):
            for chunk, tally in answers:
                run = Run(run.tally.merge(tally), chunk.stop, time.perf_counter() - started)
                after_chunk(run, chunk, tally)
    except KeyboardInterrupt:
        return Run(run.tally, run.games, run.seconds, interrupted=True)
    return run
