"""Asking a player for its bets, to build and solve its Markov chain.

For a user's function, this may raise `ChangedAnswerError`.
"""

import contextlib
import dataclasses
from collections.abc import Iterator, Sequence
from typing import NoReturn

from cardlab.acey.exact.chain import (
    Bettor,
    Standing,
    build_chain,
    final_results,
    standings,
    standings_by_deals_left,
)
from cardlab.acey.exact.offers import Offer
from cardlab.acey.players import Player
from cardlab.acey.rules import Rules
from cardlab.acey.view import Situation
from cardlab.core.answers import fixed_answers
from cardlab.runs.progress import Listener


def results_without_limit(
    rules: Rules, player: Player, goal: int, tell: Listener
) -> list[Sequence[float]]:
    with _bets_of(player, rules) as bet:
        chain = build_chain(rules, bet, goal, None, _part(tell, 0))
    return final_results(chain, _part(tell, 1))


class _NeedsDealsLeft(BaseException):
    """It is no `Exception`, so that it passes through a function's own `except`."""


class _AtAnyDeal(Situation):
    """Stands for the same cards and bankroll at every deal, until the deals left are asked for."""

    @property
    def deals_left(self) -> NoReturn:
        raise _NeedsDealsLeft

    @deals_left.setter
    def deals_left(self, value: int | None) -> None:
        """`__init__` sets every field."""


def standings_of(
    rules: Rules, player: Player, ceiling: int, marks: list[int], tell: Listener
) -> list[Standing]:
    """Most players ignore the deals left. One chain then serves every deal, which is far faster."""
    at_any_deal = player
    if function := player.function:
        at_any_deal = dataclasses.replace(
            player, function=lambda s: function(_AtAnyDeal(**vars(s)))
        )
    try:
        with _bets_of(at_any_deal, rules) as bet:
            chain = build_chain(rules, bet, ceiling, marks[-1], _part(tell, 0))
    except _NeedsDealsLeft:
        with _bets_of(player, rules) as bet:
            return standings_by_deals_left(rules, bet, ceiling, marks, tell)
    return standings(chain, marks, _part(tell, 1))


@contextlib.contextmanager
def _bets_of(player: Player, rules: Rules) -> Iterator[Bettor]:
    """A user's function is also checked for giving fixed answers."""

    def bet(bankroll: int, between: int | None, offer: Offer, deals_left: int | None) -> int:
        return player.bet(rules, bankroll, between, offer, deals_left=deals_left)

    with fixed_answers(bet) if player.function else contextlib.nullcontext(bet) as checked:
        yield checked


def _part(tell: Listener, half: int) -> Listener:
    """Building the chain is the first half of the work, and solving it the second."""
    return lambda done, total: tell(500 * half + 500 * done // total, 1000)
