"""What happens at the table. Every event reads as a sentence, and has a JSON form."""

import dataclasses
from dataclasses import dataclass

from cardlab.acey.money import dollars
from cardlab.acey.rules import Ending, Outcome
from cardlab.core.cards import Card
from cardlab.core.values import Json, counted


def card_json(card: Card) -> Json:
    return {"rank": card.rank, "suit": card.suit, "text": str(card)}


@dataclass(frozen=True)
class Event:
    def to_json(self) -> Json:
        shape: Json = {"event": type(self).__name__.lower(), "text": str(self)}
        for field in dataclasses.fields(self):
            value = getattr(self, field.name)
            shape[field.name] = card_json(value) if isinstance(value, Card) else value
        return shape


@dataclass(frozen=True)
class Shuffled(Event):
    """Only a shoe announces its shuffles."""

    def __str__(self) -> str:
        return "The dealer shuffles every card back in."


@dataclass(frozen=True)
class Turned(Event):
    card: Card

    def __str__(self) -> str:
        return f"The dealer turns {self.card}."


@dataclass(frozen=True)
class Redealt(Event):
    first: Card
    second: Card

    def __str__(self) -> str:
        return f"{self.first} and {self.second} are a pair, so the dealer deals again."


@dataclass(frozen=True)
class Called(Event):
    call: str

    def __str__(self) -> str:
        return f"You call {self.call}."


@dataclass(frozen=True)
class Passed(Event):
    """There is no taunt when no bet was possible."""

    taunt: str | None

    def __str__(self) -> str:
        return self.taunt or "You cannot bet on these cards, so the deal passes."


@dataclass(frozen=True)
class Settled(Event):
    outcome: Outcome
    stake: int
    change: int
    bankroll: int

    def __str__(self) -> str:
        amount, stakes = dollars(abs(self.change)), abs(self.change) // self.stake
        return {
            "win": f"You win {amount}" + (f", at {stakes} to 1." if stakes > 1 else "."),
            "lose": f"You lose {amount}.",
            "post": f"A match! You lose {amount}" + (f": {stakes} stakes." if stakes > 1 else "."),
            "push": "A push: you keep your stake.",
        }[self.outcome]


@dataclass(frozen=True)
class Ended(Event):
    ending: Ending
    bankroll: int
    deals: int

    def __str__(self) -> str:
        after = f"after {counted(self.deals, 'deal')}"
        if self.ending == "goal":
            return f"You broke the bank, with {dollars(self.bankroll)} {after}!"
        if self.bankroll:
            return f"Your last {dollars(self.bankroll)} covers no bet. You are out {after}."
        return f"You are broke, {after}."
