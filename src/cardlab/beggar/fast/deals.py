"""The compiled side of dealer.py."""

import numpy as np

from cardlab.beggar.dealer import REDRAW_STRIDE
from cardlab.beggar.rows import Bytes
from cardlab.runs.jit import kernel
from cardlab.runs.streams import GAMMA, Key, mix, start_stream


@kernel
def fetch_deal(
    row: Bytes, sorted_deck: Bytes, key: Key, first: int, deals: Bytes, game: int
) -> None:
    """Fill `row` with `deals[game]`, or if there are none with deal `first + game` of the key."""
    if len(deals):
        for place in range(len(row)):
            row[place] = deals[game, place]
        return
    state = start_stream(key, (first + game) >> 2)
    shift = np.uint64(16 * ((first + game) & 3))
    courts = 0
    for size in range(len(row)):
        place = size
        if sorted_deck[size]:
            courts += 1
            draw = courts
            while True:
                bits = np.int64(mix(state + np.uint64(draw) * GAMMA) >> shift) & 0xFFFF
                scaled = bits * (size + 1)
                if scaled & 0xFFFF >= 0x10000 % (size + 1):
                    break
                draw += REDRAW_STRIDE
            place = int(scaled >> 16)
            for moved in range(size, place, -1):
                row[moved] = row[moved - 1]
        row[place] = sorted_deck[size]


@kernel
def list_in_order(deals: Bytes) -> None:
    """Fill each row after the first with the deal of the next rank."""
    size = deals.shape[1]
    for game in range(1, len(deals)):
        pivot = size - 2
        while pivot > 0 and deals[game - 1, pivot] >= deals[game - 1, pivot + 1]:
            pivot -= 1
        for place in range(pivot):
            deals[game, place] = deals[game - 1, place]
        # The tail falls, so reversed it rises; the pivot trades with its first greater card.
        card = deals[game - 1, pivot]
        traded = False
        for place in range(pivot + 1, size):
            moved = deals[game - 1, size + pivot - place]
            if not traded and moved > card:
                deals[game, pivot], moved, traded = moved, card, True
            deals[game, place] = moved
