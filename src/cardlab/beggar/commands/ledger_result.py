"""What the results of a search and of a census have in common."""

from dataclasses import dataclass, field
from typing import Any

from cardlab.beggar.game import games_columns
from cardlab.beggar.lengths import Lengths
from cardlab.core.values import Json


@dataclass(frozen=True, repr=False)
class LedgerResult(Lengths):
    """After a merge, `overlapping_games` were in more than one ledger, and are counted once."""

    overlapping_games: int | None = field(default=None, kw_only=True, compare=False)

    def leaderboard(self) -> dict[str, list[Any]]:
        """The longest games, those with most tricks, and the endless ones that were kept.

        These are the columns that `--leaderboard` saves, and `check` reads back.
        """
        games = dict.fromkeys(self.longest + self.most_tricks + self.endless)
        return games_columns(games) | {"deck": [self.deck] * len(games)}

    def to_json(self) -> Json:
        overlap = self.overlapping_games
        return super().to_json() | ({} if overlap is None else {"overlapping_games": overlap})

    def _facts(self) -> list[tuple[str, str]]:
        facts = super()._facts()
        if overlap := self.overlapping_games:
            facts.insert(1, ("Overlap", f"{overlap:,} games were in two ledgers, and count once"))
        return facts
