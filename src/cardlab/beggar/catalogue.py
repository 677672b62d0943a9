"""The published records and cycles, with credit."""

import functools
import tomllib
from dataclasses import dataclass
from importlib import resources

from cardlab.beggar.decks import Deck
from cardlab.beggar.game import Game, replay
from cardlab.core.values import Json


@dataclass(frozen=True)
class Entry:
    """A published deal. `standing` says what it was a record for, if anything."""

    name: str
    holder: str
    deal: str
    source: str
    date: str | None = None
    standing: str | None = None
    # Whether a census has shown that no finished game of its deck is longer.
    proven_maximum: bool = False

    @property
    def deck(self) -> str:
        return str(Deck.of(self.deal))

    @functools.cached_property
    def game(self) -> Game:
        return replay(self.deal)

    def to_json(self) -> Json:
        credit = ("name", "holder", "date", "deck", "standing", "proven_maximum", "source")
        return {key: getattr(self, key) for key in credit} | self.game.to_json()


@dataclass(frozen=True)
class Entries:
    """`records` are finished games, oldest first within a deck; `cycles` never end."""

    records: tuple[Entry, ...]
    cycles: tuple[Entry, ...]


@functools.cache
def entries() -> Entries:
    text = resources.files("cardlab.beggar").joinpath("catalogue.toml").read_text("utf-8")
    stored = tomllib.loads(text)
    return Entries(
        records=tuple(Entry(**entry) for entry in stored["records"]),
        cycles=tuple(Entry(**entry) for entry in stored["cycles"]),
    )


@functools.cache
def entries_by_name() -> dict[str, Entry]:
    return {entry.name: entry for entry in (*entries().records, *entries().cycles)}
