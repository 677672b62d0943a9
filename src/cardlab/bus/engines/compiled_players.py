"""The guesses of the players who count cards, compiled.

Best play makes the sums of exact/best_play.py in floating point. A value here is the mean drinks
that a guess saves over a miss. `decks` holds the unseen cards at each question, one after another.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from cardlab.bus.engines.tables import CARDS, MissCosts, Tables
from cardlab.bus.rules import COLOUR, HIGHER_OR_LOWER, INSIDE_OR_OUTSIDE, SUIT
from cardlab.runs.jit import helper

# The unseen cards, a bit a card. Word p holds binary digit p of each card's number of copies.
Unseen = NDArray[np.uint64]
# The same for a full deck.
FullDeck = tuple[np.uint64, ...]

_ONE = np.uint64(1)
_FIRST_SUIT = np.uint64(0x1111111111111111)
# Guesses whose values differ by less than this share of a miss's cost are equally good.
_TIE = 1e-13


@helper
def count_bits(word: np.uint64) -> int:
    """LLVM knows this idiom, and makes it one instruction."""
    word -= (word >> _ONE) & np.uint64(0x5555555555555555)
    pairs = np.uint64(0x3333333333333333)
    word = (word & pairs) + ((word >> np.uint64(2)) & pairs)
    word = (word + (word >> np.uint64(4))) & np.uint64(0x0F0F0F0F0F0F0F0F)
    word *= np.uint64(0x0101010101010101)
    return np.int64(word >> np.uint64(56))  # type: ignore[return-value]


@helper
def likeliest_guesses(winners: NDArray[np.uint64], unseen: Unseen, digits: int) -> int:
    """The set of guesses that the most unseen cards make right."""
    a = b = c = d = 0
    for digit in range(digits - 1, -1, -1):
        cards = unseen[digit]
        a = 2 * a + count_bits(cards & winners[0])
        b = 2 * b + count_bits(cards & winners[1])
        c = 2 * c + count_bits(cards & winners[2])
        d = 2 * d + count_bits(cards & winners[3])
    most = max(max(a, b), max(c, d))
    return (a == most) + 2 * (b == most) + 4 * (c == most) + 8 * (d == most)


@helper
def best_guesses(
    tables: Tables, costs: MissCosts, here: Any, stage: int, unseen: Unseen, decks: Unseen
) -> int:
    """The set of guesses that cost least and, of those, are likeliest. `decks` is room to work."""
    digits = len(tables.all_unseen)
    if stage == SUIT:
        return likeliest_guesses(here.winners, unseen, digits)
    for digit in range(digits):
        decks[stage * digits + digit] = unseen[digit]
    if stage == COLOUR:
        first, second = _at_question_1(tables, costs, here, decks)
    elif stage == HIGHER_OR_LOWER:
        first, second = _at_question_2(tables, costs, here, decks)
    else:
        first, second = _at_question_3(tables.all_unseen, costs, here, decks)
    if abs(first - second) > _TIE * max(costs):
        return 0b01 if first > second else 0b10
    return likeliest_guesses(here.winners, unseen, digits)


@helper
def _count(full: FullDeck, decks: Unseen, stage: int, cards: np.uint64) -> int:
    digits, count = len(full), 0
    for digit in range(digits):
        count += count_bits(decks[np.uint64(stage * digits + digit)] & cards) << digit
    return count


@helper
def _drawable(full: FullDeck, decks: Unseen, stage: int, here: Any) -> int:
    """Shuffle if that is due, and count the cards that are not redrawn."""
    count = _count(full, decks, stage, here.drawable)
    if count == 0:
        digits = len(full)
        for digit in range(digits):
            decks[stage * digits + digit] = full[digit]
        count = _count(full, decks, stage, here.drawable)
    return count


@helper
def _turn(full: FullDeck, decks: Unseen, stage: int, card: np.uint64) -> int:
    """Make the next question's deck, which lacks `card`, and count the card's copies."""
    digits, borrow = len(full), card
    for digit in range(digits):
        word = decks[stage * digits + digit] ^ borrow
        decks[(stage + 1) * digits + digit] = word
        borrow &= word
    return _count(full, decks, stage, card)


@helper
def _at_question_1(tables: Tables, costs: MissCosts, here: Any, decks: Unseen) -> tuple[float, ...]:
    cards, first, second = _drawable(tables.all_unseen, decks, 0, here), 0.0, 0.0
    for place in range(CARDS):
        copies = _turn(tables.all_unseen, decks, 0, _ONE << np.uint64(place))
        if copies:
            onward = _at_question_2(tables, costs, tables.situations[here.follows[place]], decks)
            saved = copies * (costs[0] - costs[1] + max(onward))
            first += saved * (here.right[place] & 1)
            second += saved * (here.right[place] >> 1 & 1)
    return first / cards, second / cards


@helper
def _at_question_2(tables: Tables, costs: MissCosts, here: Any, decks: Unseen) -> tuple[float, ...]:
    cards, first, second = _drawable(tables.all_unseen, decks, 1, here), 0.0, 0.0
    for place in range(CARDS):
        copies = _turn(tables.all_unseen, decks, 1, _ONE << np.uint64(place))
        if copies and here.right[place] & 0b11:
            onward = _at_question_3(
                tables.all_unseen, costs, tables.situations[here.follows[place]], decks
            )
            saved = copies * (costs[1] - costs[2] + max(onward))
            first += saved * (here.right[place] & 1)
            second += saved * (here.right[place] >> 1 & 1)
    return first / cards, second / cards


@helper
def _at_question_3(full: FullDeck, costs: MissCosts, here: Any, decks: Unseen) -> tuple[float, ...]:
    """Only the third card's suit matters to the last question, which takes the longest suit."""
    stage = INSIDE_OR_OUTSIDE
    cards = _drawable(full, decks, stage, here)
    a = _count(full, decks, stage, _FIRST_SUIT)
    b = _count(full, decks, stage, _FIRST_SUIT << np.uint64(1))
    c = _count(full, decks, stage, _FIRST_SUIT << np.uint64(2))
    d = _count(full, decks, stage, _FIRST_SUIT << np.uint64(3))
    left, longest = a + b + c + d - 1, max(max(a, b), max(c, d))
    suits = (a == longest) + 2 * (b == longest) + 4 * (c == longest) + 8 * (d == longest)
    longest_suit = _FIRST_SUIT * np.uint64(suits * (suits & (suits - 1) == 0))
    # What a pass saves, and how much less if it shortens the one longest suit.
    saved, less = costs[stage] - costs[SUIT] * 3 / 4, 0.0
    if left:
        per_card = costs[SUIT] / left
        saved, less = costs[stage] - per_card * (left - longest), per_card
    first = saved * _count(full, decks, stage, here.winners[0])
    first -= less * _count(full, decks, stage, here.winners[0] & longest_suit)
    second = saved * _count(full, decks, stage, here.winners[1])
    second -= less * _count(full, decks, stage, here.winners[1] & longest_suit)
    return first / cards, second / cards
