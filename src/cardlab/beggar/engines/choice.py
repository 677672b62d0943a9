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
# Rough speeds on one core, in cards a second. They are not timed, so that answers repeat.
_PLAIN_SPEED, _GENERAL_SPEED, _VECTOR_SPEED = 1.5e6, 2e8, 4e9
_FEW_SECONDS = 4


def choose_engine(job: Job, games: int) -> Callable[[range], Tally]:
    """A function from deal numbers to their tally, for `games` in all. It can be pickled."""
    needs_kernels = job.backward is not None and has_compiler()
    plain_seconds = games * _cards_a_game(job) / _PLAIN_SPEED
    if not (needs_kernels or is_worth_compiling(_COMPILED, plain_seconds)):
        return functools.partial(plain.play, job)
    from cardlab.beggar.engines import compiled

    return functools.partial(compiled.play, job, is_short=games <= _SHORT_JOB_GAMES)


def takes_seconds(job: Job, games: int) -> bool:
    """Whether one core plays so many games in a few seconds."""
    quick = _FEW_SECONDS / _cards_a_game(job)
    if games <= quick * _PLAIN_SPEED:
        return True
    if not has_compiler() or games > quick * _VECTOR_SPEED:
        return False
    from cardlab.beggar.engines.batches import vector_kernel_for

    return games <= quick * _GENERAL_SPEED or vector_kernel_for(job) is not None


def _cards_a_game(job: Job) -> float:
    """Games grow as the square of the deck, and dealing one costs as much as some cards."""
    return 50 + job.deck.size**2 / 10
