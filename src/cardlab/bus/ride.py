"""One ride, a move at a time, with a real deck. Every game in Python is played here."""

import random
from collections.abc import Callable
from dataclasses import dataclass

from cardlab.bus.players import Player, guesses_of
from cardlab.bus.rules import CASH_OUT, MAX_RIDE_CARDS, STAGES, Rules, times_the_stake
from cardlab.bus.view import View
from cardlab.core.cards import Card
from cardlab.core.errors import InputError
from cardlab.core.values import Json, choice, counted
from cardlab.runs.seeds import seed_key

# Returns a random whole number below its argument.
Draw = Callable[[int], int]


def seeded_draw(seed: int, purpose: str) -> Draw:
    # Of the generator's methods, Python promises only that `random` keeps its stream.
    uniform = random.Random(seed_key(seed, purpose)[0]).random
    return lambda bound: int(uniform() * bound)


@dataclass(frozen=True)
class Event:
    """`kind` is right, wrong, redrawn, shuffled or cashed-out.

    `table` is what was showing before `card` was turned, and `text` tells it in a sentence.
    """

    kind: str
    text: str
    table: tuple[Card, ...] = ()
    card: Card | None = None
    drinks: int = 0

    def to_json(self) -> Json:
        return {
            "kind": self.kind,
            "text": self.text,
            "table": [str(card) for card in self.table],
            "card": self.card and str(self.card),
            "drinks": self.drinks,
        }


class Ride:
    """`outcome` is None until it is won, lost or cashed-out, or abandoned for being too long."""

    def __init__(self, rules: Rules, draw: Draw) -> None:
        self.rules = rules
        self.view = View.of(rules)
        self.cards = 0
        self.misses = [0] * len(STAGES)
        self.outcome: str | None = None
        self._draw = draw
        # The cards still in the deck come first, and those seen since the shuffle last.
        self._pile = list(rules.pack) * rules.decks

    @property
    def drinks(self) -> int:
        return sum(n * drinks for n, drinks in zip(self.misses, self.rules.drinks, strict=True))

    @property
    def banked(self) -> int:
        """The right answers that the player has ended with."""
        return self.view.stage if self.outcome in ("won", "cashed-out") else 0

    @property
    def moves(self) -> tuple[str, ...]:
        if self.outcome:
            return ()
        may_cash_out = self.rules.payouts and self.view.table
        return (*self.view.guesses, CASH_OUT) if may_cash_out else self.view.guesses

    def play(self, move: str) -> tuple[Event, ...]:
        """Make one of `moves`."""
        if self.outcome:
            raise InputError("This game is over.")
        move = move if move in self.moves else choice(move, "The move", self.moves)
        if move == CASH_OUT:
            self.outcome = "cashed-out"
            paid = times_the_stake(self.rules.payout_after(self.banked))
            return (Event("cashed-out", f"Cashed out for {paid} the stake.", self.view.table),)
        table = self.view.table
        *ties, card = self._deal()
        events = [Event("redrawn", f"{tie} ties and goes back.", table, tie) for tie in ties]
        events.append(self._judge(move, card))
        if not self.outcome and not self.view.seen:
            events.append(Event("shuffled", "The deck is shuffled.", self.view.table))
        return tuple(events)

    def play_out(self, player: Player, draw_lots: Draw) -> None:
        while not self.outcome:
            guesses = guesses_of(player, self.view)
            self.play(guesses[draw_lots(len(guesses))])

    def _deal(self) -> list[Card]:
        """Any ties that were redrawn, then the card that counts."""
        pile, left = self._pile, self.view.cards_left
        turned = []
        while True:
            place = self._draw(left)
            turned.append(pile[place])
            if self.rules.right_guesses(self.view.table, pile[place]) is not None:
                pile[place], pile[left - 1] = pile[left - 1], pile[place]
                return turned

    def _judge(self, guess: str, card: Card) -> Event:
        table, stage = self.view.table, self.view.stage
        right = guess in (self.rules.right_guesses(table, card) or ())
        self.view = self.view.after(card, right=right)
        self.cards += 1
        if self.view.stage == len(STAGES):
            self.outcome = "won"
        elif self.rules.payouts and not right:
            self.outcome = "lost"
        elif self.cards == MAX_RIDE_CARDS:
            self.outcome = "abandoned"
        if right:
            return Event("right", f"{card}: {guess} is right.", table, card)
        self.misses[stage] += 1
        drinks = self.rules.drinks[stage]
        price = "The stake is lost" if self.rules.payouts else f"Take {counted(drinks, 'drink')}"
        return Event("wrong", f"{card}: {guess} is wrong. {price}.", table, card, drinks)
