"""What an engine is asked to play."""

from dataclasses import dataclass

from cardlab.bus.players import Player
from cardlab.bus.rules import MAX_RIDE_CARDS, Rules
from cardlab.core.errors import InputError

# Names the built-in players' random streams. Users store seeds, so it must never change.
SEED_PURPOSE = "bus"


@dataclass(frozen=True)
class Job:
    """`built_in` is true of the named players and of best play, which any engine can play."""

    rules: Rules
    player: Player
    seed: int
    built_in: bool = True


def ride_too_long() -> InputError:
    return InputError(
        f"A ride reached the limit of {MAX_RIDE_CARDS:,} cards: this player seems unable to win "
        "under these rules."
    )
