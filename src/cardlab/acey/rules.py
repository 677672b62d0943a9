"""The rules of Acey Ducey. Play, odds, plans and the kernels' tables all come from here."""

import dataclasses
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any, Literal

from cardlab.acey.money import dollars, read_dollars
from cardlab.cards import ACE, KING
from cardlab.errors import InputError, listed, quoted
from cardlab.estimate import Json
from cardlab.files import FilePath
from cardlab.rulefiles import RuleBook
from cardlab.values import choice, counted, spelt_plainly, whole_number

# With MAX_BANKROLL, these keep the kernel's exact Kelly bet within 64 bits.
MAX_DECKS = 100
MAX_POST = 10
MAX_PAYOUT = 50

RANKS = range(ACE, KING + 1)
HIGH_ACE = KING + 1
WIDEST_SPREAD = HIGH_ACE - ACE - 1

AceCall = Literal["low", "high"]
PairCall = Literal["higher", "lower"]
# A "post" is a third card that matches one of the first two.
Outcome = Literal["win", "lose", "post", "push"]
Ending = Literal["goal", "ruin"]

ACE_CALLS: tuple[AceCall, ...] = ("low", "high")
PAIR_CALLS: tuple[PairCall, ...] = ("higher", "lower")
OUTCOMES: tuple[Outcome, ...] = ("win", "lose", "post", "push")


def _or_none(read: Callable[[Any], int], word: str) -> Callable[[Any], int | None]:
    def read_or_none(value: object) -> int | None:
        if value is None or (isinstance(value, str) and spelt_plainly(value) in (word, "none")):
            return None
        try:
            return read(value)
        except InputError as error:
            raise InputError(f"{error} It may also be '{word}'.") from None

    return read_or_none


def _read_payouts(value: object) -> tuple[int, ...]:
    amounts = re.split(r"\s*[,;]\s*|\s+", value.strip()) if isinstance(value, str) else value
    if not isinstance(amounts, Sequence):
        amounts = [amounts]
    if not 1 <= len(amounts) <= WIDEST_SPREAD:
        raise InputError(
            f"payouts must be 1 to {WIDEST_SPREAD} numbers such as 5,4,2,1, not {quoted(value)}."
        )
    return tuple(whole_number(amount, "A payout", 1, MAX_PAYOUT) for amount in amounts)


_READERS: Mapping[str, Callable[[Any], Any]] = {
    "bankroll": partial(read_dollars, name="bankroll"),
    "goal": _or_none(partial(read_dollars, name="goal", least=2), "none"),
    "decks": _or_none(partial(whole_number, name="decks", least=1, most=MAX_DECKS), "endless"),
    "shuffle": partial(choice, name="shuffle", choices=("deal", "empty")),
    "ace": partial(choice, name="ace", choices=("low", "high", "call")),
    "post": partial(whole_number, name="post", least=1, most=MAX_POST),
    "pair": partial(choice, name="pair", choices=("redeal", "call", "push")),
    "pair_post": partial(whole_number, name="pair-post", least=1, most=MAX_POST),
    "pair_payout": partial(whole_number, name="pair-payout", least=1, most=MAX_PAYOUT),
    "adjacent": partial(choice, name="adjacent", choices=("play", "push")),
    "payouts": _read_payouts,
    "ante": partial(read_dollars, name="ante", least=0),
}


@dataclass(frozen=True, kw_only=True)
class Rules:
    """House rules. The defaults are those of the `bank` preset."""

    name: str = "custom"
    bankroll: int = 100
    goal: int | None = 5000
    # None is an endless deck: every draw has 13 equally likely ranks.
    decks: int | None = None
    # Before every deal, or only when fewer than three cards remain.
    shuffle: Literal["deal", "empty"] = "deal"
    ace: Literal["low", "high", "call"] = "low"
    # Stakes lost in all when the third card matches one of the first two.
    post: int = 1
    pair: Literal["redeal", "call", "push"] = "redeal"
    # Three of a kind costs `pair_post` stakes on a called pair, and wins on a pushed one.
    pair_post: int = 3
    pair_payout: int = 11
    adjacent: Literal["play", "push"] = "play"
    # For 1, 2, ... ranks between; the last also serves for every wider spread.
    payouts: tuple[int, ...] = (1,)
    # With an ante every deal is staked, and the only bet is a raise of the same size.
    ante: int = 0

    def __post_init__(self) -> None:
        for field, read in _READERS.items():
            object.__setattr__(self, field, read(getattr(self, field)))
        if self.decks is None and self.shuffle == "empty":
            raise InputError("An endless deck is never empty. Set decks, or shuffle every deal.")
        if self.ace == "call" and (self.pair == "push" or len(self.payouts) > 1):
            raise InputError("Where pairs push or payouts vary, the ace must be low or high.")

    @cached_property
    def least_bankroll(self) -> int:
        """With less than this, no legal bet can be made again."""
        costs = [self.post, self.pair_post] if self.pair == "call" else [self.post]
        return self.ante * max(costs) if self.ante else min(costs)

    @property
    def best_ace_call(self) -> AceCall:
        """From a full deck the two calls mirror each other, unless a second ace follows."""
        return "high" if self.pair == "call" and self.pair_post < self.post else "low"

    def ending(self, bankroll: int) -> Ending | None:
        if self.goal is not None and bankroll >= self.goal:
            return "goal"
        return "ruin" if bankroll < self.least_bankroll else None

    def largest_bet(self, bankroll: int, worst: int) -> int:
        """The most that can be covered, beside any ante, if `worst` stakes may be lost."""
        coverable = bankroll // worst
        if self.ante:
            return self.ante if coverable >= 2 * self.ante else 0
        return coverable

    def to_json(self) -> Json:
        return dataclasses.asdict(self) | {"payouts": list(self.payouts)}

    def __str__(self) -> str:
        clauses = [
            "13 equally likely ranks" if self.decks is None else counted(self.decks, "deck"),
            "dealt to the end" if self.shuffle == "empty" else "",
            "first ace called" if self.ace == "call" else f"ace {self.ace}",
            f"a match costs {self.post} stakes" if self.post > 1 else "",
            {
                "redeal": "",
                "call": f"pairs called (a third costs {self.pair_post})",
                "push": f"pairs push (a third pays {self.pair_payout})",
            }[self.pair],
            "adjacent cards push" if self.adjacent == "push" else "",
            f"pays {listed(map(str, self.payouts))} to 1" if self.payouts != (1,) else "",
            f"{dollars(self.ante)} ante" if self.ante else "",
        ]
        return f"{self.name}: {', '.join(filter(None, clauses))}"


@dataclass(frozen=True)
class Hand:
    """The ranks of the two cards face up, in the order dealt, and the calls made on them."""

    rules: Rules
    first: int
    second: int
    ace_call: AceCall | None = None
    pair_call: PairCall | None = None

    @cached_property
    def values(self) -> list[int]:
        """Low, then high."""
        first = ACE if self.ace_call == "low" else self._value(self.first)
        return sorted([first, self._value(self.second)])

    @property
    def between(self) -> int | None:
        """The spread: how many ranks lie between the cards. A pair has none."""
        low, high = self.values
        return None if low == high else high - low - 1

    @property
    def is_redealt(self) -> bool:
        return self.between is None and self.rules.pair == "redeal"

    @property
    def is_called_pair(self) -> bool:
        return self.between is None and self.rules.pair == "call"

    @property
    def pushes_at_once(self) -> bool:
        """No third card is turned."""
        return self.between == 0 and self.rules.adjacent == "push"

    @property
    def takes_bets(self) -> bool:
        return self.is_called_pair if self.between is None else not self.pushes_at_once

    @property
    def payout(self) -> int:
        """Stakes won on a win."""
        payouts = self.rules.payouts
        if self.between is None and self.rules.pair == "push":
            return self.rules.pair_payout
        return payouts[min(self.between, len(payouts)) - 1] if self.between else payouts[-1]

    @property
    def worst(self) -> int:
        """Stakes lost on a post."""
        return self.rules.pair_post if self.is_called_pair else self.rules.post

    def outcome(self, third: int) -> Outcome:
        low, high = self.values
        value, matches = self._value(third), third in (self.first, self.second)
        if self.pushes_at_once:
            return "push"
        if low == high and self.rules.pair == "push":
            return "win" if matches else "push"
        if matches:
            return "post"
        if low == high:
            return "win" if (value > high) == (self.pair_call == "higher") else "lose"
        return "win" if low < value < high else "lose"

    def stakes_won(self, outcome: Outcome) -> int:
        return {"win": self.payout, "lose": -1, "post": -self.worst, "push": 0}[outcome]

    def _value(self, rank: int) -> int:
        """Only a first card is ever called, so at a table that calls, later aces are high."""
        return HIGH_ACE if rank == ACE and self.rules.ace != "low" else rank


PRESETS = {
    rules.name: rules
    for rules in (
        Rules(name="bank"),
        Rules(name="basic", ace="high", goal=None),
        Rules(name="deck", decks=1),
        Rules(name="shoe", decks=1, shuffle="empty"),
        Rules(name="in-between", decks=1, ace="call", post=2, pair="call"),
        Rules(
            name="red-dog",
            decks=1,
            ace="high",
            pair="push",
            adjacent="push",
            payouts=(5, 4, 2, 1),
            ante=1,
        ),
    )
}

# A preset's name, a TOML file, or the rules themselves.
RulesGiven = Rules | FilePath | None

read_rules = RuleBook(PRESETS, _READERS).resolve


def read_open_rules(given: RulesGiven, flags: Mapping[str, object]) -> Rules:
    """Rules under which there is still something to play for."""
    rules = read_rules(given, flags)
    if rules.goal is not None and rules.bankroll >= rules.goal:
        raise InputError(
            f"A bankroll of {dollars(rules.bankroll)} is already at the goal of "
            f"{dollars(rules.goal)}. Raise the goal, or set it to 'none'."
        )
    return rules
