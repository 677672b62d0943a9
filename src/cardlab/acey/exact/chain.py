"""A way of betting as a Markov chain of bankrolls, and the two questions asked of it.

The moves from bankroll b are `targets[starts[b]:starts[b + 1]]`, each with its entry in `chances`.
`fates` has a row for each bankroll and a column for each way that a game can end.
"""

from array import array
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from cardlab.acey.exact.offers import Offer, spreads
from cardlab.acey.rules import Rules
from cardlab.runs.chunks import spans
from cardlab.runs.jit import kernel
from cardlab.runs.progress import Listener

Floats = NDArray[np.float64]
Integers = NDArray[np.int64]
# Gives the bet for a bankroll, the ranks between the cards, and their offer.
Bettor = Callable[[int, int | None, Offer], int]

# The columns of `fates`. A player stalls at a bankroll where it never bets again.
GOAL, RUIN, STALL = range(3)

_LARGEST_BAND_CELLS = 20_000_000
_LARGEST_ELIMINATION = 4 * 10**9
_STEPS_PER_CALL = 10**8
_MOST_MOVES_SWEPT = 5 * 10**9
_SETTLED = 1e-13
# Smaller chances are dropped, since processors crawl through subnormal numbers.
_NEGLIGIBLE = 1e-280


@dataclass(frozen=True)
class Chain:
    """Bankrolls from $0 to a top one, which stands for itself and everything above."""

    rules: Rules
    starts: Integers
    targets: Integers
    chances: Floats

    @property
    def top(self) -> int:
        return len(self.starts) - 2


def build_chain(
    rules: Rules, bet: Bettor, ceiling: int, deals: int | None, tell: Listener
) -> Chain:
    """The chain up to `ceiling`, or up to the most that `deals` deals can win if that is less."""
    offers = [
        (row, [(won, float(row.share * n / row.offer.cards)) for won, n in row.offer.results()])
        for row in spreads(rules)
    ]
    starts, targets, chances = array("q", [0]), array("q"), array("d")
    # After `dealt` deals nobody holds more than `frontier`, nor more than `highest` after the next.
    dealt, frontier, highest = 0, rules.bankroll, rules.bankroll
    for bankroll in range(ceiling):
        if deals is not None and bankroll > frontier:
            dealt, frontier = dealt + 1, highest
            if bankroll > frontier:
                break
        moves: dict[int, float] = defaultdict(float)
        if bankroll < rules.least_bankroll or dealt == deals:
            moves[bankroll] = 1.0
        else:
            for row, results in offers:
                stake = rules.ante + bet(bankroll, row.between, row.offer)
                for won, chance in results:
                    moves[min(bankroll + won * stake, ceiling)] += chance
        highest = max(highest, *moves)
        targets.extend(moves)
        chances.extend(moves.values())
        starts.append(len(targets))
        tell(bankroll, ceiling)
    targets.append(len(starts) - 1)
    chances.append(1.0)
    starts.append(len(targets))
    return Chain(rules, np.asarray(starts), np.asarray(targets), np.asarray(chances))


def endings_by_deal(chain: Chain, marks: list[int], tell: Listener) -> list[tuple[float, float]]:
    """The chances of the top bankroll and of ruin, after each of the rising numbers of deals."""
    held = np.zeros(chain.top + 1)
    held[chain.rules.bankroll] = 1
    endings = []
    dealt = 0
    for mark in marks:
        while dealt < mark:
            held = _deal_once(chain.starts, chain.targets, chain.chances, held)
            dealt += 1
        ruined = held[: min(chain.rules.least_bankroll, chain.top)].sum()
        endings.append((min(1.0, float(held[-1])), min(1.0, float(ruined))))
        tell(mark, marks[-1])
    return endings


def final_fates(chain: Chain, tell: Listener) -> Floats:
    """From each bankroll, the chances of `GOAL`, `RUIN` and `STALL` with no limit on deals.

    Small bets wander for so long that iteration would crawl, but their matrix is a narrow band
    that can be solved outright. Large bets make a wide one, and settle in a few sweeps.
    """
    sources = np.repeat(np.arange(chain.top + 1), np.diff(chain.starts))
    rises = chain.targets - sources
    fates = np.zeros((chain.top + 1, 3))
    fates[np.bincount(sources, rises != 0) == 0, STALL] = 1
    fates[: chain.rules.least_bankroll] = np.eye(3)[RUIN]
    fates[chain.top] = np.eye(3)[GOAL]
    down, up = -int(rises.min()), int(rises.max())
    if (
        chain.top * (down + up) <= _LARGEST_BAND_CELLS
        and chain.top * down * up <= _LARGEST_ELIMINATION
    ):
        band = np.zeros((chain.top + 1, down + 1 + up))
        band[sources, down + rises] = chain.chances
        for part in spans(0, len(band), _STEPS_PER_CALL // (1 + down * up) + 1):
            _eliminate(band, down, fates, part.start, part.stop)
            tell(part.stop, len(band))
        _substitute(band, down, fates)
    else:
        _sweep_until_settled(chain, fates, tell)
    return np.minimum(fates, 1)


def _sweep_until_settled(chain: Chain, fates: Floats, tell: Listener) -> None:
    """Whatever the fates still lack of adding up to 1 bounds their error."""
    for _ in range(_MOST_MOVES_SWEPT // len(chain.targets)):
        _sweep(chain.starts, chain.targets, chain.chances, fates)
        missing = 1 - (fates[:, GOAL] + fates[:, RUIN] + fates[:, STALL]).min()
        if missing <= _SETTLED:
            return
        tell(int(100 * np.log(missing) / np.log(_SETTLED)), 100)


@kernel
def _deal_once(starts: Integers, targets: Integers, chances: Floats, held: Floats) -> Floats:
    """The chance of holding each bankroll, one deal after `held`."""
    after = np.zeros(len(held))
    for bankroll in range(len(held)):
        if held[bankroll] > _NEGLIGIBLE:
            for move in range(starts[bankroll], starts[bankroll + 1]):
                after[targets[move]] += held[bankroll] * chances[move]
    return after


@kernel
def _sweep(starts: Integers, targets: Integers, chances: Floats, fates: Floats) -> None:
    """A Gauss-Seidel pass down the bankrolls and one back up. Fates only rise, to the truth."""
    size = len(fates)
    for step in range(2 * size):
        bankroll = size - 1 - step if step < size else step - size
        leaving = goal = ruin = stall = 0.0
        for move in range(starts[bankroll], starts[bankroll + 1]):
            target = targets[move]
            if target != bankroll:
                leaving += chances[move]
                goal += chances[move] * fates[target, 0]
                ruin += chances[move] * fates[target, 1]
                stall += chances[move] * fates[target, 2]
        if leaving:
            fates[bankroll, 0] = goal / leaving
            fates[bankroll, 1] = ruin / leaving
            fates[bankroll, 2] = stall / leaving


@kernel
def _eliminate(band: Floats, reach_down: int, fates: Floats, start: int, stop: int) -> None:
    """Take bankrolls `start` to `stop` out of the chain, rerouting the moves that lead to them.

    `band[b, reach_down + d]` is the chance of moving from b to b + d. This is the elimination of
    Grassmann, Taksar and Heyman: it never subtracts, so even tiny chances keep their digits.
    """
    for bankroll in range(start, stop):
        upwards, fate = band[bankroll, reach_down + 1 :], fates[bankroll]
        leaving = 0.0
        for chance in upwards:
            leaving += chance
        for chance in fate:
            leaving += chance
        for i in range(len(upwards)):
            upwards[i] /= leaving
        for i in range(len(fate)):
            fate[i] /= leaving
        for drop in range(1, min(reach_down + 1, len(band) - bankroll)):
            arriving = band[bankroll + drop, reach_down - drop]
            if arriving > _NEGLIGIBLE:
                rerouted = band[bankroll + drop, reach_down - drop + 1 :]
                for i in range(len(upwards)):
                    rerouted[i] += arriving * upwards[i]
                for i in range(len(fate)):
                    fates[bankroll + drop, i] += arriving * fate[i]


@kernel
def _substitute(band: Floats, reach_down: int, fates: Floats) -> None:
    """Once all are eliminated, each bankroll's fates follow from those of the larger ones."""
    for bankroll in range(len(band) - 1, -1, -1):
        for rise in range(1, min(band.shape[1] - reach_down, len(band) - bankroll)):
            for i in range(fates.shape[1]):
                fates[bankroll, i] += band[bankroll, reach_down + rise] * fates[bankroll + rise, i]
