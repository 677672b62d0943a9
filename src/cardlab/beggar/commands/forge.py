"""`forge`: run the methods against the clock, and keep what they find."""

import contextlib
import time as clock
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any

from cardlab.beggar.decks import Deck, DeckLike, read_deck
from cardlab.beggar.endless.cycle import Cycle, Stop
from cardlab.beggar.game import Game, games_columns
from cardlab.core.errors import Interrupted
from cardlab.core.values import Count, Json, counted, duration, spoken_duration
from cardlab.display.report import Facts, Report, Table
from cardlab.results.result import Result
from cardlab.runs.progress import Progress, status_bar, watching
from cardlab.runs.seeds import read_seed

DEFAULT_TIME = "30s"

_SHOWN = 12
_WHY: dict[Stop, str] = {
    "time": "",
    "full": "; stopped at the most finds that one run keeps",
    "exhausted": "; every deal was played, so there are no others",
    "gaps": "; every deal was tried, but some games or trees were too long to follow",
    "interrupted": "; interrupted",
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


def forge(
    deck: DeckLike = "standard",
    *,
    time: float | str = DEFAULT_TIME,
    seed: Count | None = None,
    from_scratch: bool = False,
    progress: Progress = False,
) -> Forged:
    """Build two-player games that never end, and find the evenly split deals that reach them.

    `from_scratch` takes no pieces or cycles from the catalogue. The seed fixes the order of the
    finds, and `time` how far it gets; compiling is not counted. `progress` is told thousandths.
    """
    deck, seconds, seed = read_deck(deck), duration(time), read_seed(seed)
    from cardlab.beggar.endless.methods import steps
    from cardlab.beggar.endless.verify import VerifiedCycles

    finds = VerifiedCycles(deck)
    work = steps(deck, seed, from_scratch, finds)
    next(work)
    started = clock.monotonic()
    stopped: Stop = "time"
    try:
        with _shown(progress) as show:
            while (spent := (clock.monotonic() - started) / seconds) < 1:
                try:
                    share = max(spent, next(work))
                except StopIteration as end:
                    stopped = end.value
                    break
                cycles, deals = counted(len(finds.cycles), "cycle"), counted(finds.deals, "deal")
                show(f"{cycles}, {deals}", share)
    except KeyboardInterrupt:
        stopped = "interrupted"
    ordered = sorted(finds.cycles.values(), key=lambda c: (not c.deals, c.period.cards, c.position))
    forged = Forged(deck, seed, from_scratch, clock.monotonic() - started, stopped, tuple(ordered))
    if stopped == "interrupted":
        raise Interrupted(forged)
    return forged


@contextlib.contextmanager
def _shown(progress: Progress) -> Iterator[Callable[[str, float], None]]:
    if progress is True:
        with status_bar() as show:
            yield show
    else:
        with watching(progress) as tell:
            yield lambda _, share: tell(int(1000 * share), 1000)
