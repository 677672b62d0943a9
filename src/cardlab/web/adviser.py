"""Following a real game of Ride the Bus card by card, so that the page need know no rules."""

from dataclasses import dataclass

from cardlab import bus
from cardlab.bus.rules import GUESSES, STAGES, Rules
from cardlab.core.cards import Card, read_cards
from cardlab.core.errors import InputError, quoted
from cardlab.core.values import Json, choice
from cardlab.web.refusals import blaming


@dataclass(frozen=True)
class Position:
    rules: Rules
    table: tuple[Card, ...]
    seen: tuple[Card, ...]

    def advice(self, verdict: str | None = None) -> Json:
        advice = bus.advise(self.table, seen=self.seen, rules=self.rules)
        return {
            **advice.to_json(),
            "seen": list(map(str, self.seen)),
            "gone": list(map(str, self._gone(advice.cards_left))),
            "pack": list(map(str, self.rules.pack)),
            "verdict": verdict,
        }

    def advice_after(self, guess: str, typed_card: str) -> Json:
        rules = self.rules
        gone = self._gone(bus.advise(self.table, seen=self.seen, rules=rules).cards_left)
        with blaming("guess"):
            guess = choice(guess, "guess", GUESSES[len(self.table)])
        with blaming("card"):
            card = self._drawable(typed_card, gone)
        right = rules.right_guesses(self.table, card)
        if right is None:
            return self.advice("redrawn")
        if guess in right and len(self.table) + 1 in STAGES:
            return Position(rules, (*self.table, card), self.seen).advice("right")
        remembered = (*gone, card) if rules.shuffle == "empty" else ()
        return Position(rules, (), remembered).advice("won" if guess in right else "wrong")

    def _gone(self, cards_left: int) -> tuple[Card, ...]:
        """The latest cards: any before them have been shuffled back."""
        dealt = self.seen + self.table
        return dealt[len(dealt) - (self.rules.size - cards_left) :]

    def _drawable(self, typed: str, gone: tuple[Card, ...]) -> Card:
        cards = read_cards(typed)
        if len(cards) != 1 or cards[0].suit is None:
            raise InputError(f"Give one card with its suit, such as 10h, not {quoted(typed)}.")
        if cards[0] not in self.rules.pack:
            raise InputError(f"{cards[0]} is not in this deck.")
        if gone.count(cards[0]) >= self.rules.decks:
            raise InputError(f"{cards[0]} has already been turned since the last shuffle.")
        return cards[0]
