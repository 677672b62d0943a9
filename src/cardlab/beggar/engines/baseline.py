"""The usual compiled searcher, kept only to measure against: shuffle, then a card at a time."""

import numpy as np

from cardlab.runs.jit import kernel
from cardlab.runs.streams import draw_below

_RING_MASK = 63


@kernel
def cards_played(games: int) -> int:
    """In `games` standard games. Like its models, it would hang on an endless deal."""
    deck, pile = np.zeros(52, np.uint8), np.zeros(52, np.uint8)
    rings = np.zeros(128, np.uint8)
    for court in range(16):
        deck[court] = 1 + court % 4
    state, total = np.uint64(1), 0
    for _ in range(games):
        for top in range(51, 0, -1):
            state, other = draw_below(state, top + 1)
            deck[top], deck[other & _RING_MASK] = deck[other & _RING_MASK], deck[top]
        for place in range(26):
            rings[place], rings[64 + place] = deck[place], deck[26 + place]
        # Unprefixed names belong to the player whose turn it is.
        ring, head, tail, other_head, other_tail = 0, 0, 26, 0, 26
        laid = owed = 0
        while head != tail:
            card = rings[(ring & 64) | (head & _RING_MASK)]
            head += 1
            pile[laid & _RING_MASK] = card
            laid += 1
            if card == 0 and owed > 1:
                owed -= 1
                continue
            ring, head, tail, other_head, other_tail = ring ^ 64, other_head, other_tail, head, tail
            if card == 0 and owed:
                for place in range(laid):
                    rings[(ring & 64) | ((tail + place) & _RING_MASK)] = pile[place]
                tail, total, laid = tail + laid, total + laid, 0
                if other_head == other_tail:
                    break
            owed = card
        total += laid
    return total
