"""Playing a chunk of games, compiled or in Python, and counting what happened."""

import math
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from cardlab.bus.casino import BestPlay
from cardlab.bus.kernel import add_up, play_rides
from cardlab.bus.players import Player, is_built_in
from cardlab.bus.ride import Ride, seeded_draw
from cardlab.bus.rules import MAX_RIDE_CARDS, Rules
from cardlab.bus.tables import BANKED, tabulate
from cardlab.core.errors import InputError
from cardlab.results.estimate import Estimate, share
from cardlab.runs.streams import stream_key

# A row a game: its misses at each stage, then the right answers that it ended with.
Endings = NDArray[np.int16]

_UNFINISHED = -1


@dataclass(frozen=True)
class Tally:
    cards: Counter[int]
    drinks: Counter[int]
    # Games by the right answers that best play banked; empty without payouts.
    banked: Counter[int]
    # A game is a vector: its attempts that missed at each stage, those that won, and a 1.
    # These are the sums of the products of its entries, as Python's unbounded integers.
    products: NDArray[np.object_]

    def merge(self, other: Self) -> Self:
        return type(self)(
            self.cards + other.cards,
            self.drinks + other.drinks,
            self.banked + other.banked,
            self.products + other.products,
        )

    def chance(self, *, passing: int, asked: int) -> Estimate | None:
        """Of the attempts that reached stage `asked`, the share that got past stage `passing`.

        Attempts on one deck are not independent but games are, so the error is that of a ratio
        of two sums over games.
        """
        hit, tried = (
            np.array([int(first <= ending <= BANKED) for ending in range(BANKED + 2)], object)
            for first in (passing + 1, asked)
        )
        sums = self.products[-1]
        hits, trials, games = sums @ hit, sums @ tried, sums[-1]
        if not trials:
            return None
        residual = hit * trials - tried * hits
        scatter = residual @ self.products @ residual
        if not scatter:
            return share(hits, trials)
        return Estimate(hits / trials, math.sqrt(scatter * games / (games - 1) / trials**4))


def chunk_player(rules: Rules, player: Player, seed: int) -> Callable[[range], Tally]:
    play = (compiled if is_built_in(player) else in_python)(rules, player, seed)
    play_best = compiled(rules, BestPlay(), seed) if rules.payouts else None

    def work(games: range) -> Tally:
        endings = play(games)
        if (endings[:, BANKED] == _UNFINISHED).any():
            raise InputError(
                f"A ride reached the limit of {MAX_RIDE_CARDS:,} cards: this player seems "
                "unable to win under these rules."
            )
        totals = np.empty((2, len(games)), np.int64)
        products = np.zeros((BANKED + 2, BANKED + 2), np.int64)
        add_up(endings, np.array(rules.drinks, np.int64), totals, products)
        cards, drinks = map(_counts, totals)
        banked = _counts(play_best(games)[:, BANKED]) if play_best else Counter()
        return Tally(cards, drinks, banked, products.astype(object))

    return work


def compiled(rules: Rules, player: Player, seed: int) -> Callable[[range], Endings]:
    key, tables = stream_key(seed, "bus"), tabulate(rules, player)

    def play(games: range) -> Endings:
        endings = _unplayed(games)
        play_rides(key, games.start, tables, endings)
        return endings

    return play


def in_python(rules: Rules, player: Player, seed: int) -> Callable[[range], Endings]:
    def play(games: range) -> Endings:
        endings = _unplayed(games)
        for row, game in enumerate(games):
            draw = seeded_draw(seed, f"bus {game}")
            ride = Ride(rules, draw)
            ride.play_out(player, draw)
            if ride.outcome == "abandoned":
                break
            endings[row] = *ride.misses, ride.banked
        return endings

    return play


def _unplayed(games: range) -> Endings:
    return np.full((len(games), BANKED + 1), _UNFINISHED, np.int16)


def _counts(outcomes: NDArray[np.integer]) -> Counter[int]:
    counts = np.bincount(outcomes)
    (present,) = counts.nonzero()
    return Counter(dict(zip(present.tolist(), counts[present].tolist(), strict=True)))
