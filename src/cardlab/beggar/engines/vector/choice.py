"""The entry point: which vector kernel, if any, plays a set of rules."""

import functools
from collections.abc import Callable, Sequence

from cardlab.beggar.engines.vector.kernel import new_scratch, play_narrow, play_wide
from cardlab.beggar.engines.vector.lanes import byte_matrix, word_matrix
from cardlab.beggar.engines.vector.layout import layout_of
from cardlab.beggar.engines.vector.narrow import state as narrow
from cardlab.beggar.engines.vector.wide import state as wide
from cardlab.beggar.rows import Places, Results
from cardlab.beggar.rules import Rules
from cardlab.runs.streams import Key

VectorKernel = Callable[[Key, int, Places, Results], None]


def choose_kernel(rules: Rules, hand_sizes: Sequence[int], max_cards: int) -> VectorKernel | None:
    """A function `play(key, first, places, results)`, which is compiled by its first call.

    It plays the deals in `places`, which needs 64 spare columns; or, if that has no columns, the
    key's deals from number `first`. It fills `results` with cards, tricks and winners. A winner is
    a seat from 1, or 0 for a game that is left to the general kernel.

    The function owns scratch memory, so each thread needs its own.
    """
    courts = rules.deck.size - rules.deck.counts[0]
    if courts < 2 or not all(hand_sizes):
        return None
    if narrow.fits(rules):
        play, scratch = play_narrow, new_scratch(narrow.ROWS, byte_matrix(courts))
    elif wide.fits(rules):
        play, scratch = play_wide, new_scratch(wide.rows(rules), word_matrix(courts))
    else:
        return None
    return functools.partial(play, scratch, layout_of(rules, hand_sizes, max_cards))
