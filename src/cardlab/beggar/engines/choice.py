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
_PLAIN_SPEED, _GENERAL_SPEED, _WIDE_SPEED, _NARROW_SPEED = 1.2e6, 2e8, 1.2e9, 3e9
_FEW_SECONDS = 5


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
    # Numba takes a second to load, so the kernels are asked only when the answer depends on them.
    if games <= quick * _PLAIN_SPEED:
        return True
    return has_compiler() and games <= quick * _NARROW_SPEED and games <= quick * _kernel_speed(job)


def _kernel_speed(job: Job) -> float:
    from cardlab.beggar.engines.vector.choice import choose_kernel
    from cardlab.beggar.engines.vector.narrow import state as narrow

    if not choose_kernel(job.rules, job.hand_sizes, job.max_cards):
        return _GENERAL_SPEED
    return _NARROW_SPEED if narrow.fits(job.rules) else _WIDE_SPEED


def _cards_a_game(job: Job) -> float:
    """Games grow as the square of the deck, and dealing one costs as much as some cards."""
    return 50 + job.deck.size**2 / 10
