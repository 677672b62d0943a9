"""`advise`: the exact chance of every option, from a full or a partly used deck."""

import logging
from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from cardlab.bus.casino import BestPlay, best_moves
from cardlab.bus.rules import (
    CASH_OUT,
    RANK_STAGES,
    STAGES,
    Rules,
    RulesSource,
    read_rules,
    times_the_stake,
)
from cardlab.bus.view import View, spread
from cardlab.core.cards import SUITS, Card, Cards, read_cards
from cardlab.core.errors import InputError, listed
from cardlab.core.values import Json, counted
from cardlab.display.report import Facts, Report, Table
from cardlab.results.estimate import chance_text, number_json
from cardlab.results.result import Result

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_log = logging.getLogger("cardlab")


@dataclass(frozen=True)
class Option:
    """`payout` is the mean return on a stake of 1, with best play afterwards."""

    guess: str
    chance: Fraction
    payout: Fraction | None = None

    @property
    def value(self) -> Fraction:
        return self.chance if self.payout is None else self.payout

    def to_json(self) -> Json:
        shape = {"guess": self.guess, "chance": number_json(self.chance)}
        return shape if self.payout is None else {**shape, "payout": number_json(self.payout)}


def options_at(view: View, best_play: BestPlay) -> tuple[Option, ...]:
    chances = view.chances()
    if not view.rules.payouts:
        return tuple(Option(guess, chance) for guess, chance in chances.items())
    chances[CASH_OUT] = Fraction(1)
    payouts = best_play.payouts(view)
    return tuple(Option(move, chances[move], payout) for move, payout in payouts.items())


def best_options(options: tuple[Option, ...]) -> tuple[Option, ...]:
    best = best_moves({option.guess: option.value for option in options})
    return tuple(option for option in options if option.guess in best)


def in_words(moves: tuple[str, ...]) -> str:
    """'higher', 'either', 'clubs or spades', 'cash out'."""
    if len(moves) == len(SUITS):
        return "any suit"
    if len(moves) == 2 and moves[0] not in SUITS:
        return "either"
    return listed(moves, "or").replace("-", " ")


@dataclass(frozen=True)
class Advice(Result):
    rules: Rules
    table: tuple[Card, ...]
    question: str
    cards_left: int
    options: tuple[Option, ...]
    notes: tuple[str, ...] = ()

    @property
    def equally_good(self) -> tuple[str, ...]:
        """The likeliest guesses or, where there are payouts, the moves that return most."""
        return tuple(option.guess for option in best_options(self.options))

    @property
    def best(self) -> str:
        return self.equally_good[0]

    def to_json(self) -> Json:
        return {
            "rules": self.rules.to_json(),
            "table": [str(card) for card in self.table],
            "question": self.question,
            "cards_left": self.cards_left,
            "best": self.best,
            "equally_good": list(self.equally_good),
            "options": [option.to_json() for option in self.options],
            "notes": list(self.notes),
        }

    def columns(self) -> dict[str, list[Any]]:
        table: dict[str, list[Any]] = {
            "guess": [option.guess for option in self.options],
            "chance": [float(option.chance) for option in self.options],
        }
        if self.rules.payouts:
            table["payout"] = [float(option.value) for option in self.options]
        return table

    def options_table(self) -> Table:
        pays = bool(self.rules.payouts)
        rows = [
            [
                in_words((option.guess,)),
                chance_text(option.chance),
                *[times_the_stake(option.value)] * pays,
                "best" if option.guess in self.equally_good else "",
            ]
            for option in self.options
        ]
        headings = ["Option", "Chance", *["Mean return"] * pays, ""]
        return Table(headings, rows, align="ll" + "r" * pays + "l")

    @property
    def _title(self) -> str:
        return f"{self.question}? {in_words(self.equally_good).capitalize()}."

    def _report(self) -> Report:
        facts = [
            ("Table", spread(self.table) or "empty"),
            ("Deck", f"{counted(self.cards_left, 'card')} left"),
            ("Rules", str(self.rules)),
        ]
        return Report(self._title, [self.options_table(), Facts(facts)])

    def _draw(self, figure: "Figure") -> None:
        from cardlab.bus import drawing

        drawing.draw_options(figure, self._title, self.options)


def advice_at(view: View, best_play: BestPlay, notes: tuple[str, ...] = ()) -> Advice:
    options = options_at(view, best_play)
    return Advice(view.rules, view.table, view.question, view.cards_left, options, notes)


def advise(
    *table: Cards, seen: Cards = (), rules: RulesSource = None, **house_rules: object
) -> Advice:
    """What to guess with `table` showing, when the earlier cards `seen` are out of the deck."""
    resolved = read_rules(rules, house_rules, "empty")
    showing = read_cards(*(card for card in table if card is not None))
    earlier = read_cards(() if seen is None else seen)
    _check_ranks(resolved, showing + earlier)
    if not earlier and resolved.shuffle != "card":
        _with_suits(resolved, showing)  # a card named twice is a likelier slip than a lost tie
    _check_attempt(resolved, showing)
    notes = []
    if earlier and resolved.shuffle != "empty":
        earlier = ()
        notes.append(
            "These rules have shuffled the seen cards back into the deck, so they are not "
            "counted. To count them, set shuffle to empty."
        )
    view = _view_after(resolved, earlier, showing)
    for note in notes:
        _log.warning(note)
    return advice_at(view, BestPlay(), tuple(notes))


def _check_ranks(rules: Rules, cards: tuple[Card, ...]) -> None:
    for card in cards:
        if card.rank not in rules.heights:
            ladder = spread(map(Card, rules.ladder))
            raise InputError(f"{card} is not in this deck, whose ranks are {ladder}.")


def _check_attempt(rules: Rules, table: tuple[Card, ...]) -> None:
    if len(table) >= len(STAGES):
        raise InputError(
            f"The table holds at most 3 cards while a question is open, not {len(table):,}. "
            "List the cards of earlier attempts as seen."
        )
    for stage, card in enumerate(table):
        right = rules.right_guesses(table[:stage], card)
        if right is None:
            raise InputError(f"{card} ties, so it is redrawn. Give the card that replaced it.")
        if not right:
            raise InputError(f"This attempt is already lost: {card} ties, and ties lose.")


def _view_after(rules: Rules, earlier: tuple[Card, ...], table: tuple[Card, ...]) -> View:
    """Deal the cards again, to find which are out of the deck once any shuffles are made."""
    whole_decks = len(earlier) - len(earlier) % rules.size
    for start in range(0, whole_decks, rules.size):
        _with_suits(rules, earlier[start : start + rules.size])
    gone = earlier[whole_decks:]
    for stage in range(len(table) + 1):
        view = View.of(rules, table[:stage], _with_suits(rules, gone))
        gone = (gone if view.seen else ()) + table[stage : stage + 1]
    bare = [card for card in gone if card.suit is None]
    # From a full deck the last question's chance is the same whatever suits are showing.
    if bare and (view.stage not in RANK_STAGES or (rules.payouts and len(gone) > len(table))):
        raise InputError(
            f"Suits matter here, so give every card's suit, as in {bare[0]}h for {bare[0]}♥."
        )
    return view


def _with_suits(rules: Rules, cards: tuple[Card, ...]) -> list[Card]:
    """Check that one deck holds these cards, and give each bare rank a suit that is left."""
    named = Counter(card for card in cards if card.suit)
    of_rank = Counter(Card(card.rank) for card in cards)
    for counts, most in ((named, rules.decks), (of_rank, len(SUITS) * rules.decks)):
        for card, count in counts.items():
            if count > most:
                raise InputError(
                    f"{card} appears {count:,} times among the table and the seen cards, but the "
                    f"deck holds only {most:,}."
                )
    for card in cards:
        if card.suit is None:
            named[min((Card(card.rank, suit) for suit in SUITS), key=named.__getitem__)] += 1
    return list(named.elements())
