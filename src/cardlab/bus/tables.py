"""Rules and players as look-up tables for the kernel, computed from the plain ones.

A card is its place in `rules.pack`. A set of guesses is a mask of their places in `GUESSES`.
A situation is what the next question depends on: nothing, one rank, two ranks, or the suits.
"""

import itertools
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cardlab.bus.players import Player, smart
from cardlab.bus.rules import MAX_RIDE_CARDS, RANK_STAGES, STAGES, SUIT, Rules
from cardlab.bus.settings import MAX_RANKS
from cardlab.bus.view import View
from cardlab.cards import SUITS, Card

RANK_SLOTS = MAX_RANKS
# Where the situations with one, two and three cards on the table begin.
AFTER_ONE = 1
AFTER_TWO = AFTER_ONE + RANK_SLOTS
AFTER_THREE = AFTER_TWO + RANK_SLOTS**2
MASKS = 1 << len(SUITS)
REDRAW = MASKS
# Twelve lots divide evenly between one, two, three or four guesses.
LOTS = 12
# The row of a game's endings that follows its misses at each stage.
BANKED = len(STAGES)


class Tables(NamedTuple):
    deck: NDArray[np.uint8]
    # By situation and card: the right guesses, or REDRAW.
    right: NDArray[np.uint8]
    # By situation: the guesses of a player who counts no cards; none means cash out.
    habits: NDArray[np.uint8]
    # By situation and rank: what one such card adds to the first guess's lead over the second.
    leads: NDArray[np.int32]
    # By set of guesses and lot: the one that is made.
    picks: NDArray[np.uint8]
    counts_cards: bool
    shuffles_each_card: bool
    shuffles_each_attempt: bool
    one_attempt: bool
    most_cards: int


def tabulate(rules: Rules, player: Player) -> Tables:
    situations = AFTER_THREE + MASKS
    right = np.zeros((situations, len(rules.pack)), np.uint8)
    habits = np.zeros(situations, np.uint8)
    leads = np.zeros((situations, RANK_SLOTS), np.int32)
    for situation, view in _situations(rules):
        verdicts = (rules.right_guesses(view.table, card) for card in rules.pack)
        right[situation] = [REDRAW if each is None else _mask(view, each) for each in verdicts]
        habits[situation] = _mask(view, player(view))
        if view.stage in RANK_STAGES:
            by_rank = right[situation, :: len(SUITS)].astype(np.int32)
            leads[situation, : rules.ranks] = (by_rank & 1) - (by_rank >> 1 & 1)
    return Tables(
        deck=np.tile(np.arange(len(rules.pack), dtype=np.uint8), rules.decks),
        right=right,
        habits=habits,
        leads=leads,
        picks=_picks(),
        counts_cards=player is smart and rules.running,
        shuffles_each_card=rules.shuffle == "card",
        shuffles_each_attempt=rules.shuffle == "attempt",
        one_attempt=bool(rules.payouts),
        most_cards=MAX_RIDE_CARDS,
    )


def _situations(rules: Rules) -> Iterator[tuple[int, View]]:
    """Each situation, with a table that is an example of it."""
    start = View.of(rules)
    yield 0, start
    for first, rank in enumerate(rules.ladder):
        one = start.after(Card(rank, SUITS[0]))
        yield AFTER_ONE + first, one
        for second, other in enumerate(rules.ladder):
            yield AFTER_TWO + first * RANK_SLOTS + second, one.after(Card(other, SUITS[1]))
    for suits in itertools.combinations_with_replacement(SUITS, SUIT):
        table = [Card(rank, suit) for rank, suit in zip(itertools.cycle(rules.ladder), suits)]
        view = View.of(rules, table, table)
        yield AFTER_THREE + _mask(view, suits), view


def _mask(view: View, moves: Iterable[str]) -> int:
    return sum(1 << place for place, guess in enumerate(view.guesses) if guess in moves)


def _picks() -> NDArray[np.uint8]:
    picks = np.zeros((MASKS, LOTS), np.uint8)
    for mask in range(1, MASKS):
        bits = [1 << place for place in range(len(SUITS)) if mask >> place & 1]
        picks[mask] = np.repeat(bits, LOTS // len(bits))
    return picks
