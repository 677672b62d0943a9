"""How rare very long games are. They thin out geometrically, so one scale describes them."""

import math
from collections import Counter
from dataclasses import dataclass
from typing import Self

from cardlab.beggar.tally import Tally
from cardlab.results.distribution import Distribution
from cardlab.results.estimate import Estimate

_FEWEST_GAMES = 200
_TAIL_SHARE = 1e-3
_LARGEST_EXPONENT = 600
_MEASURED_SCALES = 3


@dataclass(frozen=True)
class Tail:
    """`games` of all `deals` ran past `start` cards. Each `scale` cards more is e times rarer."""

    start: int
    games: int
    deals: int
    scale: Estimate
    # Backward play began above `improved_over` cards, and added these gains.
    improved_over: int
    gains: Counter[int]

    @classmethod
    def fitted(cls, tally: Tally, improved_over: int = 0) -> Self | None:
        """By maximum likelihood, on the longest thousandth; None with too few games."""
        finished = tally.cards.total()
        if finished < 10 * _FEWEST_GAMES:
            return None
        share = max(_TAIL_SHARE, _FEWEST_GAMES / finished)
        start = Distribution.from_counts(tally.cards).ppf(1 - share)
        beyond = {cards - start: games for cards, games in tally.cards.items() if cards > start}
        games, excess = sum(beyond.values()), sum(extra * n for extra, n in beyond.items())
        if games < _FEWEST_GAMES // 2 or excess == games:
            return None
        scale = -1 / math.log1p(-games / excess)
        estimate = Estimate(scale, scale / math.sqrt(games))
        return cls(start, games, tally.games, estimate, improved_over, tally.gains)

    def __str__(self) -> str:
        return f"past {self.start:,} cards, games get e times rarer every {self.scale!r} cards"

    def deals_to_beat(self, cards: int) -> Estimate | None:
        """The mean wait for a longer game; None where that is too long for a float."""
        exponent = (cards - self.start) / self.scale
        if exponent > _LARGEST_EXPONENT:
            return None
        deals = max(1.0, self.deals / self.games * math.exp(exponent) / self.boost(cards))
        return Estimate(deals, deals * math.sqrt((1 + exponent**2) / self.games))

    def boost(self, cards: int) -> float:
        """How many times as often backward play makes the search pass `cards`.

        A game that gains g cards stands in for one that is e^(g / scale) times rarer. Large
        gains are as rare as they are valuable, so each further scale adds the same again: this
        measures the first few, where gains are common, and extends them in a straight line.
        """
        scales = (cards - self.improved_over) / self.scale
        if self.gains.total() < _FEWEST_GAMES or scales <= 0:
            return 1.0
        measured = min(scales, _MEASURED_SCALES)
        worth = math.fsum(
            games * math.exp(min(gain / self.scale, measured)) for gain, games in self.gains.items()
        )
        return 1 + (worth / self.gains.total() - 1) * scales / measured
