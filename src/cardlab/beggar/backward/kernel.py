"""Backward play, compiled. `unplay.py` is the definition that this is tested against.

A position has one successor, so the walk through its ancestors needs no stack: playing a trick
forwards returns to the parent, and the size of that pile says which child comes next.
"""

import numpy as np
from numpy.typing import NDArray

from cardlab.beggar.rules import CARDS
from cardlab.runs.jit import helper, kernel

Cards = NDArray[np.uint8]
Numbers = NDArray[np.int64]

# Each hand is a ring that holds the largest deck; `ends[seat]` is its top and its bottom.
_RING = 1024
_WRAP = _RING - 1
_TOP, _BOTTOM = 0, 1

# What `walk` notes about a deal. It meets the walked game after JOINS of that game's tricks, is
# CARDS_BACK and TRICKS_BACK from there, and is GAINED cards longer. SEAT is its leader's seat.
JOINS, CARDS_BACK, TRICKS_BACK, GAINED, SEAT = range(5)
NOTES = 5

LETTERS = np.frombuffer(CARDS.encode(), np.uint8)
_PENALTIES = bytes.maketrans(CARDS.encode(), bytes(range(len(CARDS))))


def penalties(text: str) -> Cards:
    return np.frombuffer(bytearray(text.encode().translate(_PENALTIES, b"/")), np.uint8)


def letters(cards: Cards) -> str:
    return LETTERS[cards].tobytes().decode()


def longest_relatives(
    deals: Cards, within_tricks: int, max_positions: int
) -> tuple[Cards, Numbers, Numbers]:
    """For each row, the longest deal that joins its game within so many tricks, and the gains.

    A row is the penalties of the leading hand, which has the odd card, then of the other. The
    gains are in cards and in tricks; ties go to more tricks, then to the deal's text. At most
    `max_positions` are visited for each row. The gains of an endless game mean nothing.
    """
    deals = np.require(deals, np.uint8, ["C", "W"])
    best = np.empty_like(deals)
    notes = np.empty((len(deals), NOTES), np.int64)
    _keep_longest(deals, within_tricks, max_positions, best, notes)
    return best, notes[:, GAINED], notes[:, TRICKS_BACK] - notes[:, JOINS]


@kernel
def _keep_longest(
    deals: Cards, within_tricks: int, max_positions: int, best: Cards, notes: Numbers
) -> None:
    half, no_pile = (deals.shape[1] + 1) // 2, np.int64(0)
    for row in range(len(deals)):
        into = slice(row, row + 1)
        walk(deals[row], half, within_tricks, no_pile, max_positions, best[into], notes[into])


@kernel
def walk(
    start: Cards,
    leader_cards: int,
    tricks: int,
    arrived_by: int | np.int64,
    max_positions: int,
    deals: Cards,
    notes: Numbers,
) -> tuple[int, int, bool]:
    """Find the evenly split deals that join a game within its first `tricks` tricks.

    Returns how many it met, the positions visited, and whether that was all of them. It stops
    when `deals` is full, except that a single row keeps the longest. To go round a cycle once,
    `arrived_by` is the size of the pile that leads back to `start`; otherwise it is 0.
    """
    hands = np.empty((2, _RING), np.uint8)
    ends = np.zeros((2, 2), np.int64)
    for place in range(len(start)):
        seat = int(place >= leader_cards)
        hands[seat, ends[seat, _BOTTOM]] = start[place]
        ends[seat, _BOTTOM] += 1
    half = (len(start) + 1) // 2
    leader = joins = cards_back = tricks_back = cards_on = found = 0

    for visited in range(max_positions):
        if ends[leader, _BOTTOM] - ends[leader, _TOP] == half:
            gained, row = cards_back - cards_on, min(found, len(deals) - 1)
            if row and row < found:
                return found, visited, False
            if row == found or _beats(
                hands, ends, leader, gained, tricks_back - joins, deals, notes
            ):
                for place in range(len(start)):
                    deals[row, place] = _card_at(hands, ends, leader, place)
                notes[row, JOINS], notes[row, GAINED], notes[row, SEAT] = joins, gained, leader
                notes[row, CARDS_BACK], notes[row, TRICKS_BACK] = cards_back, tricks_back
            found += 1

        pile = _shortest_pile(hands, ends, leader)
        while True:
            if pile and not tricks_back and pile == arrived_by:
                pile = _longer_pile(hands, ends, leader, pile)
            if pile:
                leader = _take_back(hands, ends, leader, pile)
                cards_back, tricks_back = cards_back + pile, tricks_back + 1
                break
            if not tricks_back and joins == tricks:
                return found, visited + 1, True
            leader, pile = _play(hands, ends, leader)
            if not pile:
                return found, visited + 1, True
            if not tricks_back:
                joins, cards_on, arrived_by = joins + 1, cards_on + pile, pile
                break
            cards_back, tricks_back = cards_back - pile, tricks_back - 1
            pile = _longer_pile(hands, ends, leader, pile)
    return found, max_positions, False


@helper
def _card_at(hands: Cards, ends: Numbers, leader: int, place: int) -> int:
    """Counting through the leader's hand and on into the other."""
    seat, held = leader, ends[leader, _BOTTOM] - ends[leader, _TOP]
    if place >= held:
        seat, place = 1 - leader, place - held
    return int(hands[seat, (ends[seat, _TOP] + place) & _WRAP])


@helper
def _beats(
    hands: Cards, ends: Numbers, leader: int, cards: int, tricks: int, best: Cards, notes: Numbers
) -> bool:
    best_tricks = notes[0, TRICKS_BACK] - notes[0, JOINS]
    if cards != notes[0, GAINED]:
        return bool(cards > notes[0, GAINED])
    if tricks != best_tricks:
        return bool(tricks > best_tricks)
    for place in range(best.shape[1]):
        card = _card_at(hands, ends, leader, place)
        if card != best[0, place]:
            return bool(LETTERS[card] < LETTERS[best[0, place]])
    return False


@helper
def _shortest_pile(hands: Cards, ends: Numbers, winner: int) -> int:
    """A court card and its payment in full, or 0 if the hand does not end that way."""
    for paid in range(ends[winner, _BOTTOM] - ends[winner, _TOP]):
        card = hands[winner, (ends[winner, _BOTTOM] - 1 - paid) & _WRAP]
        if card:
            return paid + 1 if card == paid else 0
    return 0


@helper
def _longer_pile(hands: Cards, ends: Numbers, winner: int, pile: int) -> int:
    """One card more, or 0 if that card would have won a trick of its own."""
    place = ends[winner, _BOTTOM] - pile - 1
    if place < ends[winner, _TOP]:
        return 0
    penalty = hands[winner, place & _WRAP]
    for paid in range(penalty):
        if hands[winner, (place + 1 + paid) & _WRAP]:
            return pile + 1
    return 0 if penalty else pile + 1


@helper
def _take_back(hands: Cards, ends: Numbers, winner: int, pile: int) -> int:
    """Return a pile to those who laid it. The answer is who led."""
    bottom = ends[winner, _BOTTOM]
    first_court = bottom - pile
    while not hands[winner, first_court & _WRAP]:
        first_court += 1
    seat = 1 - winner
    for place in range(bottom - 1, bottom - pile - 1, -1):
        card = hands[winner, place & _WRAP]
        seat ^= int((card != 0) | (place < first_court))
        ends[seat, _TOP] -= 1
        hands[seat, ends[seat, _TOP] & _WRAP] = card
    ends[winner, _BOTTOM] -= pile
    return seat


@helper
def _play(hands: Cards, ends: Numbers, seat: int) -> tuple[int, int]:
    """The winner of a trick and the size of its pile, which is 0 if the game is over."""
    pile = owed = 0
    while ends[seat, _TOP] < ends[seat, _BOTTOM]:
        card = hands[seat, ends[seat, _TOP] & _WRAP]
        ends[seat, _TOP] += 1
        # The pile grows behind both hands, and the winner's bottom then moves past it.
        hands[0, (ends[0, _BOTTOM] + pile) & _WRAP] = card
        hands[1, (ends[1, _BOTTOM] + pile) & _WRAP] = card
        pile += 1
        if card or not owed:
            seat, owed = 1 - seat, int(card)
        elif owed > 1:
            owed -= 1
        else:
            ends[1 - seat, _BOTTOM] += pile
            return 1 - seat, pile if ends[seat, _TOP] < ends[seat, _BOTTOM] else 0
    return seat, 0
