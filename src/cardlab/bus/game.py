"""A game for a person to play, with no interface of its own: the terminal and the web share it."""

import dataclasses
import functools
from fractions import Fraction

from cardlab.bus.advice import Advice, advice_at, best_options
from cardlab.bus.casino import BestPlay
from cardlab.bus.exact import Odds, odds
from cardlab.bus.ride import Event, Ride, seeded_draw
from cardlab.bus.rules import CASH_OUT, Rules, RulesSource, read_rules
from cardlab.bus.summary import PoorGuess, Summary
from cardlab.bus.view import View
from cardlab.core.errors import InputError
from cardlab.core.values import Count, Json, choice
from cardlab.results.estimate import number_json
from cardlab.runs.seeds import read_seed


@functools.lru_cache(maxsize=16)
def _best_play(rules: Rules) -> BestPlay:
    """Every casino game starts from a full deck, so games can share what it has worked out."""
    return BestPlay()


@functools.lru_cache(maxsize=16)
def _exact_odds(rules: Rules) -> Odds:
    return odds(dataclasses.replace(rules, shuffle="attempt") if rules.running else rules)


class Game:
    """One ride, or with payouts one casino game. By default the deck is shuffled when empty."""

    def __init__(
        self,
        rules: RulesSource = None,
        *,
        seed: Count | None = None,
        **house_rules: object,
    ) -> None:
        self.seed = read_seed(seed)
        resolved = read_rules(rules, house_rules, "empty")
        self._ride = Ride(resolved, seeded_draw(self.seed, "bus game"))
        self._turns = 0
        self._last_events: tuple[Event, ...] = ()
        self._poor_guesses: list[PoorGuess] = []
        self._hint: Advice | None = None

    @property
    def rules(self) -> Rules:
        return self._ride.rules

    @property
    def view(self) -> View:
        return self._ride.view

    @property
    def moves(self) -> tuple[str, ...]:
        """The legal moves; none once the game is over."""
        return self._ride.moves

    @property
    def outcome(self) -> str | None:
        """None, then won, lost, cashed-out, or abandoned at the limit on a ride's length."""
        return self._ride.outcome

    @property
    def cards(self) -> int:
        return self._ride.cards

    @property
    def drinks(self) -> int:
        return self._ride.drinks

    @property
    def payout(self) -> Fraction | None:
        """What a finished casino game returned on a stake of 1."""
        paid = self.outcome and self.rules.payouts
        return self.rules.payout_after(self._ride.banked) if paid else None

    def hint(self) -> Advice:
        """Every option with its chance, counting the cards since the last shuffle."""
        if self.outcome:
            raise InputError("This game is over.")
        self._hint = self._hint or advice_at(self.view, _best_play(self.rules))
        return self._hint

    def play(self, move: str) -> tuple[Event, ...]:
        """Make one of `moves`, and return what happened. An illegal move changes nothing."""
        hint = self.hint()
        move = choice(move, "The move", self.moves)
        self._last_events, self._hint = self._ride.play(move), None
        self._turns += 1
        made = next(option for option in hint.options if option.guess == move)
        guess = PoorGuess(self._turns, hint.table, made, best_options(hint.options)[0])
        if guess.cost:
            self._poor_guesses.append(guess)
        return self._last_events

    def summary(self) -> Summary:
        """Where the game stands in the exact distribution, and what each poor guess cost."""
        rules, poor, exact = self.rules, tuple(self._poor_guesses), _exact_odds(self.rules)
        return Summary(rules, self.outcome, self.cards, self.drinks, self.payout, poor, exact)

    def to_json(self) -> Json:
        """What the player may see. The seed foretells the cards, so it waits for the end."""
        view, over = self.view, self.outcome is not None
        offer = self.rules.payout_after(view.stage) if CASH_OUT in self.moves else None
        return {
            "rules": self.rules.to_json(),
            "turns": self._turns,
            "table": [str(card) for card in view.table],
            "seen": [str(card) for card in view.seen],
            "cards_left": view.cards_left,
            "question": None if over else view.question,
            "moves": list(self.moves),
            "cards": self.cards,
            "drinks": self.drinks,
            "misses": list(self._ride.misses),
            "cash_out": number_json(offer),
            "events": [event.to_json() for event in self._last_events],
            "outcome": self.outcome,
            "payout": number_json(self.payout),
            "seed": str(self.seed) if over else None,
        }
