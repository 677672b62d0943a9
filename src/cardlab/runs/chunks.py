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
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from typing import Generic, Protocol, Self, TypeVar

from cardlab.core.errors import Interrupted
from cardlab.core.values import Count, whole_number
from cardlab.runs.workers import Window, Workers

MAX_GAMES = 10**18
MAX_THREADS = 1024
# Ctrl-C has to wait for the chunks that have begun.
CHUNK_SECONDS = 0.15

# Python in a browser has none.
_HAS_THREADS = sys.platform != "emscripten"
# Here Ctrl-C and a debugger can reach into a user's function.
THIS_THREAD = Workers(None, lambda: 1, CHUNK_SECONDS)


class Mergeable(Protocol):
    def merge(self, other: Self, /) -> Self:
        """A new tally of both; neither is changed."""


Tally = TypeVar("Tally", bound=Mergeable)
Value = TypeVar("Value")


@dataclass(frozen=True)
class Run(Generic[Tally]):
    """The tally of games 0 to `games` - 1. `devices` names the GPUs that played any of them."""

    tally: Tally
    games: int
    seconds: float
    devices: tuple[str, ...] = ()
    interrupted: bool = False

    @property
    def games_per_second(self) -> float:
        return self.games / self.seconds if self.seconds else 0.0

    def deliver(self, answer: Value) -> Value:
        """Return the answer made from this run, or raise it inside `Interrupted`."""
        if self.interrupted:
            raise Interrupted(answer)
        return answer


@contextlib.contextmanager
def local_workers(threads: Count | None) -> Iterator[Workers]:
    count = read_threads(threads)
    with ThreadPoolExecutor(count) if _HAS_THREADS else contextlib.nullcontext() as pool:
        yield Workers(pool.submit, lambda: count, CHUNK_SECONDS) if pool else THIS_THREAD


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


def in_order(
    work: Callable[[range], Value],
    chunks: Iterable[range],
    workers: Workers,
    deadline: float = math.inf,
) -> Generator[tuple[range, Value], None, None]:
    """Each chunk with its answer, until the `time.monotonic` deadline. Memory stays flat."""
    chunks = iter(chunks)
    if workers.submit is None:
        for chunk in chunks:
            if time.monotonic() > deadline:
                break
            yield chunk, work(chunk)
        return
    with contextlib.closing(Window(partial(workers.submit, work), workers)) as window:
        while True:
            window.fill(chunks)
            if not window or time.monotonic() > deadline:
                return
            if oldest := window.pop_finished():
                yield oldest
            else:
                window.wait()
