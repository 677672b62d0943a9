"""The compiled engine. It knows no house rule and no player: `tables.py` hands it both.

It makes the same draws in the same order as `plain.py`, so tests compare them game by game.
Whether a guess is right cannot be predicted, so a turn uses arithmetic where it might branch.
"""

from collections import Counter

import numpy as np
from numpy.typing import NDArray

from cardlab.bus.engines.job import SEED_PURPOSE, Job, ride_too_long
from cardlab.bus.engines.tables import BANKED, LOTS, REDRAW, Tables, tabulate
from cardlab.bus.engines.tally import Ratio, Tally
from cardlab.bus.players import dumb
from cardlab.bus.rules import STAGES, Rules
from cardlab.runs.jit import helper, kernel
from cardlab.runs.streams import Key, draw_below, mix, start_stream, stream_key

# The unseen cards, a bit a card. Word p holds binary digit p of each card's number of copies.
Unseen = NDArray[np.uint64]
Bytes = NDArray[np.uint8]
Integers = NDArray[np.int64]

_ONE = np.uint64(1)
# A game's four counts of misses share a word, which stays in a register.
_MISS_BITS = 16
_UNFINISHED = -1


def play(job: Job, numbers: range) -> Tally:
    # A row a game: its misses at each stage, then the right answers that it ended with.
    endings = np.full((len(numbers), BANKED + 1), _UNFINISHED, np.int16)
    tables = tabulate(job)
    _play_rides(stream_key(job.seed, SEED_PURPOSE), numbers.start, tables, endings)
    if (endings[:, BANKED] == _UNFINISHED).any():
        raise ride_too_long()
    totals = np.empty((2, len(numbers)), np.int64)
    sums = np.zeros((len(STAGES) + 1, len(Ratio._fields)), np.int64)
    _add_up(endings, np.array(job.rules.drinks, np.int64), totals, sums)
    cards, drinks = map(_counts, totals)
    *stages, wins = map(Ratio._make, sums.tolist())
    return Tally(cards, drinks, _counts(endings[:, BANKED]), tuple(stages), wins)


def warm_up() -> None:
    """Compile the kernel for one deck, or load it from the cache."""
    play(Job(Rules(shuffle="empty"), dumb, seed=0), range(0))


def _counts(outcomes: NDArray[np.integer]) -> Counter[int]:
    counts = np.bincount(outcomes)
    (present,) = counts.nonzero()
    return Counter(dict(zip(present.tolist(), counts[present].tolist(), strict=True)))


@helper
def _count_bits(word: np.uint64) -> int:
    """LLVM knows this idiom, and makes it one instruction."""
    word -= (word >> _ONE) & np.uint64(0x5555555555555555)
    pairs = np.uint64(0x3333333333333333)
    word = (word & pairs) + ((word >> np.uint64(2)) & pairs)
    word = (word + (word >> np.uint64(4))) & np.uint64(0x0F0F0F0F0F0F0F0F)
    word *= np.uint64(0x0101010101010101)
    return np.int64(word >> np.uint64(56))  # type: ignore[return-value]


@helper
def _likeliest(winners: NDArray[np.uint64], unseen: Unseen, digits: int) -> int:
    """The set of guesses that the most unseen cards make right."""
    a = b = c = d = 0
    for digit in range(digits - 1, -1, -1):
        cards = unseen[digit]
        a = 2 * a + _count_bits(cards & winners[0])
        b = 2 * b + _count_bits(cards & winners[1])
        c = 2 * c + _count_bits(cards & winners[2])
        d = 2 * d + _count_bits(cards & winners[3])
    most = max(max(a, b), max(c, d))
    return (a == most) + 2 * (b == most) + 4 * (c == most) + 8 * (d == most)


@helper
def _remove(unseen: Unseen, digits: int, card: int) -> None:
    borrow = _ONE << np.uint64(card)
    for digit in range(digits):
        unseen[digit] ^= borrow
        borrow &= unseen[digit]


@helper
def _restore(unseen: Unseen, digits: int, card: int) -> None:
    carry = _ONE << np.uint64(card)
    for digit in range(digits):
        unseen[digit] ^= carry
        carry &= ~unseen[digit]


@helper
def _only_redraws(right: Bytes, pile: Bytes, left: int) -> bool:
    place = 0
    while place < left and right[pile[place]] == REDRAW:
        place += 1
    return place == left


@helper
def _lot(state: np.uint64) -> np.uint64:
    """From the low bits of the last draw, which `draw_below` leaves unused."""
    return (mix(state) & np.uint64(0xFFFF)) * np.uint64(LOTS) >> np.uint64(16)


@kernel
def _play_rides(key: Key, first_game: int, tables: Tables, endings: NDArray[np.int16]) -> None:
    """Fill a row of `endings` for each game: the misses at each stage, and the answers banked.

    It stops at a ride that reaches `tables.most_cards`, and leaves the later rows untouched.
    """
    deck, digits = tables.deck, len(tables.all_unseen)
    pile, unseen = np.empty_like(deck), np.empty(digits, np.uint64)
    for game in range(len(endings)):
        state = start_stream(key, first_game + game)
        lot = _lot(state)
        for place in range(len(deck)):
            pile[place] = deck[place]
        # The pile holds the deck, then from `left` the cards seen, the latest first.
        left = forgotten = stage = suits = misses = 0
        here = tables.situations[0]
        for _ in range(tables.most_cards):
            due = left == 0 or tables.shuffles_at >> stage & 1
            if due or (tables.redraws and _only_redraws(here.right, pile, left)):
                left = forgotten = len(deck)
                for digit in range(digits):
                    unseen[digit] = tables.all_unseen[digit]

            guesses = here.guesses
            if tables.counts_cards:
                while forgotten > left + stage + tables.memory:
                    forgotten -= 1
                    _restore(unseen, digits, pile[np.uint64(forgotten)])
                guesses &= _likeliest(here.winners, unseen, digits)
            elif guesses == 0:  # cash out
                break
            guess = tables.picks[lot] >> (4 * guesses) & 0b1111

            while True:
                state, place = draw_below(state, left)
                card = pile[place]
                if here.right[card] != REDRAW:
                    break
            lot = _lot(state)
            left -= 1
            pile[place], pile[np.uint64(left)] = pile[np.uint64(left)], card
            _remove(unseen, digits, card)

            suits |= 1 << (card & 3)
            onward = np.uint8(here.follows[card] + suits * (stage == 2))
            passed = int(here.right[card] & guess != 0)
            misses += (1 - passed) << (_MISS_BITS * stage)
            stage, suits = (stage + 1) * passed, suits * passed
            here = tables.situations[onward * passed]
            if tables.ends_at >> stage & 1:
                break
        else:
            return
        for missed_at in range(BANKED):
            endings[game, missed_at] = misses >> (_MISS_BITS * missed_at)
        endings[game, BANKED] = stage


@kernel
def _add_up(endings: NDArray[np.int16], price: Integers, totals: Integers, sums: Integers) -> None:
    """Write each game's cards and drinks in `totals`, and sum a `Ratio` in each row of `sums`."""
    for game in range(len(endings)):
        banked = cards = np.int64(endings[game, BANKED])
        drinks = later_misses = np.int64(0)
        for stage in range(BANKED - 1, -1, -1):
            misses = endings[game, stage]
            passed = later_misses + (banked > stage)
            _add_to_ratio(sums, stage, passed, passed + misses)
            cards += (stage + 1) * misses
            drinks += price[stage] * misses
            later_misses += misses
        _add_to_ratio(sums, BANKED, banked // BANKED, later_misses + (banked > 0))
        totals[0, game], totals[1, game] = cards, drinks


@helper
def _add_to_ratio(sums: Integers, row: int, hits: np.int64, trials: np.int64) -> None:
    sums[row, 0] += hits
    sums[row, 1] += trials
    sums[row, 2] += hits * hits
    sums[row, 3] += hits * trials
    sums[row, 4] += trials * trials
