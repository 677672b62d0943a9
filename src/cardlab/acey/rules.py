"""The rules of Acey Ducey. Play, odds, plans and the kernels' tables all come from here."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Literal

from cardlab.acey.money import dollars, read_dollars
from cardlab.core.cards import ACE, KING
from cardlab.core.errors import InputError, RuleError, listed, quoted
from cardlab.core.files import FilePath
from cardlab.core.rules import HouseRules, RuleBook, documented, number_from, rule
from cardlab.core.values import counted, whole_number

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


def _read_payouts(value: object, name: str) -> tuple[int, ...]:
    amounts = re.split(r"\s*[,;]\s*|\s+", value.strip()) if isinstance(value, str) else value
    if not isinstance(amounts, Sequence):
        amounts = [amounts]
    if not 1 <= len(amounts) <= WIDEST_SPREAD:
        raise InputError(
            f"{name} must be 1 to {WIDEST_SPREAD} numbers such as 5,4,2,1, not {quoted(value)}."
        )
    return tuple(whole_number(amount, "A payout", 1, MAX_PAYOUT) for amount in amounts)


def _ace_in_words(rules: "Rules") -> str:
    if rules.ace == "call":
        return "You call a first ace low or high; any later ace is high."
    return f"Aces are {rules.ace}."


def _pair_in_words(rules: "Rules") -> str:
    return {
        "redeal": "A pair is dealt again.",
        "call": "On a pair you call higher or lower.",
        "push": "A pair is a push, so your stake comes back.",
    }[rules.pair]


def _payouts_in_words(rules: "Rules") -> str:
    *narrow, wide = rules.payouts
    by_spread = [f"{pays} to 1 with {between}" for between, pays in enumerate(narrow, 1)]
    if not narrow:
        return f"A third card between the first two pays {wide} to 1."
    return f"A win pays by the ranks between: {', '.join(by_spread)}, and {wide} to 1 with more."


@documented
@dataclass(frozen=True, kw_only=True)
class Rules(HouseRules):
    """House rules of Acey Ducey. The defaults are those of the `bank` preset."""

    bankroll: int = rule(
        100,
        read=read_dollars,
        label="Bankroll",
        help="Dollars to start with.",
        sentence=lambda rules: f"You start with {dollars(rules.bankroll)}.",
    )
    goal: int | None = rule(
        5000,
        read=partial(read_dollars, least=2),
        none="none",
        label="Goal",
        help="Dollars that break the bank.",
        sentence=lambda rules: f"You win on reaching {dollars(rules.goal)}." if rules.goal else "",
    )
    decks: int | None = rule(
        None,
        read=number_from(1, MAX_DECKS),
        none="endless",
        label="Decks",
        help="Real decks, or 13 equally likely ranks.",
        brief=lambda rules: (
            counted(rules.decks, "deck") if rules.decks else "13 equally likely ranks"
        ),
        sentence=lambda rules: (
            f"The cards come from {counted(rules.decks, 'deck')}."
            if rules.decks
            else "Every card is one of 13 equally likely ranks."
        ),
    )
    shuffle: Literal["deal", "empty"] = rule(
        "deal",
        choices={"deal": "Every deal", "empty": "When empty"},
        label="Shuffle",
        help="For every deal, or when under three cards remain.",
        brief=lambda rules: "dealt to the end" if rules.shuffle == "empty" else "",
        sentence=lambda rules: (
            "They are shuffled only when under three remain." if rules.shuffle == "empty" else ""
        ),
    )
    ace: Literal["low", "high", "call"] = rule(
        "low",
        choices={"low": "Low", "high": "High", "call": "Called"},
        label="Ace",
        help="With call, a first ace is the player's choice.",
        brief=lambda rules: "first ace called" if rules.ace == "call" else f"ace {rules.ace}",
        sentence=_ace_in_words,
    )
    post: int = rule(
        1,
        read=number_from(1, MAX_POST),
        label="A match costs",
        help="Stakes lost in all when the third card matches one of the first two.",
        brief=lambda rules: f"a match costs {rules.post} stakes" if rules.post > 1 else "",
        sentence=lambda rules: f"Matching either card costs {counted(rules.post, 'stake')}.",
    )
    pair: Literal["redeal", "call", "push"] = rule(
        "redeal",
        choices={"redeal": "Dealt again", "call": "Called", "push": "Push"},
        label="Pairs",
        help="A pair is dealt again, is called higher or lower, or pushes.",
        brief=lambda rules: {
            "call": f"pairs called (a third costs {rules.pair_post})",
            "push": f"pairs push (a third pays {rules.pair_payout})",
        }.get(rules.pair, ""),
        sentence=_pair_in_words,
    )
    pair_post: int = rule(
        3,
        read=number_from(1, MAX_POST),
        label="Three alike cost",
        help="Stakes lost to three of a kind, where pairs are called.",
        sentence=lambda rules: (
            f"Three alike cost {counted(rules.pair_post, 'stake')}." if rules.pair == "call" else ""
        ),
    )
    pair_payout: int = rule(
        11,
        read=number_from(1, MAX_PAYOUT),
        label="Three alike pay",
        help="Stakes won by three of a kind, where pairs push.",
        sentence=lambda rules: (
            f"Three alike pay {rules.pair_payout} to 1." if rules.pair == "push" else ""
        ),
    )
    adjacent: Literal["play", "push"] = rule(
        "play",
        choices={"play": "Played", "push": "Push"},
        label="Adjacent cards",
        help="Whether two cards with no rank between are played, or push.",
        brief=lambda rules: "adjacent cards push" if rules.adjacent == "push" else "",
        sentence=lambda rules: "Adjacent cards are a push." if rules.adjacent == "push" else "",
    )
    payouts: tuple[int, ...] = rule(
        (1,),
        read=_read_payouts,
        is_list=True,
        label="Payouts",
        metavar="5,4,2,1",
        help="Stakes won with 1, 2, ... ranks between. The last serves every wider spread.",
        brief=lambda rules: (
            f"pays {listed(map(str, rules.payouts))} to 1" if rules.payouts != (1,) else ""
        ),
        sentence=_payouts_in_words,
    )
    ante: int = rule(
        0,
        read=partial(read_dollars, least=0),
        label="Ante",
        help="Dollars staked on every deal. The only bet is then a raise of the same size.",
        brief=lambda rules: f"{dollars(rules.ante)} ante" if rules.ante else "",
        sentence=lambda rules: (
            f"Every deal stakes {dollars(rules.ante)}, and you may raise by as much again."
            if rules.ante
            else ""
        ),
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.decks is None and self.shuffle == "empty":
            raise RuleError(
                "An endless deck is never empty. Set <decks> to a number, or <shuffle> to deal.",
                "decks",
                "shuffle",
            )
        if self.ace == "call" and (self.pair == "push" or len(self.payouts) > 1):
            raise RuleError("Where pairs push or payouts vary, <ace> must be low or high.", "ace")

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


RULE_BOOK = RuleBook(
    {
        Rules(name="bank"): "Bank: 13 equally likely ranks",
        Rules(name="basic", ace="high", goal=None): "Basic: as in 1978, no goal",
        Rules(name="deck", decks=1): "Deck: 52 real cards",
        Rules(name="shoe", decks=1, shuffle="empty"): "Shoe: dealt to the end",
        Rules(
            name="in-between", decks=1, ace="call", post=2, pair="call"
        ): "In-between: calls and doubles",
        Rules(
            name="red-dog",
            decks=1,
            ace="high",
            pair="push",
            adjacent="push",
            payouts=(5, 4, 2, 1),
            ante=1,
        ): "Red Dog: the casino game",
    }
)

# A preset's name, a TOML file, or the rules themselves.
RulesSource = Rules | FilePath | None

read_rules = RULE_BOOK.resolve


def read_open_rules(given: RulesSource, flags: Mapping[str, object]) -> Rules:
    """Rules under which there is still something to play for."""
    rules = read_rules(given, flags)
    if rules.goal is not None and rules.bankroll >= rules.goal:
        raise RuleError(
            f"A bankroll of {dollars(rules.bankroll)} is already at the goal of "
            f"{dollars(rules.goal)}. Lower <bankroll>, or raise <goal> or set it to 'none'.",
            "bankroll",
            "goal",
        )
    return rules
