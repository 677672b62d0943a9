"""Backward play in plain Python.

Seats are ignored here: a position is written as a deal is, with the leader's hand first.
"""

from collections.abc import Iterator

from cardlab.beggar.decks import PENALTY, PLAIN
from cardlab.beggar.rules import Rules
from cardlab.core.errors import InputError


def check_reversible(rules: Rules) -> None:
    """Refuse the rules under which a trick cannot be taken back here."""
    rules.require_standard_play("Backward play")
    if rules.players != 2:
        raise InputError(f"Backward play is for two players, and this deal has {rules.players}.")


def positions_before(position: str) -> Iterator[str]:
    """The leader won the last pile, so it is a suffix of their hand. Shortest pile first."""
    winner, loser = position.split("/")
    for start in reversed(range(len(winner))):
        if laid := _as_one_trick(winner[start:]):
            by_winner, by_loser, winner_led = laid
            hands = [by_winner + winner[:start], by_loser + loser]
            yield "/".join(hands if winner_led else reversed(hands))


def _as_one_trick(pile: str) -> tuple[str, str, bool] | None:
    """If this is exactly one finished trick: who laid what, and whether the winner led."""
    laid, seat, owed = ["", ""], 0, 0
    for count, card in enumerate(pile, 1):
        laid[seat] += card
        if card != PLAIN or not owed:
            seat, owed = 1 - seat, PENALTY[card]
        elif owed > 1:
            owed -= 1
        else:
            return (laid[1 - seat], laid[seat], seat == 1) if count == len(pile) else None
    return None
