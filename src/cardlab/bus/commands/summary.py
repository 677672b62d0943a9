"""A game's closing summary: how lucky it was, and what its poor guesses cost."""

import dataclasses
import functools
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction

from cardlab.bus.commands.advise import Option, advice_at, best_options, in_words
from cardlab.bus.commands.odds import Odds, odds
from cardlab.bus.exact.attempt import total
from cardlab.bus.exact.best_play import from_a_full_deck
from cardlab.bus.rules import Rules, times_the_stake
from cardlab.bus.view import View, cards_text
from cardlab.core.cards import Card
from cardlab.core.values import Json, counted
from cardlab.display.report import Block, Facts, Report, Table
from cardlab.results.estimate import Number, number_json
from cardlab.results.result import Result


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


def poor_guesses(history: Iterable[tuple[View, str]]) -> Iterator[PoorGuess]:
    """`history` has each move, with the view in which it was made."""
    for turn, (view, move) in enumerate(history, 1):
        options = advice_at(view, from_a_full_deck(view.rules)).options
        made = next(option for option in options if option.guess == move)
        if (guess := PoorGuess(turn, view.table, made, best_options(options)[0])).cost:
            yield guess


@functools.lru_cache(maxsize=16)
def exact_odds(rules: Rules) -> Odds:
    shuffle = "attempt" if rules.running else rules.shuffle
    return odds(dataclasses.replace(rules, shuffle=shuffle, memory=None))
