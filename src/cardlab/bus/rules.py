"""The rules of Ride the Bus: the four questions, and which guesses a card makes right."""

import dataclasses
import itertools
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from cardlab.bus.settings import READERS
from cardlab.cards import ACE, KING, SUITS, Card
from cardlab.errors import InputError
from cardlab.estimate import Json
from cardlab.files import FilePath
from cardlab.rulefiles import RuleBook
from cardlab.values import counted

# A stage is the number of cards on the table, and so the index of the next question.
COLOUR, HIGHER_OR_LOWER, INSIDE_OR_OUTSIDE, SUIT = STAGES = range(4)
RANK_STAGES = (HIGHER_OR_LOWER, INSIDE_OR_OUTSIDE)
QUESTIONS = ("Red or black", "Higher or lower", "Inside or outside", "Which suit")
GUESSES = (("red", "black"), ("higher", "lower"), ("inside", "outside"), SUITS)
CASH_OUT = "cash-out"

MAX_RIDE_CARDS = 20_000

_TIES_IN_WORDS = {
    "lose": "ties lose",
    "win": "ties win",
    "higher-inside": "ties count as higher and inside",
    "redraw": "ties are redrawn",
}
_SHUFFLES_IN_WORDS = {
    "attempt": "shuffled before each attempt",
    "empty": "shuffled when empty",
    "card": "shuffled after every card",
}


@dataclass(frozen=True)
class Rules:
    """One set of house rules; the defaults are `classic`.

    A `shuffle` of None leaves the choice to the command. With `payouts` the game is a casino's:
    one attempt, in which the player may cash out after any right answer.
    """

    name: str = "classic"
    ties: str = "lose"
    shuffle: str | None = None
    ace: str = "low"
    drinks: tuple[int, ...] = (1, 1, 1, 1)
    decks: int = 1
    ranks: int = 13
    payouts: tuple[Fraction, ...] | None = None

    def __post_init__(self) -> None:
        for field, read in READERS.items():
            object.__setattr__(self, field, read(getattr(self, field)))
        if not self._can_be_won():
            raise InputError(
                f"Nobody can ever win with {counted(self.ranks, 'rank')} when "
                f"{_TIES_IN_WORDS[self.ties]}, because a tie is certain. Use at least 3 ranks, "
                "or let ties win."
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

    def to_json(self) -> Json:
        return {
            **dataclasses.asdict(self),
            "drinks": list(self.drinks),
            "payouts": self.payouts and [_plain_number(payout) for payout in self.payouts],
        }

    def __str__(self) -> str:
        deck = counted(self.size, "card")
        if self.ranks < KING:
            deck += f" ({' '.join(str(Card(rank)) for rank in self.ladder)})"
        if self.shuffle:
            deck += f" {_SHUFFLES_IN_WORDS[self.shuffle]}"
        parts = [_TIES_IN_WORDS[self.ties], f"ace {self.ace}", deck]
        if set(self.drinks) != {1}:
            parts.append(f"drinks {'/'.join(map(str, self.drinks))}")
        if self.payouts:
            parts.append(f"pays {' '.join(map(times_the_stake, self.payouts))}")
        return f"{self.name}: {', '.join(parts)}"

    def _right_on_a_tie(self, guesses: tuple[str, ...]) -> tuple[str, ...] | None:
        return {"lose": (), "win": guesses, "higher-inside": guesses[:1], "redraw": None}[self.ties]

    def _can_be_won(self) -> bool:
        cards = [Card(rank) for rank in self.ladder]
        return any(
            self.right_guesses([first], second) and self.right_guesses([first, second], third)
            for first, second, third in itertools.product(cards, repeat=3)
        )


def _plain_number(amount: Fraction) -> float:
    return int(amount) if amount.denominator == 1 else float(amount)


def times_the_stake(amount: Fraction) -> str:
    """'20×' or '1.4421×'."""
    return f"{float(amount):,.4f}".rstrip("0").rstrip(".") + "×"


PRESETS = {
    "classic": Rules(),
    "schedule-1": Rules(
        "schedule-1",
        ties="higher-inside",
        shuffle="attempt",
        ace="high",
        payouts=tuple(map(Fraction, (2, 3, 4, 20))),
    ),
}
_RULE_BOOK = RuleBook(PRESETS, READERS)

# What a caller may pass for the rules: a preset's name, a TOML file or the rules themselves.
RulesSource = Rules | FilePath | None


def read_rules(source: RulesSource, flags: Mapping[str, object], usual_shuffle: str) -> Rules:
    """A flag beats the rules, which beat the command's `usual_shuffle`."""
    rules = _RULE_BOOK.resolve(source, flags)
    return rules if rules.shuffle else dataclasses.replace(rules, shuffle=usual_shuffle)
