"""The chance of a ride so long that no ordinary sample would hold one.

A group of rides is played a deck at a time, and made to miss whenever it reaches the last question.
A ride's weight is the chance that it would have missed so anyway. The mean weight is the chance of
lasting through that deck. Then rides are copied in proportion to their weights, and play on. The
product of the means is an unbiased estimate, and independent groups give its error.
"""

import bisect
import itertools
import math
import operator
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, NamedTuple, Self

from cardlab.bus.engines.job import SEED_PURPOSE, Job
from cardlab.runs.seeds import stream

# Takes a job, the rides so far (None to begin), the place among them of each ride to play on, the
# number of the first one's random stream, and the cards to turn. Gives the rides and their weights.
PlayOn = Callable[[Job, Any, Sequence[int], int, int], tuple[Any, Sequence[float]]]

_GAMES_PER_RIDE = 4
_FEWEST_GROUPS = 50
_LARGEST_GROUP = 1000
_LARGEST_TRUSTED_ERROR = 0.2
# Above the number of any ordinary game.
_FIRST_STREAM = 2**62


class Chances(NamedTuple):
    """Sums over groups. They are fractions, which add up in any order and never underflow."""

    groups: int
    total: Fraction
    squares: Fraction

    def merge(self, other: Self) -> Self:
        return type(self)(*map(operator.add, self, other))

    @property
    def relative_error(self) -> float:
        return math.sqrt((self.groups * self.squares / self.total**2 - 1) / (self.groups - 1))

    @property
    def is_trusted(self) -> bool:
        """Where a few groups make up most of the total, even the error is not known."""
        return bool(self.total) and self.relative_error <= _LARGEST_TRUSTED_ERROR


@dataclass(frozen=True)
class LongRides:
    """A sample for the chance that `cards` cards are turned without a win."""

    job: Job
    cards: int
    # The size of the ordinary sample, which this one follows.
    games: int

    @property
    def legs(self) -> list[int]:
        """The cards to turn between one copying and the next: one pack's worth."""
        pack = len(self.job.rules.pack)
        return [min(pack, self.cards - turned) for turned in range(0, self.cards, pack)]

    @property
    def group_size(self) -> int:
        """A group much smaller than the number of legs would hide its own error."""
        rides = self.games // _GAMES_PER_RIDE
        return max(2 * len(self.legs), min(rides // _FEWEST_GROUPS, _LARGEST_GROUP), 1)

    @property
    def groups(self) -> int:
        return max(_FEWEST_GROUPS, self.games // _GAMES_PER_RIDE // self.group_size)

    def play(self, play_on: PlayOn, groups: range) -> Chances:
        chances = [self._chance(play_on, group) for group in groups]
        squares = (chance**2 for chance in chances)
        return Chances(len(groups), sum(chances, Fraction(0)), sum(squares, Fraction(0)))

    def _chance(self, play_on: PlayOn, group: int) -> Fraction:
        size, legs = self.group_size, self.legs
        streams = itertools.count(_FIRST_STREAM + group * len(legs) * (size + 1), size + 1)
        rides, copied, chance = None, [0] * size, Fraction(1)
        for cards, first_stream in zip(legs, streams, strict=False):
            rides, weights = play_on(self.job, rides, copied, first_stream, cards)
            sums = list(itertools.accumulate(weights))
            if not sums[-1]:
                return Fraction(0)
            step = sums[-1] / size
            chance *= Fraction(step)
            # Evenly spaced points from a random start scatter less than independent ones.
            start = stream(self.job.seed, SEED_PURPOSE, first_stream + size)(2**32) / 2**32
            copied = [bisect.bisect(sums, (start + ride) * step) for ride in range(size)]
        return chance
