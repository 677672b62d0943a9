"""What an engine is asked to play."""

from dataclasses import dataclass

from cardlab.bus.players import best
from cardlab.bus.rules import MAX_RIDE_CARDS, Rules
from cardlab.bus.view import Player
from cardlab.core.errors import InputError

# Names the built-in players' random streams. Users store seeds, so it must never change.
SEED_PURPOSE = "bus"


@dataclass(frozen=True)
class Job:
    """`built_in` is true of the named players, which any engine can play."""

    rules: Rules
    player: Player
    seed: int
    built_in: bool = True

    @property
    def solves_each_attempt(self) -> bool:
        """Best play on a running deck does, and is hundreds of times slower than the others."""
        return self.player is best and self.rules.running


def ride_too_long() -> InputError:
    return InputError(
        f"A ride reached the limit of {MAX_RIDE_CARDS:,} cards: this player seems unable to win "
        "under these rules."
    )
