"""Seeded cards in plain Python: game number i of a seed gets the cards that the kernels deal."""

import sys

from cardlab.acey.exact.offers import unseen_counts
from cardlab.acey.rules import RANKS, Rules
from cardlab.core.cards import ACE, SUITS, Card
from cardlab.runs.seeds import GAMMA, stream_start

SEED_PURPOSE = "acey"
DECK = tuple(Card(rank, suit) for suit in SUITS for rank in RANKS)
CARDS_IN_A_DEAL = 3

# Random words are made a batch at a time, each in its own 128 bits of one large integer.
_BATCH = 64
_ONES = sum(1 << 128 * place for place in range(_BATCH))
_LOW_HALVES = (2**64 - 1) * _ONES
_STEPS = sum((_BATCH - place) * GAMMA << 128 * place for place in range(_BATCH))


def _words_after(state: int) -> list[int]:
    """The top 48 bits of the stream's next words, last first: `seeds.mixed`, but much faster."""
    words = (state * _ONES + _STEPS) & _LOW_HALVES
    words = ((words ^ words >> 30) & _LOW_HALVES) * 0xBF58476D1CE4E5B9 & _LOW_HALVES
    words = ((words ^ words >> 27) & _LOW_HALVES) * 0x94D049BB133111EB & _LOW_HALVES
    words = ((words ^ words >> 31) & _LOW_HALVES) >> 16
    halves = memoryview(words.to_bytes(16 * _BATCH, sys.byteorder)).cast("Q")
    return halves[:: 2 if sys.byteorder == "little" else -2].tolist()


class Dealer:
    """Follows `runs.streams` without loading Numba. Each card is chosen only as it is drawn."""

    def __init__(self, rules: Rules, seed: int, game: int) -> None:
        self._state = stream_start(seed, SEED_PURPOSE, game)
        self._words: list[int] = []
        self._is_endless = rules.decks is None
        self._cards = list(DECK) * (rules.decks or 1)
        self._full_counts = unseen_counts(rules, ())
        self.is_shoe = rules.shuffle == "empty"
        self.left = len(self._cards)
        # The cards left of each rank, ace first.
        self.unseen = list(self._full_counts)

    @property
    def dealt(self) -> list[Card]:
        """The cards drawn since the shuffle, in order; an endless deck keeps none."""
        return self._cards[self.left :][::-1]

    def shuffle_if_due(self) -> bool:
        """Call this before each deal."""
        if self._is_endless or (self.is_shoe and self.left >= CARDS_IN_A_DEAL):
            return False
        self.left, self.unseen = len(self._cards), list(self._full_counts)
        return True

    def draw(self) -> Card:
        cards = self._cards
        place = (self._words or self._refill()).pop() * self.left >> 48  # `draw_below`, inlined
        card = cards[place]
        if not self._is_endless:
            self.left -= 1
            self.unseen[card.rank - ACE] -= 1
            cards[place], cards[self.left] = cards[self.left], card
        return card

    def draw_below(self, bound: int) -> int:
        return (self._words or self._refill()).pop() * bound >> 48

    def _refill(self) -> list[int]:
        self._words = _words_after(self._state)
        self._state = (self._state + _BATCH * GAMMA) % 2**64
        return self._words
