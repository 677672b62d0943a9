"""Counting a batch of results, and keeping its best games on two small leaderboards."""

import numpy as np
from numpy.typing import NDArray

from cardlab.beggar.engines.deals import fetch_deal
from cardlab.beggar.engines.general import UNDECIDED, Tables, ending_of
from cardlab.beggar.rows import ASCII, Bytes, Numbers
from cardlab.runs.jit import helper, kernel
from cardlab.runs.streams import Key

# Entries by board and rank, as rows of these fields, and their deals. The spare last rank holds
# the game on offer. Board 0 ranks by cards and board 1 by tricks, which are also fields 0 and 1.
Boards = tuple[Numbers, Bytes]
CARDS_FIELD, TRICKS_FIELD, WINNER, NUMBER, FAMILY = range(5)

# Longer games are rare, and are counted outside the kernel.
DENSE_LENGTHS = 1 << 14


def new_boards(ranks: int, deck_size: int) -> Boards:
    entries = np.zeros((2, ranks + 1, FAMILY + 1), np.int64)
    return entries, np.zeros((2, ranks + 1, deck_size), np.uint8)


@kernel
def count_games(
    lengths: Numbers,
    outcomes: Numbers,
    cards: NDArray[np.int32],
    tricks: NDArray[np.int32],
    winners: NDArray[np.int8],
) -> int:
    """Add to the games by cards and by tricks, and by `winner - UNDECIDED`.

    Returns how many finished games were too long for `lengths`.
    """
    too_long = 0
    for game in range(len(winners)):
        outcomes[np.uint64(winners[game] - UNDECIDED)] += 1
        if winners[game] > 0:
            if cards[game] < DENSE_LENGTHS:
                lengths[0, np.uint64(cards[game])] += 1
                lengths[1, np.uint64(tricks[game])] += 1
            else:
                too_long += 1
    return too_long


@kernel
def offer_games(
    boards: Boards,
    tables: Tables,
    by_family: bool,
    sorted_deck: Bytes,
    key: Key,
    first: int,
    deals: Bytes,
    offsets: Numbers,
    cards: NDArray[np.int32],
    tricks: NDArray[np.int32],
    winners: NDArray[np.int8],
) -> None:
    """Game g has the number `first + offsets[g]`, or `first + g` if there are no offsets.

    With `by_family`, games that share an ending share one place on a board.
    """
    entries, rows = boards
    spare = entries.shape[1] - 1
    deal = np.empty(len(sorted_deck), np.uint8)
    least_cards, least_tricks = entries[0, spare - 1, 0], entries[1, spare - 1, 1]
    for game in range(len(winners)):
        if (cards[game] < least_cards and tricks[game] < least_tricks) or winners[game] <= 0:
            continue
        fetch_deal(deal, sorted_deck, key, first, deals, game)
        family, winner = 0, winners[game]
        if by_family:
            family, winner = ending_of(tables, deal, tricks[game])
        for board in range(2):
            entries[board, spare, CARDS_FIELD] = cards[game]
            entries[board, spare, TRICKS_FIELD] = tricks[game]
            entries[board, spare, WINNER] = winner
            entries[board, spare, NUMBER] = first + (offsets[game] if len(offsets) else game)
            entries[board, spare, FAMILY] = family
            for place in range(len(deal)):
                rows[board, spare, place] = deal[place]
            _admit(entries, rows, board, by_family)
        least_cards, least_tricks = entries[0, spare - 1, 0], entries[1, spare - 1, 1]


@helper
def _admit(entries: Numbers, rows: Bytes, board: int, by_family: bool) -> None:
    """Move the game on offer up the board, in place of its twin if it has one and beats it."""
    rank = spare = entries.shape[1] - 1
    for held in range(spare):
        order = _order(entries, rows, board, spare, held)
        if order == 0 or (
            by_family and entries[board, held, FAMILY] == entries[board, spare, FAMILY]
        ):
            earlier = entries[board, spare, NUMBER] < entries[board, held, NUMBER]
            if order > 0 or (order == 0 and not earlier):
                return
            _trade(entries, rows, board, held, spare)
            rank = held
            break
    while rank and _order(entries, rows, board, rank, rank - 1) < 0:
        _trade(entries, rows, board, rank, rank - 1)
        rank -= 1


@helper
def _order(entries: Numbers, rows: Bytes, board: int, one: int, other: int) -> int:
    """Negative if `one` ranks first: by the board's count, the other count, then the text."""
    for field in (board, 1 - board):
        if entries[board, one, field] != entries[board, other, field]:
            return int(entries[board, other, field] - entries[board, one, field])
    for place in range(rows.shape[2]):
        mine, theirs = ASCII[rows[board, one, place]], ASCII[rows[board, other, place]]
        if mine != theirs:
            return -1 if mine < theirs else 1
    return 0


@helper
def _trade(entries: Numbers, rows: Bytes, board: int, one: int, other: int) -> None:
    for field in range(entries.shape[2]):
        held = entries[board, one, field]
        entries[board, one, field], entries[board, other, field] = (
            entries[board, other, field],
            held,
        )
    for place in range(rows.shape[2]):
        card = rows[board, one, place]
        rows[board, one, place], rows[board, other, place] = rows[board, other, place], card
