"""A game's plain and compiled engines give the same tallies: choosing one, and running it."""

import functools
import importlib.util
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, TypeVar

from cardlab.runs.chunks import Run, Tally, run_chunks, spans
from cardlab.runs.progress import Progress, watching

Job = TypeVar("Job")

# Loading Numba and a cached kernel takes about this long, and compiling ten times as long.
_LOADING_SECONDS = 1.0


@dataclass(frozen=True)
class Engine(Generic[Job, Tally]):
    """`play` tallies a range of a job's games."""

    play: Callable[[Job, range], Tally]
    chunk_size: int
    uses_threads: bool

    def run(self, job: Job, games: int, threads: int, progress: Progress) -> Run[Tally]:
        if not self.uses_threads:
            return self._run_on_this_thread(job, games, progress)
        work = functools.partial(self.play, job)
        return run_chunks(work, games, size=self.chunk_size, threads=threads, progress=progress)

    def _run_on_this_thread(self, job: Job, games: int, progress: Progress) -> Run[Tally]:
        """Here Ctrl-C and a debugger can reach into a user's function."""
        run, started = Run(self.play(job, range(0)), 0, 0.0), time.perf_counter()
        try:
            with watching(progress) as tell:
                for chunk in spans(0, games, self.chunk_size):
                    tally = run.tally.merge(self.play(job, chunk))
                    run = Run(tally, chunk.stop, time.perf_counter() - started)
                    tell(run.games, games)
        except KeyboardInterrupt:
            if not run.games:
                raise
        return Run(run.tally, run.games, run.seconds, interrupted=run.games < games)


@functools.cache
def has_compiler() -> bool:
    """Python in a browser has no Numba."""
    return importlib.util.find_spec("numba") is not None


def is_worth_compiling(module: str, plain_seconds: float) -> bool:
    """Whether to use the compiled engine in `module` for work that takes so long in Python."""
    return has_compiler() and (plain_seconds > _LOADING_SECONDS or module in sys.modules)
