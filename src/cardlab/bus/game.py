"""`start`: a game in progress and its closing summary, for the terminal, the web app and bots."""

import functools
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

from cardlab.bus.commands.advise import Advice, Option, advice_at, best_options, in_words
from cardlab.bus.commands.odds import Odds, odds
from cardlab.bus.exact.attempt import total
from cardlab.bus.exact.best_play import from_a_full_deck
from cardlab.bus.ride import Deck, Event, Ride, SeededDraw
from cardlab.bus.rules import CASH_OUT, Rules, RulesSource, read_rules, times_the_stake
from cardlab.bus.view import View, cards_text
from cardlab.core.cards import Card
from cardlab.core.errors import InputError
from cardlab.core.playable import Move
from cardlab.core.values import Count, Json, choice, counted
from cardlab.display.report import Block, Facts, Report, Table
from cardlab.results.estimate import Number, number_json
from cardlab.results.result import Result
from cardlab.runs.seeds import read_seed


@dataclass(frozen=True)
class PoorGuess:
    """A move that was worse than the best one, on what could be known when it was made."""

    turn: int
    table: tuple[Card, ...]
    made: Option
    best: Option

    @property
    def cost(self) -> Fraction:
        """The chance that was given away or, where there are payouts, the mean return."""
        return self.best.value - self.made.value

    def to_json(self) -> Json:
        return {
            "turn": self.turn,
            "table": [str(card) for card in self.table],
            "made": self.made.to_json(),
            "best": self.best.to_json(),
            "cost": number_json(self.cost),
        }


@dataclass(frozen=True)
class Summary(Result):
    """`odds` holds the dumb player's exact odds, from a full deck for each attempt."""

    rules: Rules
    outcome: str | None
    cards: int
    drinks: int
    payout: Fraction | None
    poor_guesses: tuple[PoorGuess, ...]
    odds: Odds

    @property
    def luckier_than(self) -> Number | None:
        """The share of games that go worse: more cards or, under best play, a lower payout."""
        if self.outcome in (None, "abandoned"):
            return None
        if self.payout is None:
            return self.odds.cards.sf(self.cards)
        return total(chance for payout, chance in self.odds.returns if payout < self.payout)

    @property
    def cost(self) -> Fraction:
        return total(poor.cost for poor in self.poor_guesses)

    @property
    def verdict(self) -> str:
        """Where the game stands in the exact distribution, in words."""
        luck, exact = self.luckier_than, self.odds
        if self.rules.payouts:
            mean = f"Best play returns {times_the_stake(Fraction(exact.payout or 0))} on average"
            return (
                f"{mean}, and pays less than you won in {float(luck):.1%} of games."
                if luck
                else f"{mean}."
            )
        median = (
            f"The median ride takes {counted(exact.cards.median(), 'card')} and "
            f"{self.rules.in_units(exact.drinks.median())}, for a player who counts no cards"
            f"{' and has a full deck for each attempt' if self.rules.running else ''}."
        )
        return median if luck is None else f"{float(luck):.1%} of rides last longer. {median}"

    def to_json(self) -> Json:
        return {
            "rules": self.rules.to_json(),
            "outcome": self.outcome,
            "cards": self.cards,
            "drinks": self.drinks,
            "payout": number_json(self.payout),
            "luckier_than": number_json(self.luckier_than),
            "verdict": self.verdict,
            "poor_guesses": [poor.to_json() for poor in self.poor_guesses],
            "cost": number_json(self.cost),
            "odds": self.odds.to_json(),
        }

    def _report(self) -> Report:
        titles = {"won": "Off the bus!", "lost": "The house wins", "cashed-out": "Cashed out"}
        facts = [("Cards", f"{self.cards:,}")]
        if not self.rules.payouts:
            facts.append((self.rules.units.capitalize(), f"{self.drinks:,}"))
        elif self.payout is not None:
            facts.append(("Paid", f"{times_the_stake(self.payout)} the stake"))
        return Report(
            titles.get(self.outcome or "", "The game so far"),
            [Facts(facts), self.verdict, *self._costs()],
        )

    def _costs(self) -> list[Block]:
        if not self.poor_guesses:
            return ["Every move was the best one."] if self.cards else []

        def amount(value: Fraction) -> str:
            return f"{float(value):,.3f}×" if self.rules.payouts else f"{float(value):.1%}"

        def priced(option: Option) -> str:
            return f"{in_words((option.guess,))} {amount(option.value)}"

        rows = [
            [
                f"{it.turn:,}",
                cards_text(it.table),
                priced(it.made),
                priced(it.best),
                amount(it.cost),
            ]
            for it in self.poor_guesses
        ]
        if self.rules.payouts:
            title, loss = "Poor moves, by mean return", f"{amount(self.cost)} the stake"
        else:
            title = f"Poor guesses, by chance{' with the cards counted' * self.rules.running}"
            loss = f"{float(self.cost):,.2f} right answers"
        return [
            Table(["Turn", "Table", "You chose", "Best", "Cost"], rows, title, "rlrrr"),
            f"On average, that gives away {loss}.",
        ]


class Game:
    """A game in progress, as `start` gives it: one ride or, with payouts, one casino game."""

    rules: Rules

    def __init__(self, rules: Rules, seed: int) -> None:
        self.rules, self.seed = rules, seed
        self._ride = Ride(View.of(rules))
        self._deck = Deck(rules, SeededDraw(seed, "bus game"))
        self._history: list[tuple[View, str]] = []
        self._last_events: tuple[Event, ...] = ()

    @property
    def view(self) -> View:
        """What a player may see."""
        return self._ride.view

    @property
    def moves(self) -> tuple[str, ...]:
        """The legal moves; none once the game is over."""
        return () if self.outcome else self.view.moves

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
        """The best `move`, and every option with its chance, counting the cards."""
        self._check_not_over()
        return advice_at(self.view, from_a_full_deck(self.rules))

    def play(self, move: Move) -> tuple[Event, ...]:
        """Make one of `moves`, and return what happened. An illegal move changes nothing."""
        self._check_not_over()
        move, ride = choice(move, "The move", self.moves), self._ride
        self._history.append((self.view, move))
        if move == CASH_OUT:
            self._last_events = ride.cash_out()
        else:
            cards = self._deck.deal(self.view)
            self._last_events = tuple(event for card in cards for event in ride.turn(move, card))
        return self._last_events

    def summary(self) -> Summary:
        """Where the game stands in the exact distribution, and what each poor guess cost."""
        rules, poor, exact = self.rules, tuple(self._poor_guesses()), _exact_odds(self.rules)
        return Summary(rules, self.outcome, self.cards, self.drinks, self.payout, poor, exact)

    def to_json(self) -> Json:
        """What the player may see. The seed foretells the cards, so it waits for the end."""
        view, over = self.view, self.outcome is not None
        offer = self.rules.payout_after(view.stage) if CASH_OUT in self.moves else None
        return {
            "rules": self.rules.to_json(),
            "turns": len(self._history),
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

    def _check_not_over(self) -> None:
        if self.outcome:
            raise InputError("This game is over.")

    def _poor_guesses(self) -> Iterator[PoorGuess]:
        for turn, (view, move) in enumerate(self._history, 1):
            options = advice_at(view, from_a_full_deck(self.rules)).options
            made = next(option for option in options if option.guess == move)
            if (guess := PoorGuess(turn, view.table, made, best_options(options)[0])).cost:
                yield guess


@functools.lru_cache(maxsize=16)
def _exact_odds(rules: Rules) -> Odds:
    return odds(rules, shuffle="attempt" if rules.running else rules.shuffle, memory=None)


def start(rules: RulesSource = None, *, seed: Count | None = None, **house_rules: object) -> Game:
    """Start a game, to be played move by move.

    Args:
        rules: A preset's name, a TOML file or a `Rules`. The default shuffle is "empty".
        seed: Repeats the cards. By default one is drawn, and kept as the game's `seed`.
        **house_rules: Single rules to change; `help(bus.Rules)` lists them.
    """
    return Game(read_rules(rules, house_rules, "empty"), read_seed(seed))
