"""The solvers' inner loops, in plain Python. compiled.py gives the same names, compiled.

Numba compiles all but `add_best_bets` from this source, so they use only numbers and flat arrays.
Where a loop slices an array, it must be given a `memoryview`, whose slices are not copies.
"""

from collections.abc import MutableSequence, Sequence
from operator import add

Floats = MutableSequence[float]
# The chances of a win, a miss and a costlier post; the payout; the cost of that post; and the
# table's limit.
Terms = tuple[float, float, float, int, int, int]

# The ways for a game to end. A player stalls at a bankroll where it never bets again.
FATES = 3
# Each bankroll has a row of results: the chance of each fate, then the mean deals until the end.
ROW = FATES + 1
GOAL, RUIN, STALL, DEALS = range(ROW)

# Smaller chances are dropped, since processors crawl through subnormal numbers.
_NEGLIGIBLE = 1e-280


# The planner's. `now` and `later` hold the best chance of each bankroll from $0 to the goal,
# before and after one deal. Bankrolls below `least` are ruined.


def add_best_bets(
    now: Floats, later: Floats, least: int, offers: Sequence[tuple[float, Terms]]
) -> None:
    """For each offer, add its share of the chance that the best bet gives."""
    goal = len(later) - 1
    for share, (win, miss, post, payout, worst, limit) in offers:
        # Losses are listed from the goal down, so that all three run in the order of the bets.
        won = [win * chance for chance in later] + [win] * payout
        missed = [miss * chance for chance in reversed(later)]
        posted = [post * chance for chance in reversed(later)]
        for bankroll in range(least, goal):
            needed = goal - bankroll
            most = min(limit, bankroll // worst, (needed + payout - 1) // payout)
            wins = won[bankroll + payout : bankroll + payout * most + 1 : payout]
            chances = map(add, wins, missed[needed + 1 : needed + most + 1])
            if post:
                chances = map(add, chances, posted[needed + worst :: worst])
            now[bankroll] += share * max(later[bankroll], max(chances, default=0.0))


def add_best_raises(
    now: Floats, later: Floats, least: int, share: float, terms: Terms, ante: int, may_raise: bool
) -> None:
    """Add one offer's `share` of the better chance: that of standing on the ante, or of raising."""
    win, miss, post, payout, worst, _ = terms
    goal = len(later) - 1
    for bankroll in range(least, goal):
        largest = 2 * ante if may_raise and bankroll >= 2 * ante * worst else ante
        best = 0.0
        for stake in (ante, largest):
            chance = win * later[min(goal, bankroll + payout * stake)]
            chance += miss * later[bankroll - stake] + post * later[bankroll - worst * stake]
            best = max(best, chance)
        now[bankroll] += share * best


def add_pushes(now: Floats, later: Floats, least: int, share: float) -> None:
    """Add the `share` of deals that move no money. This comes last, and holds chances to 1."""
    for bankroll in range(least, len(later) - 1):
        now[bankroll] = min(1.0, now[bankroll] + share * later[bankroll])


# The Markov chain's. `Chain` explains `starts`, `targets` and `chances`. The row of results for
# bankroll b begins at `results[ROW * b]`.


def deal(
    starts: Sequence[int],
    targets: Sequence[int],
    chances: Floats,
    held: Floats,
    after: Floats,
    deals: int,
    least: int,
    goal: int,
) -> float:
    """Move on `held`, the chance of each bankroll, by some deals. `after` is zeros to work in.

    Returns the mean number of those deals that are played: from `least` dollars up to the `goal`.
    """
    played = 0.0
    for _ in range(deals):
        playing = 0.0
        for bankroll in range(len(held)):
            chance = held[bankroll]
            if chance > _NEGLIGIBLE:
                playing += chance if least <= bankroll < goal else 0.0
                for move in range(starts[bankroll], starts[bankroll + 1]):
                    after[targets[move]] += chance * chances[move]
        played += playing
        for bankroll in range(len(held)):
            held[bankroll], after[bankroll] = after[bankroll], 0.0
    return played


def sweep(starts: Sequence[int], targets: Sequence[int], chances: Floats, results: Floats) -> float:
    """A Gauss-Seidel pass down the bankrolls and one back up. Results only rise, to the truth.

    Returns the most that any bankroll's fates still lack of adding up to 1.
    """
    size, missing = len(starts) - 1, 0.0
    for step in range(2 * size):
        bankroll = size - 1 - step if step < size else step - size
        leaving = goal = ruin = stall = deals = 0.0
        for move in range(starts[bankroll], starts[bankroll + 1]):
            target = targets[move]
            if target != bankroll:
                leaving += chances[move]
                goal += chances[move] * results[ROW * target + GOAL]
                ruin += chances[move] * results[ROW * target + RUIN]
                stall += chances[move] * results[ROW * target + STALL]
                deals += chances[move] * results[ROW * target + DEALS]
        if leaving:
            results[ROW * bankroll + GOAL] = goal / leaving
            results[ROW * bankroll + RUIN] = ruin / leaving
            results[ROW * bankroll + STALL] = stall / leaving
            results[ROW * bankroll + DEALS] = (1 + deals) / leaving
            if step >= size:
                missing = max(missing, 1 - (goal + ruin + stall) / leaving)
    return missing


def eliminate(band: Floats, down: int, up: int, results: Floats, start: int, stop: int) -> None:
    """Take bankrolls `start` to `stop` out of the chain, rerouting the moves that lead to them.

    Each bankroll has a row of `band`: its chances of moving by -`down` to `up` dollars. This is
    the elimination of Grassmann, Taksar and Heyman: it never subtracts, so even tiny chances keep
    their digits.
    """
    width, size = down + 1 + up, len(results) // ROW
    for bankroll in range(start, stop):
        upwards = band[width * bankroll + down + 1 : width * (bankroll + 1)]
        row = results[ROW * bankroll : ROW * (bankroll + 1)]
        leaving = 0.0
        for chance in upwards:
            leaving += chance
        for i in range(FATES):
            leaving += row[i]
        for i in range(up):
            upwards[i] /= leaving
        for i in range(ROW):
            row[i] /= leaving
        for drop in range(1, min(down + 1, size - bankroll)):
            place = width * (bankroll + drop) + down - drop
            arriving = band[place]
            if arriving > _NEGLIGIBLE:
                rerouted = band[place + 1 :]
                for i in range(up):
                    rerouted[i] += arriving * upwards[i]
                for i in range(ROW):
                    results[ROW * (bankroll + drop) + i] += arriving * row[i]


def substitute(band: Floats, down: int, up: int, results: Floats) -> None:
    """Once all are eliminated, each bankroll's results follow from those of the larger ones."""
    width, size = down + 1 + up, len(results) // ROW
    for bankroll in range(size - 1, -1, -1):
        for rise in range(1, min(up + 1, size - bankroll)):
            chance = band[width * bankroll + down + rise]
            for i in range(ROW):
                results[ROW * bankroll + i] += chance * results[ROW * (bankroll + rise) + i]
