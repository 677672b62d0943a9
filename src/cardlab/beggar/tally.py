"""What is kept of many games. However they are cut into chunks, the merged tally is the same."""

import operator
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from cardlab.beggar.job import Job

# In place of a winner's seat, which counts from 1.
UNPLAYED, LOOP, UNDECIDED = 0, -1, -2


@dataclass(frozen=True, slots=True)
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


class Group(NamedTuple):
    """Some games, with the sum of the cards and of their squares over those that finished."""

    games: int = 0
    first_player_wins: int = 0
    finished: int = 0
    cards: int = 0
    cards_squared: int = 0

    def merge(self, other: "Group") -> "Group":
        return Group(*map(operator.add, self, other))


class Listing(NamedTuple):
    """Each game's result, in columns. A winner may also be `LOOP` or `UNDECIDED`."""

    deals: tuple[str, ...] = ()
    cards: tuple[int, ...] = ()
    tricks: tuple[int, ...] = ()
    winners: tuple[int, ...] = ()

    def merge(self, other: "Listing") -> "Listing":
        return Listing(*map(operator.add, self, other))


@dataclass(frozen=True)
class Tally:
    """`cards` and `tricks` count the finished games by length, and `wins` by seat.

    `gains` counts the games that were played backwards, by the cards that this added. `groups`
    has the games in which the first hand held none of the job's `by` card, then one, and so on.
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
    groups: tuple[Group, ...] = ()
    listing: Listing = Listing()  # noqa: RUF009

    def merge(self, other: Self) -> Self:
        return replace(
            self,
            games=self.games + other.games,
            cards=_sum(self.cards, other.cards),
            tricks=_sum(self.tricks, other.tricks),
            wins=tuple(map(operator.add, self.wins, other.wins)),
            loops=self.loops + other.loops,
            undecided=self.undecided + other.undecided,
            gains=_sum(self.gains, other.gains),
            longest=best(self.longest + other.longest, by_cards, self.leaderboard),
            most_tricks=best(self.most_tricks + other.most_tricks, by_tricks, self.leaderboard),
            endless=_in_order(self.endless, other.endless)[: self.kept_endless],
            groups=tuple(map(Group.merge, self.groups, other.groups)),
            listing=self.listing.merge(other.listing),
        )


def empty_tally(job: Job) -> Tally:
    most_held = job.deck.cards.count(job.by) if job.by else -1
    return Tally(
        games=0,
        cards=Counter(),
        tricks=Counter(),
        wins=(0,) * job.players,
        loops=0,
        undecided=0,
        gains=Counter(),
        longest=(),
        most_tricks=(),
        endless=(),
        leaderboard=job.leaderboard,
        kept_endless=job.kept_endless,
        groups=(Group(),) * (most_held + 1),
    )


Rank = tuple[int, int, str, tuple[int, int]]


def by_cards(find: Find) -> Rank:
    return -find.cards, -find.tricks, find.deal, find.origin


def by_tricks(find: Find) -> Rank:
    return -find.tricks, -find.cards, find.deal, find.origin


def best(finds: Iterable[Find], order: Callable[[Find], Rank], most: int) -> tuple[Find, ...]:
    """A leaderboard, with each deal or family once."""
    by_family: dict[int | str, Find] = {}
    for find in sorted(finds, key=order):
        by_family.setdefault(find.family or find.deal, find)
    return tuple(by_family.values())[:most]


def _sum(counts: Counter[int], more: Counter[int]) -> Counter[int]:
    total = counts.copy()  # `+` would walk the longer one in Python
    total.update(more)
    return total


def _in_order(finds: tuple[Find, ...], more: tuple[Find, ...]) -> tuple[Find, ...]:
    # A census may keep very many, and its chunks come in order.
    if finds and more and more[0].origin < finds[-1].origin:
        return tuple(sorted(finds + more, key=lambda find: find.origin))
    return finds + more
