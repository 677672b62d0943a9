"""Which engine plays a job. All give the same tally, so this decides only how long it takes."""

import functools
from collections.abc import Callable

from cardlab.beggar.engines import plain
from cardlab.beggar.engines.job import Job
from cardlab.beggar.engines.tally import Tally
from cardlab.runs.engines import has_compiler, is_worth_compiling

_COMPILED = "cardlab.beggar.engines.compiled"
# Up to here, the plain rules play a vector kernel's leftovers sooner than a compiler would.
_SHORT_JOB_GAMES = 2_000_000


def choose_engine(job: Job, games: int) -> Callable[[range], Tally]:
    """A function from deal numbers to their tally, for `games` in all. It can be pickled."""
    needs_kernels = job.backward is not None and has_compiler()
    if not (needs_kernels or is_worth_compiling(_COMPILED, games * plain_seconds(job))):
        return functools.partial(plain.play, job)
    from cardlab.beggar.engines import compiled

    return functools.partial(compiled.play, job, is_short=games <= _SHORT_JOB_GAMES)


def plain_seconds(job: Job) -> float:
    """Roughly what one game takes on the plain engine. Games grow as the square of the deck."""
    return 2e-5 + 7e-8 * job.deck.size**2
