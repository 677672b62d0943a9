"""Best play for payouts, by working back from the last question."""

import functools
from collections.abc import Hashable
from fractions import Fraction

from cardlab.bus.rules import CASH_OUT, INSIDE_OR_OUTSIDE, SUIT, Rules
from cardlab.bus.view import View, best_of
from cardlab.core.cards import Card


def branches(view: View) -> list[tuple[Card, tuple[str, ...], Fraction]]:
    """The next card, the guesses that it makes right, and its chance.

    One card stands for all those that lead to the same odds. After the third question only
    suits matter. Before it, they do not matter while some suit is sure to stay complete,
    because that suit is then the answer to the last question.
    """
    by_suit = view.stage >= INSIDE_OR_OUTSIDE
    by_rank = not by_suit and len({card.suit for card in view.seen}) <= view.stage
    groups: dict[Hashable, tuple[Card, tuple[str, ...], int]] = {}
    drawable = 0
    for card, copies in view.unseen():
        right = view.rules.right_guesses(view.table, card)
        if right is not None:
            drawable += copies
        if right:
            kind = (right, by_suit or card.rank, by_rank or card.suit)
            groups[kind] = (card, right, copies + (groups[kind][2] if kind in groups else 0))
    return [(card, right, Fraction(copies, drawable)) for card, right, copies in groups.values()]


class BestPlay:
    """Values the moves of one attempt; use a new one when the earlier cards differ."""

    def __init__(self) -> None:
        self._values: dict[Hashable, Fraction] = {}

    def __call__(self, view: View) -> tuple[str, ...]:
        return best_moves(self.payouts(view))

    def payouts(self, view: View) -> dict[str, Fraction]:
        """The mean return of each move on a stake of 1, with best play afterwards."""
        rules = view.rules
        if view.stage == SUIT:
            prize = rules.payout_after(SUIT + 1)
            payouts = {guess: chance * prize for guess, chance in view.chances().items()}
        else:
            payouts = dict.fromkeys(view.guesses, Fraction(0))
            for card, right, chance in branches(view):
                worth = chance * self.value(view.after(card))
                for guess in right:
                    payouts[guess] += worth
        if view.table:
            payouts[CASH_OUT] = rules.payout_after(view.stage)
        return payouts

    def value(self, view: View) -> Fraction:
        key = _what_matters(view)
        if key not in self._values:
            self._values[key] = max(self.payouts(view).values())
        return self._values[key]


@functools.lru_cache(maxsize=16)
def from_a_full_deck(rules: Rules) -> BestPlay:
    """Every casino game starts from a full deck, so games can share what it has worked out."""
    return BestPlay()


def _what_matters(view: View) -> Hashable:
    # The length of `seen` tells which of the table's cards a shuffle has put back.
    gone = len(view.seen)
    if view.stage == SUIT:
        return gone, *(card.suit for card in view.table)
    return gone, view.stage, frozenset(view.table) if gone >= view.stage else view.table


def best_moves(values: dict[str, Fraction]) -> tuple[str, ...]:
    """A sure payout is preferred to a gamble with the same mean."""
    best = best_of(values)
    return (CASH_OUT,) if CASH_OUT in best else best
