"""What a person at the table can know, and how each card and shuffle changes it."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Self

from cardlab.bus.rules import GUESSES, QUESTIONS, RANK_STAGES, STAGES, Rules
from cardlab.core.cards import SUITS, Card

_SUIT_PLACES: dict[str | None, int] = {suit: place for place, suit in enumerate(SUITS)}


@dataclass(frozen=True)
class View:
    """All that a player is shown: the rules, the `table`, and the cards `seen` since the shuffle.

    `seen` includes the cards on the table, unless a shuffle has put them back in the deck.
    """

    rules: Rules
    table: tuple[Card, ...]
    seen: tuple[Card, ...]
    # The copies left of each card in `rules.pack`; it follows from `seen`, but is slow to recount.
    _copies: tuple[int, ...] = field(repr=False)

    @classmethod
    def of(cls, rules: Rules, table: Iterable[Card] = (), seen: Iterable[Card] = ()) -> Self:
        """The view once any shuffle that is due has been made."""
        table, seen = tuple(table), tuple(seen)
        copies = [rules.decks] * len(rules.pack)
        for card in seen:
            copies[place_in_pack(rules, card)] -= 1
        return cls(rules, table, seen, tuple(copies))._shuffled_if_due()

    @property
    def stage(self) -> int:
        return len(self.table)

    @property
    def question(self) -> str:
        return QUESTIONS[self.stage]

    @property
    def guesses(self) -> tuple[str, ...]:
        return GUESSES[self.stage]

    @property
    def cards_left(self) -> int:
        return self.rules.size - len(self.seen)

    def unseen(self) -> Iterator[tuple[Card, int]]:
        """Each card that is still in the deck, with its number of copies."""
        return (pair for pair in zip(self.rules.pack, self._copies, strict=True) if pair[1])

    def chances(self) -> dict[str, Fraction]:
        """The exact chance of each guess, counting the cards."""
        return chances_among(self.rules, self.table, self._unseen_by_kind())

    def after(self, card: Card, *, right: bool = True) -> Self:
        """The view once `card` has been turned: a miss clears the table."""
        if not right and self.rules.shuffle == "attempt":
            return self.of(self.rules)
        copies = list(self._copies)
        copies[place_in_pack(self.rules, card)] -= 1
        table = (*self.table, card) if right else ()
        return type(self)(self.rules, table, (*self.seen, card), tuple(copies))._shuffled_if_due()

    def _shuffled_if_due(self) -> Self:
        """A shuffle restores the whole deck, even the cards that the table still shows."""
        rules = self.rules
        if not self.seen or self.stage not in STAGES:
            return self
        if rules.shuffle == "card" or not self.cards_left or self._only_redraws_remain():
            return self.of(rules, self.table)
        return self

    def _only_redraws_remain(self) -> bool:
        return self.rules.ties == "redraw" and all(
            self.rules.right_guesses(self.table, card) is None for card, _ in self.unseen()
        )

    def _unseen_by_kind(self) -> Iterable[tuple[Card, int]]:
        """One card stands for all of its rank, or of its suit, as the question needs."""
        pack, copies, suits = self.rules.pack, self._copies, len(SUITS)
        if self.stage in RANK_STAGES:
            return ((pack[i], sum(copies[i : i + suits])) for i in range(0, len(pack), suits))
        return ((pack[i], sum(copies[i::suits])) for i in range(suits))


def place_in_pack(rules: Rules, card: Card) -> int:
    return len(SUITS) * rules.heights[card.rank] + _SUIT_PLACES[card.suit]


def chances_among(
    rules: Rules, table: tuple[Card, ...], deck: Iterable[tuple[Card, int]]
) -> dict[str, Fraction]:
    """The chance of each guess when the next card is drawn from these cards and copies."""
    winners = dict.fromkeys(GUESSES[len(table)], 0)
    drawable = 0
    for card, copies in deck:
        right = rules.right_guesses(table, card)
        if right is not None:
            drawable += copies
            for guess in right:
                winners[guess] += copies
    return {guess: Fraction(count, drawable) for guess, count in winners.items()}


def best_of(values: Mapping[str, Fraction]) -> tuple[str, ...]:
    """Every move that shares the greatest value."""
    greatest = max(values.values())
    return tuple(move for move, value in values.items() if value == greatest)


def spread(cards: Iterable[Card]) -> str:
    """'3♦ 9♠'."""
    return " ".join(map(str, cards))
