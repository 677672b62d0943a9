"""What an engine is asked to play."""

from dataclasses import dataclass

from cardlab.acey.players import Player
from cardlab.acey.rules import Rules

# Against the bank the first games' bankrolls are kept for the plot, over their first deals.
PATHS = 20
PATH_DEALS = 10_000


@dataclass(frozen=True)
class Job:
    """Games of at most `deals` deals, with a player for each seat."""

    rules: Rules
    players: tuple[Player, ...]
    deals: int
    seed: int

    @property
    def has_functions(self) -> bool:
        return any(player.function for player in self.players)

    @property
    def paths(self) -> int:
        """How many games keep their path."""
        return 0 if self.rules.seats else PATHS
