"""The result of playing many deals, which simulations, searches and censuses share."""

from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, Any

from cardlab.beggar.engines.job import Job
from cardlab.beggar.engines.tally import Tally
from cardlab.beggar.game import Game, games_table, replay
from cardlab.core.values import Json, counted
from cardlab.display.report import Block, Facts, Report, Table
from cardlab.results.distribution import (
    Distribution,
    distribution_json,
    draw_distributions,
    histogram,
    played,
    stacked_columns,
    summary_table,
)
from cardlab.results.estimate import Number, chance_text, number_json, share
from cardlab.results.result import Result

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_GAMES_SHOWN = 3
# Each endless deal is replayed by the plain rules, and some periods are very long.
_REPLAYED_CARDS = 300_000


@dataclass(frozen=True, repr=False)
class Lengths(Result):
    """`cards` and `tricks` are over the finished games, and None if there were none."""

    _job: Job
    _tally: Tally
    games_per_second: float | None = field(compare=False)

    @property
    def deck(self) -> str:
        return str(self._job.deck)

    @property
    def players(self) -> int:
        return self._job.players

    @property
    def games(self) -> int:
        return self._tally.games

    @property
    def loops(self) -> int:
        return self._tally.loops

    @property
    def undecided(self) -> int:
        return self._tally.undecided

    @cached_property
    def cards(self) -> Distribution | None:
        return played(self._tally.cards, "cards", sampled=self._sampled)

    @cached_property
    def tricks(self) -> Distribution | None:
        return played(self._tally.tricks, "tricks", sampled=self._sampled)

    @property
    def wins(self) -> tuple[Number | None, ...]:
        """Each seat's share of all the games."""
        chance = share if self._sampled else Fraction
        return tuple(chance(won, self.games) if self.games else None for won in self._tally.wins)

    @property
    def first_player_wins(self) -> Number | None:
        return self.wins[0]

    @property
    def longest(self) -> tuple[Game, ...]:
        return tuple(find.game for find in self._tally.longest)

    @property
    def most_tricks(self) -> tuple[Game, ...]:
        return tuple(find.game for find in self._tally.most_tricks)

    @cached_property
    def endless(self) -> tuple[Game, ...]:
        """The first endless deals that were met."""
        games, cards = [], 0
        for deal in dict.fromkeys(find.deal for find in self._tally.endless):
            if cards < _REPLAYED_CARDS:
                games.append(replay(deal, self._job.max_cards))
                cards += games[-1].cards
        return tuple(games)

    def to_json(self) -> Json:
        return {
            "deck": self.deck,
            "players": self.players,
            "games": self.games,
            "games_per_second": self.games_per_second,
            "cards": distribution_json(self.cards),
            "tricks": distribution_json(self.tricks),
            "first_player_wins": number_json(self.first_player_wins),
            "wins": [number_json(chance) for chance in self.wins],
            "loops": self.loops,
            "undecided": self.undecided,
            "longest": [game.to_json() for game in self.longest],
            "most_tricks": [game.to_json() for game in self.most_tricks],
            "endless": [game.to_json() for game in self.endless],
        }

    def columns(self) -> dict[str, list[Any]]:
        return stacked_columns(self.cards, self.tricks)

    def __repr__(self) -> str:
        return f"<{self._title()}>"

    @property
    def _sampled(self) -> bool:
        return self._job.seed is not None

    def _title(self) -> str:
        return f"Beggar-my-neighbour: {counted(self.games, 'game')}"

    def _facts(self) -> list[tuple[str, str]]:
        seats = 1 if self.players == 2 else self.players
        facts = [
            ("Deck", f"{self.deck}, {self.players} players"),
            *((f"Player {seat + 1} wins", chance_text(self.wins[seat])) for seat in range(seats)),
            ("Endless games", f"{self.loops:,}"),
        ]
        if self.undecided:
            facts.append(
                ("Undecided", f"{self.undecided:,}, at {counted(self._job.max_cards, 'card')}")
            )
        if self.games_per_second:
            facts.append(("Speed", f"{self.games_per_second:,.0f} games a second"))
        return facts

    def _game_tables(self) -> list[Block | None]:
        return [games_table(self.longest[:_GAMES_SHOWN], "Longest games")]

    def _report(self) -> Report:
        endless = list(dict.fromkeys(find.deal for find in self._tally.endless))[:_GAMES_SHOWN]
        return Report(
            self._title(),
            [
                Facts(self._facts()),
                summary_table(self.cards, self.tricks),
                histogram(self.cards),
                *self._game_tables(),
                Table(["First endless deals"], [[deal] for deal in endless]) if endless else None,
            ],
        )

    def _draw(self, figure: "Figure") -> None:
        title = f"{self._title()} ({self.deck} deck, {self.players} players)"
        draw_distributions(figure, title, self.cards, self.tricks)
