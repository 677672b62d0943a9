"""`forge`: build endless games against the clock, and report them."""

import contextlib
import re
import time as clock
from collections.abc import Callable, Generator, Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from cardlab.beggar.catalogue import entries
from cardlab.beggar.decks import Deck, DeckLike
from cardlab.beggar.endless.cycle import PERIOD_HEADINGS, Cycle, Stop
from cardlab.beggar.endless.known import RUN_COLUMNS, KnownFiles, Row, destinations, read_known
from cardlab.beggar.game import Game, games_columns
from cardlab.beggar.notation.hands import STANDARD_FORM
from cardlab.beggar.rules import RULE_BOOK, Rules, RulesSource
from cardlab.core.errors import Interrupted, RuleError, listed
from cardlab.core.values import Count, Json, counted, duration, spoken_duration
from cardlab.core.version import VERSION
from cardlab.display.report import Facts, Report, Table
from cardlab.results.result import Result
from cardlab.runs.chunks import read_threads
from cardlab.runs.progress import Progress, status_bar, watching
from cardlab.runs.seeds import read_seed

DEFAULT_TIME = "30s"

_SHOWN = 12
_REASONS: dict[Stop, str] = {
    "time": "",
    "full": "; stopped at the most finds that one run keeps",
    "exhausted": "; every evenly split deal was played",
    "gaps": "; every deal was tried, but some games or trees were too long to follow",
    "interrupted": "; interrupted",
}
_PROVED = (
    "No other evenly split deal of this deck is endless. There may be other cycles, which no "
    "evenly split deal reaches."
)
_MAY_MISS = (
    "A search can miss whole families of cycles, above all those in which neither hand gets "
    "small. A census of Camicia found 162 endless deals; from scratch, the forge finds 18 of them."
)


@dataclass(frozen=True)
class Forge(Result):
    """What a run of the forge found, and why it `stopped`.

    `cycles` with evenly split deals come first, and then shorter periods. With `longest_first`
    they are in order of their periods in tricks, longest first.
    """

    deck: Deck
    seed: int
    from_scratch: bool
    seconds: float
    stopped: Stop
    cycles: tuple[Cycle, ...] = field(repr=False)
    longest_first: bool = False
    _known_files: tuple[str, ...] = field(default=(), repr=False)
    # From known files that `forge` wrote.
    _earlier_rows: tuple[Row, ...] = field(default=(), repr=False, compare=False)

    @property
    def deals(self) -> tuple[Game, ...]:
        """The evenly split deals of every cycle."""
        return tuple(game for cycle in self.cycles for game in cycle.deals)

    def to_json(self) -> Json:
        return {
            "deck": str(self.deck),
            "seed": str(self.seed),
            "from_scratch": self.from_scratch,
            "longest_first": self.longest_first,
            "seconds": self.seconds,
            "stopped": self.stopped,
            "cycles": [cycle.to_json() for cycle in self.cycles],
        }

    def columns(self) -> dict[str, list[Any]]:
        """A row for each deal; a cycle that has none gives its position instead.

        The rows of known files that `forge` wrote come first, and keep their own seeds.
        """
        found = self._found_columns()
        rows = {row["deal"]: row for row in _as_dictionaries(found)}
        merged: dict[str, dict[str, Any]] = {}
        for earlier in self._earlier_rows:
            deal = earlier.get("deal", "")
            row = _carried_over(earlier, rows.get(deal, {}))
            merged[deal or str(earlier)] = row | merged.get(deal, {})
        merged |= {deal: row for deal, row in rows.items() if deal not in merged}
        keys = dict.fromkeys(key for row in (found, *merged.values()) for key in row)
        return {key: [row.get(key) for row in merged.values()] for key in keys}

    def _found_columns(self) -> dict[str, list[Any]]:
        rows = [
            (cycle, game)
            for cycle in self.cycles
            for game in cycle.deals
            or [Game(cycle.position, "loop", cycle.period.cards, cycle.period.tricks)]
        ]
        run = (str(self.seed), VERSION, self.from_scratch, self.longest_first)
        return games_columns(game for _, game in rows) | {
            "deck": [str(self.deck)] * len(rows),
            "evenly_split": [bool(cycle.deals) for cycle, _ in rows],
            "cycle": [cycle.position for cycle, _ in rows],
            "known": [" ".join(cycle.known) for cycle, _ in rows],
            **{key: [value] * len(rows) for key, value in zip(RUN_COLUMNS, run, strict=True)},
        }

    @property
    def _new_heading(self) -> str:
        return "Not known before" if self._known_files else "Not in the catalogue"

    def _report(self) -> Report:
        known = [cycle for cycle in self.cycles if set(cycle.known) - set(self._known_files)]
        others = [cycle for cycle in self.cycles if not cycle.known]
        shown = (_one_for_each_period(others) if self.longest_first else others)[:_SHOWN]
        each = ", one for each period" if self.longest_first else ""
        more = (
            f"The table shows {len(shown)} of {len(others):,}{each}; "
            "--csv or --json lists every find."
        )
        return Report(
            self._title(),
            [
                Facts([*self._run_facts(), *self._cycle_facts()]),
                _table(known, "In the catalogue"),
                _table(shown, self._new_heading),
                more if len(shown) < len(others) else None,
                {"exhausted": _PROVED, "gaps": None}.get(self.stopped, _MAY_MISS),
            ],
        )

    def _title(self) -> str:
        if dealt := sum(bool(cycle.deals) for cycle in self.cycles):
            title = f"{counted(len(self.deals), 'endless deal')} in {counted(dealt, 'cycle')}"
            others = len(self.cycles) - dealt
            return title + (f", and {counted(others, 'cycle')} with no deal" if others else "")
        if self.cycles:
            return f"{counted(len(self.cycles), 'cycle')}, but no evenly split deal"
        return "No endless game found"

    def _run_facts(self) -> list[tuple[str, str]]:
        return [
            ("Deck", f"{self.deck}{', from scratch' if self.from_scratch else ''}"),
            ("Seed", str(self.seed)),
            ("Time", spoken_duration(self.seconds) + _REASONS[self.stopped]),
        ]

    def _cycle_facts(self) -> list[tuple[str, str]]:
        if not self.cycles:
            return []
        dealt = [cycle for cycle in self.cycles if cycle.deals]
        others = [cycle for cycle in self.cycles if not cycle.known]
        earlier = [cycle for cycle in self.cycles if set(cycle.known) & set(self._known_files)]
        facts = [
            (
                "Cycles in all",
                f"{len(self.cycles):,}, of which {len(dealt):,} with an evenly split deal",
            ),
            *([(f"In {listed(self._known_files, 'or')}", _sizes(earlier))] if earlier else []),
            (self._new_heading, _sizes(others)),
        ]
        longest = min(self.cycles, key=_by_longest_period)
        facts.append(("Longest period", _period_text(longest)))
        if dealt and not longest.deals:
            facts.append(("Longest with a deal", _period_text(min(dealt, key=_by_longest_period))))
        if missed := self._catalogued_but_not_found():
            facts.append(("Catalogued, not found", ", ".join(missed)))
        return facts

    def _catalogued_but_not_found(self) -> list[str]:
        found = {name for cycle in self.cycles for name in cycle.known}
        names = [entry.name for entry in entries().cycles if Deck.of(entry.deal) == self.deck]
        return [name for name in names if name not in found]


def forge(
    deck: DeckLike | None = None,
    *,
    time: float | str = DEFAULT_TIME,
    seed: Count | None = None,
    from_scratch: bool = False,
    longest_first: bool = False,
    known: KnownFiles = None,
    threads: Count | None = None,
    progress: Progress = False,
    rules: RulesSource = None,
    **house_rules: object,
) -> Forge:
    """Build two-player games that never end, and find the evenly split deals that reach them.

    Ctrl-C raises `Interrupted`, with the finds so far.

    Args:
        deck: A deck's name or its counts, in place of the one in `rules`.
        time: How long to work, in seconds or as in "10m". Compiling is not counted.
        seed: Fixes the order of the finds. By default one is drawn, and the result has it.
        from_scratch: Use the catalogue and `known` only to name what is found.
        longest_first: Give the time to the methods that find new periods, go on past the limits
            for longer ones, and list the longest first.
        known: A file of earlier finds, or a list of files, in any form that `check` reads. They
            count as part of the catalogue: they are listed, named by their file, and bred from.
        threads: By default, one for each core. They change only how far a run gets.
        progress: True for a bar, or a function to call with the thousandths done and 1,000.
        rules: A preset's name, a TOML file or a `Rules`, for two players and standard play.
        **house_rules: Changes to `rules`. `Rules` lists them.

    Returns:
        A `Forge`, with the `cycles`, their evenly split `deals`, and why the run `stopped`.

    Example:
        >>> from cardlab import beggar
        >>> forged = beggar.forge("8,4")
        >>> len(forged.deals), len(forged.cycles), forged.stopped
        (38, 4, 'exhausted')
    """
    deck = _deck_of(RULE_BOOK.resolve(rules, {"deck": deck, **house_rules}))
    seconds, seed, threads = duration(time), read_seed(seed), read_threads(threads)
    from cardlab.beggar.endless.run import Request, steps
    from cardlab.beggar.endless.verify import VerifiedCycles

    files = read_known(known)
    earlier = destinations(files, deck).items()
    found = VerifiedCycles(deck, {at.position: names for at, names in earlier if at.period})

    if not from_scratch:
        found.add_known()

    def status() -> str:
        return f"{counted(len(found.by_position), 'cycle')}, {counted(found.deals, 'deal')}"

    work = steps(Request(seed, from_scratch, longest_first, threads), found)
    with contextlib.closing(work), _shown(progress, status) as show:
        next(work)
        started = clock.monotonic()
        stopped = _run_for(work, seconds, show)
        seconds = clock.monotonic() - started
    order = _by_longest_period if longest_first else _by_deals_and_shortest_period
    cycles = tuple(sorted(found.by_position.values(), key=order))
    forged = Forge(
        deck,
        seed,
        bool(from_scratch),
        seconds,
        stopped,
        cycles,
        bool(longest_first),
        tuple(file.name for file in files),
        tuple(row for file in files for row in file.rows),
    )
    if stopped == "interrupted":
        raise Interrupted(forged)
    return forged


def _as_dictionaries(columns: dict[str, list[Any]]) -> list[dict[str, Any]]:
    return [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]


def _carried_over(earlier: Row, found: dict[str, Any]) -> dict[str, Any]:
    """An earlier row, with what this run knows of its deal. The credit stays with its own run."""
    row: dict[str, Any] = {key: _typed(key, cell) for key, cell in earlier.items()}
    if not row.get("deck") and STANDARD_FORM.fullmatch(deal := earlier.get("deal", "")):
        row["deck"] = str(Deck.of(deal))  # the first files of finds did not state it
    return row | {key: value for key, value in found.items() if key not in RUN_COLUMNS}


def _typed(key: str, cell: str) -> object:
    if key in ("cards", "tricks") and re.fullmatch(r"[0-9]{1,18}", cell):
        return int(cell)
    return {"true": True, "false": False, "": None}.get(cell.lower(), cell)


def _sizes(cycles: list[Cycle]) -> str:
    deals = sum(len(cycle.deals) for cycle in cycles)
    return f"{counted(len(cycles), 'cycle')} and {counted(deals, 'deal')}"


def _period_text(cycle: Cycle) -> str:
    """Tricks come first, because periods are ranked by them."""
    return f"{counted(cycle.period.tricks, 'trick')} ({counted(cycle.period.cards, 'card')})"


def _deck_of(rules: Rules) -> Deck:
    rules.require_standard_play("The forge")
    if rules.players != 2:
        raise RuleError(f"The forge is for two players, not <players> {rules.players}.", "players")
    return rules.deck


def _run_for(
    work: Generator[float, None, Stop], seconds: float, show: Callable[[float], None]
) -> Stop:
    started = clock.monotonic()
    try:
        while (spent := (clock.monotonic() - started) / seconds) < 1:
            show(max(spent, next(work)))
    except StopIteration as end:
        reason: Stop = end.value
        return reason
    except KeyboardInterrupt:
        return "interrupted"
    return "time"


@contextlib.contextmanager
def _shown(progress: Progress, status: Callable[[], str]) -> Iterator[Callable[[float], None]]:
    """Yields a function to call with the share of the run that is done."""
    if progress is True:
        with status_bar() as show:
            yield lambda share: show(status(), share)
    else:
        with watching(progress) as tell:
            yield lambda share: tell(int(1000 * share), 1000)


def _by_longest_period(cycle: Cycle) -> tuple[int, bool, int, str]:
    return -cycle.period.tricks, not cycle.deals, -cycle.period.cards, cycle.position


def _by_deals_and_shortest_period(cycle: Cycle) -> tuple[bool, int, str]:
    return not cycle.deals, cycle.period.cards, cycle.position


def _one_for_each_period(cycles: Iterable[Cycle]) -> list[Cycle]:
    first: dict[int, Cycle] = {}
    for cycle in cycles:
        first.setdefault(cycle.period.tricks, cycle)
    return list(first.values())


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
    example = "Example deal" if all(cycle.deals for cycle in cycles) else "Example deal or position"
    last = "Name" if cycles[0].known else example
    return Table([*PERIOD_HEADINGS, "Deals", last], rows, title, "rrrl")
