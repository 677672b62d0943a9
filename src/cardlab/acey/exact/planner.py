"""The planner's inner loop: the best chances with one more deal to go.

Every whole-dollar bet is accounted for, but most are dismissed in blocks. More money never
hurts, so no bet in a block beats winning its largest bet and losing only its smallest.
"""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from cardlab.acey.exact.offers import Offer, spreads
from cardlab.acey.rules import MAX_PAYOUT, MAX_POST, Rules
from cardlab.runs.chunks import spans
from cardlab.runs.jit import helper, kernel

Chances = NDArray[np.float64]
# The chances of a win, a miss and a costlier post; the payout; the cost of that post; and the
# table's limit.
Terms = tuple[float, float, float, int, int, int]

# Bankrolls are weighed a tile at a time, side by side in vector registers.
_TILE = 128
_BLOCK = 32
_BETS_PER_PASS = 4
_BANKROLLS_PER_CALL = 32 * _TILE
# Room on both sides of a row of chances, so that a whole tile can try a whole block of bets.
_MARGIN = _TILE + _BLOCK * max(MAX_PAYOUT, MAX_POST)
# The "chance" below $0: so bad that no bet which cannot be covered is ever the best.
_DEBT = -1e300
# Where no card is a post, one this unlikely still rules out a bet that could not cover it.
_UNLIKELY = 1e-200
# Bets whose chances differ by less than this share are equally good, up to rounding.
_TIE = 1e-12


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


def best_chances(rules: Rules, goal: int, deals: int, tell: Callable[[int, int], None]) -> Chances:
    """The best chance of the goal, by deals left (0 to `deals`) and bankroll (0 to `goal`)."""
    chances = np.zeros((deals + 1, goal + 1))
    chances[:, goal] = 1
    padded = np.concatenate([np.full(_MARGIN, _DEBT), np.ones(goal + _MARGIN)])
    offers = [
        (float(row.share), row.offer, _terms(row.offer, rules.max_bet or goal))
        for row in spreads(rules)
    ]
    playing = np.arange(rules.least_bankroll, goal)
    for left in range(1, deals + 1):
        now, later = chances[left], chances[left - 1]
        padded[_MARGIN : _MARGIN + goal] = later[:goal]
        for share, offer, terms in offers:
            if rules.ante or not offer.takes_bets:
                now[playing] += share * _best_with_ante(later, playing, offer, rules)
                continue
            # A push is the same whatever the bet, so the kernel weighs only the other cards.
            pushed = share * offer.pushes / offer.cards
            if pushed:
                now[playing] += pushed * later[playing]
            for part in spans(rules.least_bankroll, goal, _BANKROLLS_PER_CALL):
                _add_best_bets(now, padded, part.start, part.stop, goal, share - pushed, terms)
        np.minimum(now, 1, out=now)
        tell(left, deals)
    return chances


def best_bet(later: Chances, rules: Rules, bankroll: int, offer: Offer) -> tuple[int, float]:
    """The smallest of the best bets, and its chance, given the chances after this deal."""
    largest = rules.largest_bet(bankroll, offer.worst) if offer.takes_bets else 0
    bets = np.arange(0, largest + 1, rules.ante or 1)
    chances = _chances_after(later, bankroll, rules.ante + bets, offer)
    choice = np.argmax(chances >= chances.max() * (1 - _TIE))
    return int(bets[choice]), min(1.0, float(chances[choice]))


def _terms(offer: Offer, limit: int) -> Terms:
    costly = offer.posts if offer.worst > 1 else 0
    plain = offer.misses + offer.posts - costly
    cards = max(1, offer.cards - offer.pushes)
    post = costly / cards if offer.posts else _UNLIKELY
    return offer.wins / cards, plain / cards, post, offer.payout, offer.worst, limit


def _best_with_ante(
    later: Chances, bankrolls: NDArray[np.int64], offer: Offer, rules: Rules
) -> Chances:
    standing = _chances_after(later, bankrolls, rules.ante, offer)
    if not offer.takes_bets:
        return standing
    raising = _chances_after(later, bankrolls, 2 * rules.ante, offer)
    can_raise = bankrolls >= 2 * rules.ante * offer.worst
    return np.where(can_raise, np.maximum(standing, raising), standing)


def _chances_after(
    later: Chances, bankroll: int | NDArray[np.int64], stake: int | NDArray[np.int64], offer: Offer
) -> Chances:
    """Either the bankroll or the stake is an array. Overshooting the goal counts as reaching it."""
    weighed = (
        count * later.take(bankroll + won * stake, mode="clip") for won, count in offer.results()
    )
    return np.asarray(sum(weighed) / offer.cards)
