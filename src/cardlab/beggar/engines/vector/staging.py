"""A vector of deals, dealt and put into the form that step.py plays.

On the way a deal is its `places`: a row for each court card, in order, holding
`position * 4 + penalty - 1`.
"""

import numpy as np

from cardlab.beggar.dealer import REDRAW_STRIDE
from cardlab.beggar.engines.vector.lanes import (
    WIDTH,
    Lanes,
    bits_of,
    counting_from,
    every,
    greater,
    lesser,
    load,
    narrowed,
    quarters,
    store,
    where,
)
from cardlab.beggar.engines.vector.step import (
    CARD,
    GAP,
    LAST,
    LOW_SLOTS,
    OTHER_CARD,
    OTHER_GAP,
    OTHER_SURPLUS,
    OWN_HIGH,
    OWN_LOW,
    PENALTY_SHIFT,
    PLAIN_RUN,
    SEAT,
    SLOTS,
    SURPLUS,
    open_play,
)
from cardlab.beggar.rows import Bytes
from cardlab.runs.jit import helper
from cardlab.runs.streams import GAMMA, Key, mix


@helper
def draw_places(places: Bytes, key: Key, first: int, sorted_deck: Bytes, plain: int) -> None:
    """The deals of `dealer.numbered_deal` from `first`, which is a multiple of 4."""
    state = mix(mix(counting_from(first >> 2) * GAMMA + key[0]) ^ key[1])
    for court in range(len(sorted_deck) - plain):
        position = _draw_below(state, court + 1, plain + court + 1) << 2
        carried = position | (sorted_deck[plain + court] - 1)
        for row in range(court):
            place = load(places, row)
            place += (greater(place, position) == place) & 4
            store(places, row, lesser(place, carried))
            carried = greater(place, carried)
        store(places, court, carried)


@helper
def _draw_below(state: Lanes, draw: int, bound: int) -> Lanes:
    drawn, wanted = every(0), every(0xFF)
    unfair = np.uint32(0x10000) % np.uint32(bound)
    while True:
        bits = quarters(mix(state + np.uint64(draw) * GAMMA))
        scaled = (bits >> 8) * bound + ((bits & 0xFF) * bound >> 8)  # bits * bound >> 8
        drawn = where(wanted, narrowed(scaled >> 8), drawn)
        wanted &= narrowed((bits * bound ^ 0x8000) < (unfair ^ 0x8000))
        if not bits_of(wanted):
            return drawn
        draw += REDRAW_STRIDE


@helper
def read_places(places: Bytes, deals: Bytes, first: int) -> None:
    """From rows of penalties. `places` needs a spare row, which takes the last plain cards."""
    for lane in range(min(WIDTH, len(deals) - first)):
        cell = np.uint64(lane)
        for position in range(deals.shape[1]):
            penalty = deals[first + lane, position]
            places[cell] = 4 * position + penalty - 1
            cell += np.uint64(WIDTH if penalty else 0)


@helper
def stage(staged: Bytes, stride: int, column: int, places: Bytes, courts: int, size: int) -> None:
    """Write field f of the deals in `places` to row `f * stride + column` of `staged`."""
    half = (size + 1) // 2
    unused = SLOTS + 2 - courts
    position = load(places, 0) >> 2
    in_first = position < half
    one_sided = ~in_first
    starts_second = first_card = second_card = first_surplus = surplus = every(0)
    own_low = own_high = previous_card = previous_in_first = every(0)
    after_previous = every(0)

    for court in range(courts):
        penalty = load(places, court) & 3
        following = load(places, court + 1) >> 2 if court + 1 < courts else every(size)
        following_in_first = following < half
        ends_first = in_first & ~following_in_first
        is_last = ends_first if court + 1 < courts else every(0xFF)
        gap = position - where(starts_second, every(half), after_previous)
        card = (gap & GAP) | (penalty << PENALTY_SHIFT) | (is_last & LAST)
        surplus = size - 2 - position - penalty
        first_surplus |= (surplus + (half - size)) & ends_first
        second_card |= card & starts_second
        if court == 0:
            first_card = card
        elif court >= 2:
            # Each hand's first card stays out, so the second hand's cards move up by two.
            slot = unused + court - 2
            store(staged, slot * stride + column, where(previous_in_first, previous_card, card))
            if slot < LOW_SLOTS:
                own_low |= previous_in_first & (1 << (slot - LOW_SLOTS + 8))
            else:
                own_high |= previous_in_first & (1 << (slot - LOW_SLOTS))
        previous_card, previous_in_first, after_previous = card, in_first, position + 1
        position, in_first, starts_second = following, following_in_first, ends_first
    one_sided |= previous_in_first

    first_gap, second_gap = first_card & GAP, second_card & GAP
    opening, swap = open_play(first_gap, second_gap)
    used_low, used_high = used_slots(courts)
    # A run too long to store sends a deal with a bare hand to the general kernel.
    store(staged, PLAIN_RUN * stride + column, opening | one_sided)
    store(staged, OTHER_GAP * stride + column, first_gap + second_gap - opening)
    store(staged, CARD * stride + column, where(swap, second_card, first_card))
    store(staged, OTHER_CARD * stride + column, where(swap, first_card, second_card))
    store(staged, SURPLUS * stride + column, where(swap, surplus, first_surplus))
    store(staged, OTHER_SURPLUS * stride + column, where(swap, first_surplus, surplus))
    store(staged, OWN_LOW * stride + column, own_low ^ (swap & used_low))
    store(staged, OWN_HIGH * stride + column, own_high ^ (swap & used_high))
    store(staged, SEAT * stride + column, swap)


@helper
def used_slots(courts: int) -> tuple[Lanes, Lanes]:
    slots = 0xFFFF0000 >> (courts - 2)
    return every(slots), every(slots >> 8)
