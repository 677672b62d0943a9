"""The compiled side of dealer.py."""

import numpy as np

from cardlab.beggar.dealer import REDRAW_STRIDE
from cardlab.beggar.rows import Bytes
from cardlab.runs.jit import helper, kernel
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
    deal = deals[:1].flatten()
    for game in range(1, len(deals)):
        next_in_order(deal)
        for place in range(len(deal)):
            deals[game, place] = deal[place]


@helper
def next_in_order(deal: Bytes) -> bool:
    """The next arrangement in dictionary order, if there is one."""
    rise = last = swap = len(deal) - 1
    while rise and deal[rise - 1] >= deal[rise]:
        rise -= 1
    if not rise:
        return False
    while deal[swap] <= deal[rise - 1]:
        swap -= 1
    deal[rise - 1], deal[swap] = deal[swap], deal[rise - 1]
    while rise < last:
        deal[rise], deal[last] = deal[last], deal[rise]
        rise, last = rise + 1, last - 1
    return True
