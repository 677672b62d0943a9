"""The loops of loops.py, compiled. Importing this loads Numba.

Only `add_best_bets` is written again, to use vector registers and to dismiss bets in blocks.
More money never hurts, so no bet in a block beats winning its largest and losing its smallest.
"""

from array import array
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cardlab.acey.exact import loops
from cardlab.acey.exact.loops import Floats, Terms
from cardlab.acey.rules import MAX_PAYOUT, MAX_POST
from cardlab.runs.chunks import spans
from cardlab.runs.jit import helper, kernel

Chances = NDArray[np.float64]

# Bankrolls are weighed a tile at a time, side by side in vector registers.
_TILE = 128
_BLOCK = 32
_BETS_PER_PASS = 4
_BANKROLLS_PER_CALL = 32 * _TILE
# Room on both sides of a row of chances, so that a whole tile can try a whole block of bets.
_MARGIN = _TILE + _BLOCK * max(MAX_PAYOUT, MAX_POST)
# The "chance" below $0: so bad that no bet which cannot be covered is ever the best.
_DEBT = -1e300


def _compiled(loop: Callable[..., Any]) -> Callable[..., Any]:
    """It gets each array as a NumPy array over the same memory."""
    compiled = kernel(loop)
    return lambda *arguments: compiled(
        *(np.asarray(each) if isinstance(each, array | memoryview) else each for each in arguments)
    )


add_best_raises = _compiled(loops.add_best_raises)
add_pushes = _compiled(loops.add_pushes)
deal = _compiled(loops.deal)
sweep = _compiled(loops.sweep)
eliminate = _compiled(loops.eliminate)
substitute = _compiled(loops.substitute)


def add_best_bets(
    now: Floats, later: Floats, least: int, offers: Sequence[tuple[float, Terms]]
) -> None:
    goal, sums = len(later) - 1, np.asarray(now)
    padded = np.concatenate([np.full(_MARGIN, _DEBT), later, np.ones(_MARGIN)])
    for share, terms in offers:
        for part in spans(least, goal, _BANKROLLS_PER_CALL):
            _add_best_bets(sums, padded, part.start, part.stop, goal, share, terms)


@helper
def _chance(later: Chances, place: int, terms: Terms, won: int, lost: int, posts: bool) -> float:
    """Unsigned indices spare Numba its test for negative ones, which would stop vectorisation."""
    win, miss, post, payout, worst, _ = terms
    chance = win * later[np.uint64(place + payout * won)] + miss * later[np.uint64(place - lost)]
    if posts:
        chance += post * later[np.uint64(place - worst * lost)]
    return chance  # type: ignore[no-any-return]


@helper
def _try_bets(
    best: Chances, later: Chances, place: int, terms: Terms, bets: range, posts: bool
) -> None:
    for first in range(bets.start, bets.stop, bets.step * _BETS_PER_PASS):
        for i in range(_TILE):
            leader = best[i]
            for k in range(_BETS_PER_PASS):
                bet = min(first + k * bets.step, terms[5])
                leader = max(leader, _chance(later, place + i, terms, bet, bet, posts))
            best[i] = leader


@helper
def _find_best(
    best: Chances, later: Chances, place: int, terms: Terms, most: int, posts: bool
) -> None:
    """Raise `best` by the bets up to `most`. A first look at a few sets the mark for the rest."""
    stride = _BLOCK * _BETS_PER_PASS
    _try_bets(best, later, place, terms, range(_BLOCK, most - stride + 2 * _BLOCK, _BLOCK), posts)
    for smallest in range(1, most + 1, _BLOCK):
        largest = smallest + _BLOCK - 1
        hopeful = 0
        for i in range(_TILE):
            hopeful += _chance(later, place + i, terms, largest, smallest, posts) > best[i]
        if hopeful:
            _try_bets(best, later, place, terms, range(smallest, largest + 1), posts)


@kernel
def _add_best_bets(
    now: Chances, later: Chances, start: int, stop: int, goal: int, share: float, terms: Terms
) -> None:
    """Add one offer's `share` of the best chance to each bankroll from `start` to `stop`."""
    _, _, post, payout, worst, limit = terms
    for tile in range(start, stop, _TILE):
        place = _MARGIN + tile
        best = later[place : place + _TILE].copy()
        # Beyond the bet that reaches the goal, more only risks more.
        most = min(limit, (tile + _TILE - 1) // worst, (goal - tile + payout - 1) // payout)
        # Two calls, so that each is compiled without the test.
        if post:
            _find_best(best, later, place, terms, most, True)
        else:
            _find_best(best, later, place, terms, most, False)
        for i in range(min(_TILE, stop - tile)):
            now[tile + i] += share * best[i]
