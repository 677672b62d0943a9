"""Rules and players as look-up tables for the kernel, computed from the plain ones.

A card is its place in `rules.pack`. A set of guesses is a mask of their places in `GUESSES`.
A situation is what the next question depends on: nothing, one rank, two ranks, or the suits.
"""

import functools
import itertools
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from cardlab.bus.engines.job import Job
from cardlab.bus.exact.best_play import best_play
from cardlab.bus.players import counts_cards
from cardlab.bus.rules import MAX_RANKS, MAX_RIDE_CARDS, STAGES, SUIT, Rules
from cardlab.bus.view import View
from cardlab.core.cards import SUITS, Card

# Where the situations with one, two and three cards on the table begin.
_AFTER_ONE = 1
_AFTER_TWO = _AFTER_ONE + MAX_RANKS
_AFTER_THREE = _AFTER_TWO + MAX_RANKS**2
_MASKS = 1 << len(SUITS)
REDRAW = _MASKS
# Twelve lots divide evenly between one, two, three or four guesses.
LOTS = 12
# The column of a game's endings that follows its misses at each stage.
BANKED = len(STAGES)

# By question: the mean drinks from a miss to the end of the ride.
MissCosts = tuple[float, ...]

CARDS = MAX_RANKS * len(SUITS)
_SITUATION = np.dtype(
    [
        # By guess: the cards that make it right, a bit for each.
        ("winners", np.uint64, len(SUITS)),
        # The cards that are not redrawn.
        ("drawable", np.uint64),
        # By card: the guesses that it makes right, or REDRAW.
        ("right", np.uint8, CARDS),
        # By card: the situation after a right guess, less the set of suits for the last question.
        ("follows", np.uint8, CARDS),
        # The guesses that the player chooses between; none means cash out.
        ("guesses", np.uint8),
    ],
    align=True,
)


class Tables(NamedTuple):
    deck: NDArray[np.uint8]
    situations: NDArray[Any]
    redraws: bool
    # Sets of stages: what happens when a card leads to one of them. A miss leads to stage 0.
    ends_at: int
    shuffles_at: int
    most_cards: int
    # A counting player keeps only the likeliest of a situation's guesses, or the best.
    counts_cards: bool
    memory: int
    # By lot: the guess that it picks from each set of guesses, in four bits for each set.
    picks: NDArray[np.uint64]
    # A tuple, whose length is fixed when the kernel is compiled, so that loops over it vanish.
    all_unseen: tuple[np.uint64, ...]


@functools.lru_cache(maxsize=16)
def tabulate(job: Job) -> Tables:
    rules, player = job.rules, job.player
    is_counting, cards = counts_cards(player, rules), len(rules.pack)
    bits = np.uint64(1) << np.arange(cards, dtype=np.uint64)
    situations = np.zeros(_AFTER_THREE + _MASKS, _SITUATION)
    for number, view in _situations(rules):
        verdicts = (rules.right_guesses(view.table, card) for card in rules.pack)
        right = np.array([REDRAW if it is None else _mask(view, it) for it in verdicts], np.uint8)
        situations["right"][number, :cards] = right
        situations["winners"][number] = [(right >> guess & 1) @ bits for guess in range(len(SUITS))]
        situations["drawable"][number] = (right != REDRAW) @ bits
        situations["guesses"][number] = _mask(view, view.guesses if is_counting else player(view))
    follows, heights = situations["follows"], np.arange(CARDS) // len(SUITS)
    follows[0] = _AFTER_ONE + heights
    follows[_AFTER_ONE:_AFTER_TWO] = _AFTER_TWO + MAX_RANKS * np.c_[:MAX_RANKS] + heights
    follows[_AFTER_TWO:_AFTER_THREE] = _AFTER_THREE
    digits = [rules.decks >> digit & 1 for digit in range(rules.decks.bit_length())]
    return Tables(
        deck=np.tile(np.arange(cards, dtype=np.uint8), rules.decks),
        situations=situations,
        redraws=bool((situations["right"] == REDRAW).any()),
        ends_at=0b10001 if rules.payouts else 0b10000,
        shuffles_at={"attempt": 0b0001, "empty": 0b0000, "card": 0b1111}[str(rules.shuffle)],
        most_cards=MAX_RIDE_CARDS,
        counts_cards=is_counting,
        memory=rules.size if rules.memory is None else rules.memory,
        picks=_picks(),
        all_unseen=tuple(np.array(digits, np.uint64) * bits.sum()),
    )


def miss_costs(job: Job) -> MissCosts | None:
    """None unless the player needs them. The kernel is then compiled without best play."""
    return tuple(map(float, best_play(job.rules).miss_costs)) if job.solves_each_attempt else None


def _situations(rules: Rules) -> Iterator[tuple[int, View]]:
    """Each situation, with a table that is an example of it."""
    start = View.of(rules)
    yield 0, start
    for first, rank in enumerate(rules.ladder):
        one = start.after(Card(rank, SUITS[0]))
        yield _AFTER_ONE + first, one
        for second, other in enumerate(rules.ladder):
            yield _AFTER_TWO + first * MAX_RANKS + second, one.after(Card(other, SUITS[1]))
    for suits in itertools.combinations_with_replacement(SUITS, SUIT):
        table = [Card(rank, suit) for rank, suit in zip(itertools.cycle(rules.ladder), suits)]
        view = View.of(rules, table, table)
        yield _AFTER_THREE + _mask(view, suits), view


def _mask(view: View, moves: Iterable[str]) -> int:
    return sum(1 << place for place, guess in enumerate(view.guesses) if guess in moves)


def _picks() -> NDArray[np.uint64]:
    picks = np.zeros(LOTS, np.uint64)
    for mask in range(1, _MASKS):
        guesses = [1 << place for place in range(len(SUITS)) if mask >> place & 1]
        picks |= np.repeat(np.array(guesses, np.uint64), LOTS // len(guesses)) << (4 * mask)
    return picks
