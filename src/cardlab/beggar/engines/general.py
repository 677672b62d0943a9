"""The general kernel: any deck and any number of players, card by card, with exact loops.

It is rules.py and loops.py again, on ring buffers.
"""

import numpy as np
from numpy.typing import NDArray

from cardlab.beggar.decks import MAX_DECK_CARDS
from cardlab.beggar.engines.deals import fetch_deal
from cardlab.beggar.rows import Bytes
from cardlab.beggar.rules import MAX_PLAYERS
from cardlab.runs.jit import helper, kernel
from cardlab.runs.streams import Key, mix

# In place of a winner's seat, which counts from 1.
UNPLAYED, LOOP, UNDECIDED = 0, -1, -2

_RING = 1 << MAX_DECK_CARDS.bit_length()
# Not Python integers, for each of which Numba would compile every helper anew.
_NOW, _SAVED, _PILE = np.arange(3, dtype=np.uint8)
_LEADER, _PLAYERS_IN = 2 * MAX_PLAYERS, 2 * MAX_PLAYERS + 1

_ALL_SEATS = (1 << MAX_PLAYERS) - 1
_LOWEST_SEAT = np.array([(seats & -seats).bit_length() - 1 for seats in range(_ALL_SEATS + 1)])

# Two positions and a pile: their rings of cards by seat, then each position's marks, which are
# every seat's head, every seat's tail, the leader and the number of players still in.
Tables = tuple[Bytes, NDArray[np.int64]]


def new_tables() -> Tables:
    return np.zeros((3, MAX_PLAYERS, _RING), np.uint8), np.zeros((2, _PLAYERS_IN + 1), np.int64)


@helper
def _size(marks: NDArray[np.int64], which: np.uint8, seat: int) -> int:
    size: int = marks[which, MAX_PLAYERS + seat] - marks[which, seat]
    return size


@helper
def _set_up(tables: Tables, which: np.uint8, deal: Bytes, players: int) -> None:
    rings, marks = tables
    place = 0
    for seat in range(players):
        size = len(deal) // players + (seat < len(deal) % players)
        for card in range(size):
            rings[which, seat, card] = deal[place + card]
        marks[which, seat], marks[which, MAX_PLAYERS + seat] = 0, size
        place += size
    marks[which, _LEADER], marks[which, _PLAYERS_IN] = 0, players


@helper
def _next_in(seat: int, seats_in: int) -> int:
    later = seats_in >> (seat + 1) << (seat + 1)
    return int(_LOWEST_SEAT[(later if later else seats_in) & _ALL_SEATS])


@kernel
def _play_trick(rings: Bytes, marks: NDArray[np.int64], which: np.uint8, players: int) -> int:
    """Returns the cards laid. Seats are masked to show Numba that no index is negative."""
    seats_in = 0
    for seat in range(players):
        seats_in |= (_size(marks, which, seat) > 0) << seat
    seat = challenger = marks[which, _LEADER] & 7
    laid = owed = 0
    while True:
        head = marks[which, seat]
        if head == marks[which, MAX_PLAYERS + seat]:
            seats_in ^= 1 << seat
            seat = _next_in(seat, seats_in) & 7
            if seats_in == 1 << seat:
                break
            continue
        card = rings[which, seat, head & (_RING - 1)]
        marks[which, seat] = head + 1
        rings[_PILE, 0, laid & (_RING - 1)] = card
        laid += 1
        if card:
            challenger, owed = seat, card
        elif owed:
            owed -= 1
            if owed:
                continue
            seat = challenger
            break
        seat = _next_in(seat, seats_in) & 7
    tail = marks[which, MAX_PLAYERS + seat]
    for card in range(laid):
        rings[which, seat, (tail + card) & (_RING - 1)] = rings[_PILE, 0, card]
    marks[which, MAX_PLAYERS + seat], marks[which, _LEADER] = tail + laid, seat
    players_in = 0
    for seat in range(players):
        players_in += _size(marks, which, seat) > 0
    marks[which, _PLAYERS_IN] = players_in
    return laid


@helper
def _alike(tables: Tables, players: int) -> bool:
    rings, marks = tables
    for seat in range(players):
        if _size(marks, _NOW, seat) != _size(marks, _SAVED, seat):
            return False
    for seat in range(players):
        for card in range(_size(marks, _NOW, seat)):
            now = rings[_NOW, seat, (marks[_NOW, seat] + card) & (_RING - 1)]
            if now != rings[_SAVED, seat, (marks[_SAVED, seat] + card) & (_RING - 1)]:
                return False
    return bool(marks[_NOW, _LEADER] == marks[_SAVED, _LEADER])


@helper
def _save(tables: Tables, players: int) -> None:
    rings, marks = tables
    for mark in range(marks.shape[1]):
        marks[_SAVED, mark] = marks[_NOW, mark]
    for seat in range(players):
        for card in range(marks[_NOW, seat], marks[_NOW, MAX_PLAYERS + seat]):
            rings[_SAVED, seat, card & (_RING - 1)] = rings[_NOW, seat, card & (_RING - 1)]


@helper
def _play_deal(tables: Tables, deal: Bytes, players: int, max_cards: int) -> tuple[int, int, int]:
    """Cards, tricks and winner. The counts mean something only for a finished game."""
    marks = tables[1]
    _set_up(tables, _NOW, deal, players)
    _set_up(tables, _SAVED, deal, players)
    cards = tricks = saved_tricks = 0
    while cards <= max_cards:
        cards += _play_trick(*tables, _NOW, players)
        tricks += 1
        if cards <= max_cards:
            if marks[_NOW, _PLAYERS_IN] == 1:
                return cards, tricks, marks[_NOW, _LEADER] + 1
            if _alike(tables, players):
                return 0, 0, LOOP
            if tricks >= 2 * saved_tricks:
                _save(tables, players)
                saved_tricks = tricks
    return 0, 0, LOOP if _has_repeated(tables, deal, players, max_cards) else UNDECIDED


@helper
def _has_repeated(tables: Tables, deal: Bytes, players: int, max_cards: int) -> bool:
    """Whether a game that has run past `max_cards` had repeated by then, unnoticed."""
    _save(tables, players)
    cards = period = 0
    while not (period and _alike(tables, players)):
        if cards > max_cards or tables[1][_NOW, _PLAYERS_IN] == 1:
            return False
        cards += _play_trick(*tables, _NOW, players)
        period += 1
    _set_up(tables, _NOW, deal, players)
    _set_up(tables, _SAVED, deal, players)
    for _ in range(period):
        _play_trick(*tables, _NOW, players)
    while not _alike(tables, players):
        _play_trick(*tables, _NOW, players)
        cards += _play_trick(*tables, _SAVED, players)
    return cards <= max_cards


@kernel
def play_the_rest(
    tables: Tables,
    sorted_deck: Bytes,
    key: Key,
    first: int,
    deals: Bytes,
    players: int,
    max_cards: int,
    cards: NDArray[np.int32],
    tricks: NDArray[np.int32],
    winners: NDArray[np.int8],
) -> None:
    """Play each game whose winner is still `UNPLAYED`; the deals are as for `fetch_deal`."""
    deal = np.empty(len(sorted_deck), np.uint8)
    for game in range(len(winners)):
        if winners[game] == UNPLAYED:
            fetch_deal(deal, sorted_deck, key, first, deals, game)
            cards[game], tricks[game], winners[game] = _play_deal(tables, deal, players, max_cards)


@kernel
def ending_of(tables: Tables, deal: Bytes, tricks: int) -> tuple[int, int]:
    """For a two-player game of `tricks` tricks: a name for its ending, and its winner.

    The name is a hash of the position before the last trick, leader first. Ledgers store it.
    """
    rings, marks = tables
    _set_up(tables, _NOW, deal, 2)
    for _ in range(tricks - 1):
        _play_trick(*tables, _NOW, 2)
    digest = np.uint64(0)
    for seat in (marks[_NOW, _LEADER], 1 - marks[_NOW, _LEADER]):
        for card in range(marks[_NOW, seat], marks[_NOW, MAX_PLAYERS + seat]):
            digest = mix(digest + np.uint64(rings[_NOW, seat, card & (_RING - 1)] + 1))
        digest = mix(digest + np.uint64(0xFF))
    _play_trick(*tables, _NOW, 2)
    return int(np.int64(digest >> np.uint64(1))), marks[_NOW, _LEADER] + 1
