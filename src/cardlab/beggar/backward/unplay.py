"""Backward play in plain Python.

Seats are ignored here: a position is written as a deal is, with the leader's hand first.
"""

import itertools
from collections.abc import Iterator

from cardlab.beggar.backward import MAX_CARDS_BACK
from cardlab.beggar.backward.meeting import leader_first
from cardlab.beggar.decks import PENALTY, PLAIN
from cardlab.beggar.loops import Length
from cardlab.beggar.rules import Position, Rules, play_trick
from cardlab.core.errors import InputError


def check_reversible(rules: Rules) -> None:
    """Refuse the rules under which a trick cannot be taken back here."""
    rules.require_standard_play("Backward play")
    if rules.players != 2:
        raise InputError(f"Backward play is for two players, and this deal has {rules.players}.")


def positions_before(position: str) -> Iterator[str]:
    return (before for before, _ in _tricks_before(position))


def longest_relative(deal: str, within_tricks: int, max_positions: int) -> tuple[str, Length]:
    """The longest evenly split deal that joins a finished game, and how much longer it is.

    Ties go to more tricks, then to the deal's text. Only the first `max_positions` are visited.
    """
    walk = itertools.islice(_joining_positions(deal, within_tricks), max_positions)
    relatives = (each for each in walk if each[0].index("/") == deal.index("/"))
    return min(relatives, key=lambda each: (-each[1].cards, -each[1].tricks, each[0]))


def _joining_positions(deal: str, within_tricks: int) -> Iterator[tuple[str, Length]]:
    """Depth first, from each of the game's positions in turn, with how much longer each is."""
    position, cards_on, last_pile = Position.of(deal), 0, 0
    for tricks_on in range(within_tricks + 1):
        # Each is a position, and the cards and the tricks from there to the game's position.
        waiting = [(leader_first(position), 0, 0)]
        while waiting:
            text, cards, tricks = waiting.pop()
            if cards > MAX_CARDS_BACK:
                return
            yield text, Length(cards - cards_on, tricks - tricks_on)
            # One trick back along the game itself, the walk has been already.
            if (cards, tricks) != (last_pile, 1):
                earlier = [(each, cards + pile, tricks + 1) for each, pile in _tricks_before(text)]
                waiting += reversed(earlier)
        trick = play_trick(position)
        position, last_pile = trick.after, len(trick.pile)
        cards_on += last_pile
        if position.is_over:
            return


def _tricks_before(position: str) -> Iterator[tuple[str, int]]:
    """Each earlier position, with the size of its trick's pile, shortest first.

    The leader won that pile, so it is a suffix of their hand.
    """
    winner, loser = position.split("/")
    for start in reversed(range(len(winner))):
        if laid := _as_one_trick(winner[start:]):
            by_winner, by_loser, winner_led = laid
            hands = [by_winner + winner[:start], by_loser + loser]
            yield "/".join(hands if winner_led else reversed(hands)), len(winner) - start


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
