"""The entry point: which vector kernel, if any, plays a set of rules."""

import functools
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from cardlab.beggar.engines.vector import kernel
from cardlab.beggar.rows import Bytes
from cardlab.beggar.rules import Rules
from cardlab.runs.streams import Key

Counts = NDArray[np.int32]
VectorKernel = Callable[[Bytes, Key, int, Bytes, int, Counts, Counts, NDArray[np.int8]], None]


def choose_kernel(rules: Rules) -> VectorKernel | None:
    """A function `play(sorted_deck, key, first, deals, max_cards, cards, tricks, winners)`.

    It plays `deals`, or if there are none the key's deals from number `first`, and fills the last
    three arrays. A winner is a seat from 1, or 0 for a game left to the general kernel. The
    function owns scratch memory, so each thread needs its own.
    """
    if rules != Rules(deck=rules.deck, players=rules.players, name=rules.name):
        return None
    if kernel.fits(rules.deck, rules.players):
        return functools.partial(kernel.play_in_lanes, kernel.new_workspace())
    return None
