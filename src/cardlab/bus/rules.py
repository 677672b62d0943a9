"""The rules of Ride the Bus: the four questions, and which guesses a card makes right."""

import dataclasses
import itertools
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any

from cardlab.core.cards import ACE, KING, SUITS, Card
from cardlab.core.errors import InputError, RuleError, listed, quoted
from cardlab.core.files import FilePath
from cardlab.core.rules import HouseRules, RuleBook, documented, number_from, rule
from cardlab.core.values import choice, counted, whole_number

# A stage is the number of cards on the table, and so the index of the next question.
COLOUR, HIGHER_OR_LOWER, INSIDE_OR_OUTSIDE, SUIT = STAGES = range(4)
RANK_STAGES = (HIGHER_OR_LOWER, INSIDE_OR_OUTSIDE)
QUESTIONS = ("Red or black", "Higher or lower", "Inside or outside", "Which suit")
GUESSES = (("red", "black"), ("higher", "lower"), ("inside", "outside"), SUITS)
CASH_OUT = "cash-out"

TIES = {
    "lose": "ties lose",
    "win": "ties win",
    "higher-inside": "ties count as higher and inside",
    "redraw": "ties are redrawn",
}
SHUFFLES = {
    "attempt": "before each attempt",
    "empty": "when empty",
    "card": "after every card",
}

MAX_RIDE_CARDS = 20_000
MAX_DECKS = 100
MAX_RANKS = 13
MAX_DRINKS = 50
MAX_PAYOUT = 1_000_000

_PAYOUT = re.compile(r"[x×]?(\d{1,9}(?:\.\d{1,20}|/[1-9]\d{0,20})?|\.\d{1,20})[x×]?")


def _one_for_each_question(value: object, name: str, example: str) -> list[Any]:
    parts: list[Any] = []
    if isinstance(value, str):
        parts = re.split(r"\s*[,;]\s*|\s+", value[:500].strip().strip("[]()").strip())
    elif isinstance(value, Iterable) and not isinstance(value, Mapping | set | bytes):
        parts = [part for part, _ in zip(value, range(5), strict=False)]
    # A part such as 000 comes from a thousands separator, which must not pass for a comma.
    if len(parts) != 4 or any(isinstance(part, str) and re.match(r"0\d", part) for part in parts):
        raise InputError(
            f"{name} must be four numbers, one for each question, such as {example}, "
            f"not {quoted(value)}."
        )
    return parts


def _read_drinks(value: object, name: str) -> tuple[int, ...]:
    parts = _one_for_each_question(value, name, "1,2,3,4")
    return tuple(whole_number(part, name, 0, MAX_DRINKS) for part in parts)


def _read_payouts(value: object, name: str) -> tuple[Fraction, ...]:
    return tuple(map(_read_payout, _one_for_each_question(value, name, "2,3,4,20")))


def _read_payout(value: object) -> Fraction:
    if isinstance(value, Fraction | int) and not isinstance(value, bool):
        amount = Fraction(value)
    else:
        # By way of its digits, so that 1.1 is eleven tenths and not the nearest float.
        match = _PAYOUT.fullmatch(str(value).strip().lower())
        amount = Fraction(match[1] if match else -1)
    if not 0 <= amount <= MAX_PAYOUT:
        raise InputError(
            f"A payout must be a number from 0 to {MAX_PAYOUT:,}, such as 20, 1.5 or 3/2, "
            f"not {quoted(value)}."
        )
    return amount


def _read_shuffle(value: object, name: str) -> str | None:
    return None if value is None else choice(value, name, SHUFFLES)


def _deck_in_brief(rules: "Rules") -> str:
    deck = counted(rules.size, "card")
    if rules.ranks < KING:
        deck += f" ({' '.join(str(Card(rank)) for rank in rules.ladder)})"
    return f"{deck} shuffled {SHUFFLES[rules.shuffle]}" if rules.shuffle else deck


def _drinks_in_words(rules: "Rules") -> str:
    if rules.payouts:
        return ""
    if len(set(rules.drinks)) == 1:
        return f"A miss costs {counted(rules.drinks[0], 'drink')}, and you start again."
    drinks = listed(map(str, rules.drinks), "or")
    return f"A miss costs {drinks} drinks, by question, and you start again."


def _payouts_in_words(rules: "Rules") -> str:
    if not rules.payouts:
        return ""
    return (
        f"Right answers take the stake to {listed(map(times_the_stake, rules.payouts))}. "
        "You may cash out after any of them, and a miss loses the stake."
    )


@documented
@dataclass(frozen=True)
class Rules(HouseRules):
    """House rules of Ride the Bus. The defaults are those of the `classic` preset."""

    name: str = "classic"
    ties: str = rule(
        "lose",
        choices={value: words.removeprefix("ties ").capitalize() for value, words in TIES.items()},
        label="Ties",
        metavar="RULE",
        help=f"For a card of a rank on the table: {listed(TIES, 'or')}.",
        brief=lambda rules: TIES[rules.ties],
        sentence=lambda rules: f"A card of a rank on the table is a tie, and {TIES[rules.ties]}.",
    )
    shuffle: str | None = rule(
        None,
        read=_read_shuffle,
        choices={value: words.capitalize() for value, words in SHUFFLES.items()},
        label="Shuffle",
        metavar="WHEN",
        help="attempt (before each), empty, or card (after each). Each command has its default.",
        sentence=lambda rules: (
            f"The deck is shuffled {SHUFFLES[rules.shuffle]}." if rules.shuffle else ""
        ),
    )
    ace: str = rule(
        "low",
        choices={"low": "Low", "high": "High"},
        label="Ace",
        help="Where the ace ranks.",
        brief=lambda rules: f"ace {rules.ace}",
        sentence=lambda rules: f"Aces are {rules.ace}.",
    )
    drinks: tuple[int, ...] = rule(
        (1, 1, 1, 1),
        read=_read_drinks,
        is_list=True,
        label="Drinks for a miss",
        metavar="1,1,1,1",
        help="Drinks for a miss at each question.",
        brief=lambda rules: (
            f"drinks {'/'.join(map(str, rules.drinks))}" if set(rules.drinks) != {1} else ""
        ),
        sentence=_drinks_in_words,
    )
    decks: int = rule(
        1,
        read=number_from(1, MAX_DECKS),
        label="Decks",
        help="Decks shuffled together.",
        brief=_deck_in_brief,
        sentence=lambda rules: f"{rules.decks} decks are used." if rules.decks > 1 else "",
    )
    ranks: int = rule(
        13,
        read=number_from(1, MAX_RANKS),
        label="Ranks",
        help="Ranks in a deck; 8 is 32 cards, 7 to ace.",
        sentence=lambda rules: (
            f"The only ranks are {listed(str(Card(rank)) for rank in rules.ladder)}."
            if rules.ranks < KING
            else ""
        ),
    )
    payouts: tuple[Fraction, ...] | None = rule(
        None,
        read=_read_payouts,
        none="none",
        is_list=True,
        label="Payouts",
        metavar="2,3,4,20",
        help="Total payout after each right answer, or none. With payouts a game is one attempt, "
        "and the player may cash out.",
        brief=lambda rules: (
            f"pays {' '.join(map(times_the_stake, rules.payouts))}" if rules.payouts else ""
        ),
        sentence=_payouts_in_words,
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        if not self._can_be_won():
            raise RuleError(
                f"Nobody can ever win with {counted(self.ranks, 'rank')} when "
                f"{TIES[self.ties]}, because a tie is certain. Set <ranks> to at least 3, "
                "or <ties> to win.",
                "ranks",
                "ties",
            )

    @cached_property
    def ladder(self) -> tuple[int, ...]:
        """The ranks in play, lowest first. Short decks drop the low pips: 8 is 7 to ace."""
        others = range(KING + 2 - self.ranks, KING + 1)
        return (ACE, *others) if self.ace == "low" else (*others, ACE)

    @cached_property
    def heights(self) -> Mapping[int, int]:
        """Each rank's place on the ladder."""
        return {rank: height for height, rank in enumerate(self.ladder)}

    @cached_property
    def pack(self) -> tuple[Card, ...]:
        """One copy of each card in play."""
        return tuple(Card(rank, suit) for rank in self.ladder for suit in SUITS)

    @property
    def size(self) -> int:
        return len(self.pack) * self.decks

    @property
    def running(self) -> bool:
        """Whether one attempt's cards are missing from the next, so that counting them pays."""
        return self.shuffle == "empty" and not self.payouts

    def right_guesses(self, table: Sequence[Card], card: Card) -> tuple[str, ...] | None:
        """The guesses that `card` makes right after `table`; None for a tie that is redrawn."""
        stage = len(table)
        if stage == COLOUR:
            return ("red",) if card.is_red else ("black",)
        if stage == SUIT:
            return (card.suit,) if card.suit else ()
        height = self.heights[card.rank]
        first, last = self.heights[table[0].rank], self.heights[table[-1].rank]
        if height in (first, last):
            return self._right_on_a_tie(GUESSES[stage])
        if stage == HIGHER_OR_LOWER:
            return ("higher",) if height > first else ("lower",)
        return ("inside",) if first < height < last or last < height < first else ("outside",)

    def payout_after(self, right_answers: int) -> Fraction:
        """What a stake of 1 returns to a player who stops there."""
        return self.payouts[right_answers - 1] if self.payouts and right_answers else Fraction(0)

    def _right_on_a_tie(self, guesses: tuple[str, ...]) -> tuple[str, ...] | None:
        return {"lose": (), "win": guesses, "higher-inside": guesses[:1], "redraw": None}[self.ties]

    def _can_be_won(self) -> bool:
        cards = [Card(rank) for rank in self.ladder]
        return any(
            self.right_guesses([first], second) and self.right_guesses([first, second], third)
            for first, second, third in itertools.product(cards, repeat=3)
        )


def times_the_stake(amount: Fraction) -> str:
    """'20×' or '1.4421×'."""
    return f"{float(amount):,.4f}".rstrip("0").rstrip(".") + "×"


RULE_BOOK = RuleBook(
    {
        Rules(): "Classic: a drink for each miss",
        Rules(
            "schedule-1",
            ties="higher-inside",
            shuffle="attempt",
            ace="high",
            payouts=tuple(map(Fraction, (2, 3, 4, 20))),
        ): "Casino: Schedule I's payouts",
    }
)

# What a caller may pass for the rules: a preset's name, a TOML file or the rules themselves.
RulesSource = Rules | FilePath | None


def read_rules(source: RulesSource, flags: Mapping[str, object], usual_shuffle: str) -> Rules:
    """A flag beats the rules, which beat the command's `usual_shuffle`."""
    rules = RULE_BOOK.resolve(source, flags)
    return rules if rules.shuffle else dataclasses.replace(rules, shuffle=usual_shuffle)
