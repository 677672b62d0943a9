"""Games that end alike are one family, and take one place on a search's leaderboards."""

import numpy as np

from cardlab.beggar.backward.kernel import RING, WRAP, deal_into_rings, play_in_rings
from cardlab.beggar.rows import Bytes, Numbers
from cardlab.runs.jit import helper, kernel
from cardlab.runs.streams import mix


@kernel
def name_families(rows: Bytes, tricks: Numbers, families: Numbers, winners: Numbers) -> None:
    """Fill in the family and the winner of each two-player game whose family is still 0.

    The name is a hash of the position before the last trick, leader first. Ledgers store it.
    """
    hands, size = np.empty((2, RING), np.uint8), rows.shape[1]
    for game in range(len(rows)):
        if families[game]:
            continue
        deal_into_rings(hands, rows[game], (size + 1) // 2)
        seat, top, end, other_top, other_end = 0, 0, (size + 1) // 2, 0, size // 2
        digest, pile = np.uint64(0), 0
        for trick in range(tricks[game]):
            if trick == tricks[game] - 1:
                digest = _hashed(digest, hands[seat], top, end)
                digest = _hashed(digest, hands[1 - seat], other_top, other_end)
            seat, top, end, other_top, other_end, pile = play_in_rings(
                hands, seat, top, end, other_top, other_end
            )
        families[game] = digest >> np.uint64(1)
        winners[game] = 1 + (seat if pile else 1 - seat)


@helper
def _hashed(digest: np.uint64, ring: Bytes, top: int, end: int) -> np.uint64:
    for card in range(top, end):
        digest = mix(digest + np.uint64(ring[card & WRAP] + 1))
    return mix(digest + np.uint64(0xFF))
