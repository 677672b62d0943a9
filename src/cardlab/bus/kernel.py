"""The compiled ride. It knows no house rule and no player: `tables.py` hands it both.

It makes the same draws in the same order as `Ride.play_out`, so tests compare them game by game.
"""

import numpy as np
from numpy.typing import NDArray

from cardlab.bus.tables import (
    AFTER_ONE,
    AFTER_THREE,
    AFTER_TWO,
    BANKED,
    LOTS,
    RANK_SLOTS,
    REDRAW,
    Tables,
)
from cardlab.runs.jit import helper, kernel
from cardlab.runs.streams import Key, draw_below, start_stream

Counts = NDArray[np.int32]


@helper
def _likelier(lead: int) -> int:
    """The mask of the better of two guesses, or of both."""
    return (lead >= 0) + 2 * (lead <= 0)


@helper
def _fullest(by_suit: Counts) -> int:
    most = max(by_suit[0], by_suit[1], by_suit[2], by_suit[3])
    mask = 0
    for suit in range(4):
        mask |= (by_suit[suit] == most) << suit
    return mask


@helper
def _refill(by_rank: Counts, by_suit: Counts, size: int, ranks: int) -> None:
    for height in range(RANK_SLOTS):
        by_rank[height] = size // ranks
    for suit in range(4):
        by_suit[suit] = size // 4


@kernel
def play_rides(key: Key, first_game: int, tables: Tables, endings: NDArray[np.int64]) -> None:
    """Fill a column of `endings` for each game: the misses at each stage, and the answers banked.

    It stops at a ride that reaches `tables.most_cards`, and leaves the later columns untouched.
    """
    right, habits, leads, picks = tables.right, tables.habits, tables.leads, tables.picks
    deck, counts_cards = tables.deck, tables.counts_cards
    size, ranks = len(deck), right.shape[1] // 4
    pile = np.empty_like(deck)
    by_rank, by_suit = np.empty(RANK_SLOTS, np.int32), np.empty(4, np.int32)

    for game in range(endings.shape[1]):
        state = start_stream(key, first_game + game)
        for place in range(size):
            pile[place] = deck[place]
        left = stage = situation = suits = 0
        for _ in range(tables.most_cards):
            # Shuffle when no card that counts is left: none at all, or only ties to redraw.
            place = 0
            while place < left and right[situation, pile[place]] == REDRAW:
                place += 1
            if place == left:
                left = size
                if counts_cards:
                    _refill(by_rank, by_suit, size, ranks)

            if not counts_cards:
                guesses = habits[situation]
                if guesses == 0:  # cash out
                    break
            elif stage == 0:
                guesses = _likelier(by_suit[1] + by_suit[2] - by_suit[0] - by_suit[3])
            elif stage == 3:
                guesses = _fullest(by_suit)
            else:
                lead = 0
                for height in range(RANK_SLOTS):
                    lead += leads[situation, height] * by_rank[height]
                guesses = _likelier(lead)
            state, lot = draw_below(state, LOTS)
            guess = picks[guesses, lot]

            verdict = REDRAW
            while verdict == REDRAW:
                state, place = draw_below(state, left)
                card = pile[place]
                verdict = right[situation, card]
            left -= 1
            pile[place], pile[left] = pile[left], card
            height, suit = card >> 2, card & 3
            by_rank[height] -= 1
            by_suit[suit] -= 1
            if tables.shuffles_each_card:
                left = 0

            if verdict & guess:
                stage += 1
                suits |= 1 << suit
                if stage == 1:
                    situation = AFTER_ONE + height
                elif stage == 2:
                    situation = AFTER_TWO + (situation - AFTER_ONE) * RANK_SLOTS + height
                elif stage == 3:
                    situation = AFTER_THREE + suits
                else:
                    break
            else:
                endings[stage, game] += 1
                stage = situation = suits = 0
                if tables.one_attempt:
                    break
                if tables.shuffles_each_attempt:
                    left = 0
        else:
            return
        endings[BANKED, game] = stage
