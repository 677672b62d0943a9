"""A betting system as a Markov chain of bankrolls, and the two questions asked of it."""

from array import array
from collections import defaultdict
from dataclasses import dataclass

import numpy as np

from cardlab.acey import chain_kernel
from cardlab.acey.chain_kernel import Floats, Integers
from cardlab.acey.offers import spreads
from cardlab.acey.rules import Rules
from cardlab.acey.systems import System
from cardlab.runs.chunks import spans
from cardlab.runs.progress import Listener

# The columns of `fates`. A system stalls at a bankroll where it never bets again.
GOAL, RUIN, STALL = range(3)

_LARGEST_BAND_CELLS = 20_000_000
_LARGEST_ELIMINATION = 4 * 10**9
_STEPS_PER_CALL = 10**8
_MOST_MOVES_SWEPT = 5 * 10**9
_SETTLED = 1e-13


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
    rules: Rules, system: System, ceiling: int, deals: int | None, tell: Listener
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
                stake = rules.ante + system.bet(rules, bankroll, row.between, row.offer)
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
            held = chain_kernel.deal_once(chain.starts, chain.targets, chain.chances, held)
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
            chain_kernel.eliminate(band, down, fates, part.start, part.stop)
            tell(part.stop, len(band))
        chain_kernel.substitute(band, down, fates)
    else:
        _sweep_until_settled(chain, fates, tell)
    return np.minimum(fates, 1)


def _sweep_until_settled(chain: Chain, fates: Floats, tell: Listener) -> None:
    """Whatever the fates still lack of adding up to 1 bounds their error."""
    for _ in range(_MOST_MOVES_SWEPT // len(chain.targets)):
        chain_kernel.sweep(chain.starts, chain.targets, chain.chances, fates)
        missing = 1 - (fates[:, GOAL] + fates[:, RUIN] + fates[:, STALL]).min()
        if missing <= _SETTLED:
            return
        tell(int(100 * np.log(missing) / np.log(_SETTLED)), 100)
