"""What the forge hands back."""

from dataclasses import asdict, dataclass, field
from typing import Any, Literal

from cardlab.beggar.decks import Deck
from cardlab.beggar.game import Game, games_columns
from cardlab.beggar.loops import Length
from cardlab.core.values import Json, counted, spoken_duration
from cardlab.display.report import Facts, Report, Table
from cardlab.results.result import Result

Stop = Literal["time", "full", "exhausted", "gaps", "interrupted"]

_SHOWN = 12
_WHY: dict[Stop, str] = {
    "time": "",
    "full": "; stopped at the most finds that one run keeps",
    "exhausted": "; every deal was played, so there are no others",
    "gaps": "; every deal was tried, but some games or trees were too long to follow",
    "interrupted": "; interrupted",
}


@dataclass(frozen=True)
class Cycle:
    """`position` is on the cycle, leader first, and `deals` are the even splits that reach it.

    `known` names the catalogue's entries with this cycle. The deals are not `complete` if
    their tree was cut off.
    """

    position: str
    period: Length
    known: tuple[str, ...]
    deals: tuple[Game, ...] = field(repr=False)
    complete: bool = True

    @property
    def example(self) -> str:
        """The deal that is soonest on the cycle, or with none, the position."""
        return self.deals[-1].deal if self.deals else self.position

    def to_json(self) -> Json:
        return {
            "position": self.position,
            "period": asdict(self.period),
            "known": list(self.known),
            "complete": self.complete,
            "deals": [game.to_json() for game in self.deals],
        }


@dataclass(frozen=True)
class Forged(Result):
    """Cycles with evenly split deals come first, and then shorter periods."""

    deck: Deck
    seed: int
    from_scratch: bool
    seconds: float
    stopped: Stop
    cycles: tuple[Cycle, ...] = field(repr=False)

    @property
    def deals(self) -> tuple[Game, ...]:
        return tuple(game for cycle in self.cycles for game in cycle.deals)

    def to_json(self) -> Json:
        return {
            "deck": str(self.deck),
            "seed": str(self.seed),
            "from_scratch": self.from_scratch,
            "seconds": self.seconds,
            "stopped": self.stopped,
            "cycles": [cycle.to_json() for cycle in self.cycles],
        }

    def columns(self) -> dict[str, list[Any]]:
        """A row for each deal; a cycle that has none gives its position instead."""
        rows = [
            (cycle, game)
            for cycle in self.cycles
            for game in cycle.deals
            or [Game(cycle.position, "loop", cycle.period.cards, cycle.period.tricks)]
        ]
        return games_columns(game for _, game in rows) | {
            "evenly_split": [bool(cycle.deals) for cycle, _ in rows],
            "cycle": [cycle.position for cycle, _ in rows],
            "known": [" ".join(cycle.known) for cycle, _ in rows],
        }

    def _report(self) -> Report:
        dealt = [cycle for cycle in self.cycles if cycle.deals]
        unknown = [cycle for cycle in self.cycles if not cycle.known]
        title = f"{counted(len(self.deals), 'endless deal')} in {counted(len(dealt), 'cycle')}"
        if not dealt:
            title = f"{counted(len(self.cycles), 'cycle')}, but no evenly split deal"
        facts = [
            ("Deck", f"{self.deck}{', from scratch' if self.from_scratch else ''}"),
            ("Seed", str(self.seed)),
            ("Time", spoken_duration(self.seconds) + _WHY[self.stopped]),
        ]
        if not self.cycles:
            return Report("No endless game found", [Facts(facts)])
        deals = counted(sum(len(cycle.deals) for cycle in unknown), "deal")
        facts += [
            ("Cycles", f"{len(self.cycles):,}, of which {len(dealt):,} with an evenly split deal"),
            ("Not in the catalogue", f"{counted(len(unknown), 'cycle')} and {deals}"),
        ]
        known = [cycle for cycle in self.cycles if cycle.known]
        more = f"The table shows {_SHOWN} of {len(unknown):,}; --csv or --json lists every find."
        return Report(
            title,
            [
                Facts(facts),
                _table(known, "In the catalogue"),
                _table(unknown[:_SHOWN], "Not in the catalogue"),
                more if len(unknown) > _SHOWN else None,
            ],
        )


def _table(cycles: list[Cycle], title: str) -> Table | None:
    if not cycles:
        return None
    rows = [
        [
            f"{cycle.period.cards:,}",
            f"{cycle.period.tricks:,}",
            f"{len(cycle.deals):,}{'' if cycle.complete else '+'}",
            ", ".join(cycle.known) or cycle.example,
        ]
        for cycle in cycles
    ]
    last = "Name" if cycles[0].known else "One deal, or with none, a position"
    return Table(["Cards", "Tricks", "Deals", last], rows, f"{title}, with the period", "rrrl")
