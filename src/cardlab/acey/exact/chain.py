"""A way of betting as a Markov chain of bankrolls, and the two questions asked of it."""

import itertools
import math
from array import array
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import cast

from cardlab.acey.exact.choice import check_time, choose_loops
from cardlab.acey.exact.loops import FATES, GOAL, RUIN, STALL, Floats
from cardlab.acey.exact.offers import Offer, spreads
from cardlab.acey.rules import Rules
from cardlab.runs.chunks import spans
from cardlab.runs.progress import Listener

# Gives the bet for a bankroll, the ranks between the cards, and their offer.
Bettor = Callable[[int, int | None, Offer], int]

_LARGEST_BAND_CELLS = 20_000_000
_LARGEST_ELIMINATION = 4 * 10**9
_STEPS_PER_CALL = 10**8
_MOST_MOVES_SWEPT = 5 * 10**9
_SETTLED = 1e-13
# What plain Python takes for one step of any of the loops.
_STEP_SECONDS = 1.5e-7


@dataclass(frozen=True)
class Chain:
    """Bankrolls from $0 to a top one, which stands for itself and everything above.

    The moves from bankroll b are `targets[starts[b]:starts[b + 1]]`, each with its entry in
    `chances`.
    """

    rules: Rules
    starts: Sequence[int]
    targets: Sequence[int]
    chances: Sequence[float]

    @property
    def top(self) -> int:
        return len(self.starts) - 2

    def rises(self) -> Iterator[list[int]]:
        """For each bankroll, the dollars that each of its moves wins."""
        for bankroll, (start, stop) in enumerate(itertools.pairwise(self.starts)):
            yield [target - bankroll for target in self.targets[start:stop]]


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
        check_time(len(targets) * (deals or 1) * _STEP_SECONDS)
        tell(bankroll, ceiling)
    targets.append(len(starts) - 1)
    chances.append(1.0)
    starts.append(len(targets))
    return Chain(rules, starts, targets, chances)


def endings_by_deal(chain: Chain, marks: list[int], tell: Listener) -> list[tuple[float, float]]:
    """The chances of the top bankroll and of ruin, after each of the rising numbers of deals."""
    loops = choose_loops(len(chain.targets) * marks[-1] * _STEP_SECONDS)
    held, after = _zeros(chain.top + 1), _zeros(chain.top + 1)
    held[chain.rules.bankroll] = 1.0
    endings = []
    for dealt, mark in itertools.pairwise([0, *marks]):
        loops.deal(chain.starts, chain.targets, chain.chances, held, after, mark - dealt)
        ruined = math.fsum(held[: min(chain.rules.least_bankroll, chain.top)])
        endings.append((min(1.0, held[-1]), min(1.0, ruined)))
        tell(mark, marks[-1])
    return endings


def final_fates(chain: Chain, tell: Listener) -> list[list[float]]:
    """For each of `GOAL`, `RUIN` and `STALL`, its chance from each bankroll, in unlimited play.

    Small bets wander for so long that iteration would crawl, but their matrix is a narrow band
    that can be solved outright. Large bets make a wide one, and settle in a few sweeps.
    """
    fates, down, up = _zeros(FATES * (chain.top + 1)), 0, 0
    for bankroll, rises in enumerate(chain.rises()):
        down, up = max(down, -min(rises)), max(up, *rises)
        if bankroll == chain.top:
            fates[FATES * bankroll + GOAL] = 1.0
        elif not any(rises):
            is_ruined = bankroll < chain.rules.least_bankroll
            fates[FATES * bankroll + (RUIN if is_ruined else STALL)] = 1.0
    if (
        chain.top * (down + up) <= _LARGEST_BAND_CELLS
        and chain.top * down * up <= _LARGEST_ELIMINATION
    ):
        _solve_band(chain, down, up, fates, tell)
    else:
        _sweep_until_settled(chain, fates, tell)
    return [[min(1.0, chance) for chance in fates[fate::FATES]] for fate in range(FATES)]


def _solve_band(chain: Chain, down: int, up: int, fates: Floats, tell: Listener) -> None:
    """No move loses more than `down` dollars, or wins more than `up`."""
    size, width, steps = chain.top + 1, down + 1 + up, (down + FATES) * (up + FATES)
    loops = choose_loops(size * steps * _STEP_SECONDS)
    band, chances = _zeros(size * width), iter(chain.chances)
    for bankroll, rises in enumerate(chain.rises()):
        for rise in rises:
            band[width * bankroll + down + rise] = next(chances)
    for part in spans(0, size, _STEPS_PER_CALL // steps + 1):
        loops.eliminate(band, down, up, fates, part.start, part.stop)
        tell(part.stop, size)
    loops.substitute(band, down, up, fates)


def _sweep_until_settled(chain: Chain, fates: Floats, tell: Listener) -> None:
    """Whatever the fates still lack of adding up to 1 bounds their error."""
    loops = choose_loops(_MOST_MOVES_SWEPT * _STEP_SECONDS)
    for _ in range(_MOST_MOVES_SWEPT // len(chain.targets)):
        missing = loops.sweep(chain.starts, chain.targets, chain.chances, fates)
        if missing <= _SETTLED:
            return
        tell(int(100 * math.log(missing) / math.log(_SETTLED)), 100)


def _zeros(count: int) -> Floats:
    return cast(Floats, memoryview(array("d", [0]) * count))
