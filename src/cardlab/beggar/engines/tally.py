"""What is kept of many games. Merging tallies in any order or grouping gives the same one."""

import operator
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import Self

from cardlab.beggar.game import Game, by_cards, by_tricks


@dataclass(frozen=True)
class Find:
    """A game worth keeping, and the deal number that led to it. An endless one has no counts.

    Games of one `family` share an ending, and so one place on a leaderboard.
    """

    deal: str
    seed: int | None
    number: int
    cards: int = 0
    tricks: int = 0
    winner: int | None = None
    family: int | None = None

    @property
    def origin(self) -> tuple[int, int]:
        return self.seed or 0, self.number

    @property
    def game(self) -> Game:
        return Game(self.deal, "finished", self.cards, self.tricks, self.winner)


@dataclass(frozen=True)
class Tally:
    """`cards` and `tricks` count the finished games by length, and `wins` by seat.

    `gains` counts the games that were played backwards, by the cards that this added.
    """

    games: int
    cards: Counter[int]
    tricks: Counter[int]
    wins: tuple[int, ...]
    loops: int
    undecided: int
    gains: Counter[int]
    longest: tuple[Find, ...]
    most_tricks: tuple[Find, ...]
    endless: tuple[Find, ...]
    leaderboard: int
    kept_endless: int

    def merge(self, other: Self) -> Self:
        endless = sorted(self.endless + other.endless, key=lambda find: find.origin)
        return replace(
            self,
            games=self.games + other.games,
            cards=_sum(self.cards, other.cards),
            tricks=_sum(self.tricks, other.tricks),
            wins=tuple(map(operator.add, self.wins, other.wins)),
            loops=self.loops + other.loops,
            undecided=self.undecided + other.undecided,
            gains=_sum(self.gains, other.gains),
            longest=_best(self.longest + other.longest, by_cards)[: self.leaderboard],
            most_tricks=_best(self.most_tricks + other.most_tricks, by_tricks)[: self.leaderboard],
            endless=tuple(endless[: self.kept_endless]),
        )


def _sum(counts: Counter[int], more: Counter[int]) -> Counter[int]:
    total = counts.copy()  # `+` would walk the longer one in Python
    total.update(more)
    return total


def _best(finds: Iterable[Find], order: Callable[[Game], tuple[int, int, str]]) -> tuple[Find, ...]:
    by_family: dict[int | str, Find] = {}
    for find in sorted(finds, key=lambda find: (order(find.game), find.origin)):
        by_family.setdefault(find.family or find.deal, find)
    return tuple(by_family.values())
