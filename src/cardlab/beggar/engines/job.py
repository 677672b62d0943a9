"""What to play. A job and a range of deal numbers fix a tally, whoever computes it."""

from dataclasses import dataclass

from cardlab.beggar import dealer
from cardlab.beggar.decks import Deck
from cardlab.beggar.engines.tally import Tally
from cardlab.beggar.loops import DEFAULT_MAX_CARDS
from cardlab.beggar.rules import Rules
from cardlab.core.errors import InputError


@dataclass(frozen=True)
class Backward:
    """Which games to improve by backward play, and how hard to try."""

    over_cards: int
    within_tricks: int
    max_positions: int


@dataclass(frozen=True)
class Job:
    """Random deals from `seed`, or without one every deal in order of rank."""

    rules: Rules
    seed: int | None
    max_cards: int = DEFAULT_MAX_CARDS
    backward: Backward | None = None
    leaderboard: int = 10
    kept_endless: int = 100
    dealer: int = dealer.DEALER_VERSION

    @property
    def deck(self) -> Deck:
        return self.rules.deck

    @property
    def players(self) -> int:
        return self.rules.players

    def __call__(self, numbers: range) -> Tally:
        from cardlab.beggar.engines.compiled import play_chunk

        # Checked with every chunk, because a worker may join a cluster at any time.
        if self.dealer != dealer.DEALER_VERSION:
            raise InputError(
                f"This work needs dealer version {self.dealer}, and a worker has version "
                f"{dealer.DEALER_VERSION}. Install the same cardlab everywhere."
            )
        return play_chunk(self, numbers)
