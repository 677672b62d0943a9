"""The published records and cycles, with credit."""

import functools
import tomllib
from dataclasses import dataclass
from importlib import resources
from typing import TYPE_CHECKING, Any

from cardlab.beggar.decks import Deck
from cardlab.beggar.game import Game, draw_lengths, games_columns, replay
from cardlab.core.values import Json
from cardlab.display.report import Report, Table
from cardlab.results.result import Result

if TYPE_CHECKING:
    from matplotlib.figure import Figure


@dataclass(frozen=True)
class Entry:
    name: str
    holder: str
    deal: str
    source: str
    date: str | None = None
    standing: str | None = None

    @property
    def deck(self) -> str:
        return str(Deck.of(self.deal))

    @functools.cached_property
    def game(self) -> Game:
        return replay(self.deal)

    def to_json(self) -> Json:
        credit = ("name", "holder", "date", "deck", "standing", "source")
        return {key: getattr(self, key) for key in credit} | self.game.to_json()


@dataclass(frozen=True)
class Catalogue(Result):
    """`records` are finished games, oldest first within a deck; `cycles` never end."""

    records: tuple[Entry, ...]
    cycles: tuple[Entry, ...]

    def to_json(self) -> Json:
        return {
            "records": [entry.to_json() for entry in self.records],
            "cycles": [entry.to_json() for entry in self.cycles],
        }

    def columns(self) -> dict[str, list[Any]]:
        entries = (*self.records, *self.cycles)
        keys = ("name", "holder", "date", "deck", "source")
        credit = {key: [getattr(entry, key) for entry in entries] for key in keys}
        return credit | games_columns(entry.game for entry in entries)

    def _draw(self, figure: "Figure") -> None:
        entries = sorted(self.records, key=lambda entry: entry.game.cards)
        names = [e.name + (f" ({e.deck})" if e.deck != "standard" else "") for e in entries]
        draw_lengths(figure, "The longest published games", [e.game for e in entries], names)

    def _report(self) -> Report:
        sources = list(dict.fromkeys(entry.source for entry in (*self.records, *self.cycles)))

        def cited(entry: Entry) -> str:
            return f"[{sources.index(entry.source) + 1}]"

        long_games = [
            [e.name, e.holder, e.deck, f"{e.game.cards:,}", f"{e.game.tricks:,}", cited(e)]
            for e in sorted(self.records, key=lambda entry: -entry.game.cards)
        ]
        endless = [
            [e.name, e.holder, e.deck, f"{loop.period.cards:,}", f"{loop.period.tricks}", cited(e)]
            for e in self.cycles
            if (loop := e.game.loop)
        ]
        headings = ["Name", "Found by", "Deck", "Cards", "Tricks", "Source"]
        return Report(
            "Beggar-my-neighbour: the catalogue, replayed",
            [
                Table(headings, long_games, "Long games", "lllrrl"),
                Table(headings, endless, "Cycles, with the length of one period", "lllrrl"),
                "\n".join(f"[{number}] {source}" for number, source in enumerate(sources, 1)),
                "A name works wherever a deal does: cardlab beggar play casella-2024",
            ],
        )


@functools.cache
def records() -> Catalogue:
    """The published long games and cycles."""
    text = resources.files("cardlab.beggar").joinpath("catalogue.toml").read_text("utf-8")
    stored = tomllib.loads(text)
    return Catalogue(
        records=tuple(Entry(**entry) for entry in stored["records"]),
        cycles=tuple(Entry(**entry) for entry in stored["cycles"]),
    )


@functools.cache
def entries_by_name() -> dict[str, Entry]:
    return {entry.name: entry for entry in (*records().records, *records().cycles)}
