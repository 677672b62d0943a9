"""Seeded cards in plain Python: game number i of a seed gets the cards that the kernel deals."""

from cardlab.acey.rules import RANKS
from cardlab.core.cards import SUITS, Card
from cardlab.runs.seeds import GAMMA, mixed, stream_start

SEED_PURPOSE = "acey"
DECK = tuple(Card(rank, suit) for suit in SUITS for rank in RANKS)


class Dealer:
    """Follows `runs.streams` without loading Numba. Each card is chosen only as it is drawn."""

    def __init__(self, decks: int | None, seed: int, game: int) -> None:
        self._state = stream_start(seed, SEED_PURPOSE, game)
        self._endless = decks is None
        self._cards = list(DECK) * (decks or 1)
        self.left = len(self._cards)

    @property
    def dealt(self) -> list[Card]:
        """The cards drawn since the shuffle, in order; an endless deck keeps none."""
        return self._cards[self.left :][::-1]

    def shuffle(self) -> None:
        self.left = len(self._cards)

    def draw(self) -> Card:
        self._state += GAMMA
        place = (mixed(self._state) >> 16) * self.left >> 48
        card = self._cards[place]
        if not self._endless:
            self.left -= 1
            self._cards[place], self._cards[self.left] = self._cards[self.left], card
        return card
