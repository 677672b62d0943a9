"""What to play. A job and a range of deal numbers fix a tally, whichever engine computes it."""

from dataclasses import dataclass

from cardlab.beggar import dealer
from cardlab.beggar.decks import Deck
from cardlab.beggar.loops import DEFAULT_MAX_CARDS
from cardlab.beggar.rules import Rules, hand_sizes
from cardlab.core.errors import InputError


@dataclass(frozen=True)
class Backward:
    """Which games to improve by backward play, and how hard to try."""

    over_cards: int
    within_tricks: int
    max_positions: int


@dataclass(frozen=True)
class Job:
    """Random deals from `seed`, or without one every deal in order of rank.

    With a `partial_deal`, only its unknown cards are dealt. `by` is a card by whose number in the
    first hand the games are grouped. A job that `lists_games` keeps every game's result.
    """

    rules: Rules
    seed: int | None
    max_cards: int = DEFAULT_MAX_CARDS
    backward: Backward | None = None
    leaderboard: int = 10
    kept_endless: int = 100
    dealer: int = dealer.DEALER_VERSION
    partial_deal: str | None = None
    by: str | None = None
    lists_games: bool = False

    def __post_init__(self) -> None:
        if self.backward:
            self.rules.require_standard_play("Backward play")

    @property
    def deck(self) -> Deck:
        return self.rules.deck

    @property
    def players(self) -> int:
        return self.rules.players

    @property
    def hand_sizes(self) -> tuple[int, ...]:
        if self.partial_deal:
            return tuple(map(len, self.partial_deal.split("/")))
        return tuple(hand_sizes(self.deck.size, self.players))

    @property
    def unknown_cards(self) -> Deck:
        """The cards that are dealt afresh for each game."""
        return dealer.cards_left(self.deck, self.partial_deal or "")


def check_dealer(job: Job) -> None:
    """Engines call this with every chunk, because a worker may join a cluster at any time."""
    if job.dealer != dealer.DEALER_VERSION:
        raise InputError(
            f"This work needs dealer version {job.dealer}, and a worker has version "
            f"{dealer.DEALER_VERSION}. Install the same cardlab everywhere."
        )
