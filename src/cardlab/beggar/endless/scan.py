"""Playing whole deals to see which ones loop, compiled: every deal in turn, or shuffled ones."""

import numpy as np
from numpy.typing import NDArray

from cardlab.beggar.backward.kernel import RING, WRAP, deal_into_rings, play_in_rings
from cardlab.beggar.decks import Deck
from cardlab.beggar.rows import Bytes, deal_text, penalties
from cardlab.runs.jit import helper, kernel
from cardlab.runs.streams import draw_below, stream_key

# A game that has neither ended nor been seen to repeat by now is passed over.
MAX_SCANNED_CARDS = 200_000


class DealScanner:
    """Without a seed it plays each distinct deal once, and is then `finished`."""

    def __init__(self, deck: Deck, seed: int | None) -> None:
        self._deal = penalties(deck.cards)
        self._shuffles = seed is not None
        self._stream = stream_key(seed or 0, "beggar-forge-deals")
        self.played = self.undecided = 0
        self.finished = False

    def scan(self, cards: int) -> list[str]:
        """The endless deals met in about so many cards of play."""
        endless = np.empty((256, len(self._deal)), np.uint8)
        found, played, undecided, self.finished = _scan(
            self._deal, self._shuffles, self._stream, cards, endless
        )
        self.played += played
        self.undecided += undecided
        return [deal_text(deal) for deal in endless[:found]]


@kernel
def _scan(
    deal: Bytes, shuffles: bool, stream: NDArray[np.uint64], budget: int, endless: Bytes
) -> tuple[int, int, int, bool]:
    hands = np.empty((2, RING), np.uint8)
    saved = np.empty(len(deal), np.uint8)
    found = played = undecided = 0
    while budget > 0 and found < len(endless):
        for place in range(len(deal) if shuffles else 0):
            stream[0], other = draw_below(stream[0], place + 1)
            deal[place], deal[other] = deal[other], deal[place]
        loops, cards = _loops(deal, hands, saved)
        budget, played = budget - cards - len(deal), played + 1
        if loops:
            for place in range(len(deal)):
                endless[found, place] = deal[place]
            found += 1
        elif cards > MAX_SCANNED_CARDS:
            undecided += 1
        if not shuffles and not next_in_order(deal):
            return found, played, undecided, True
    return found, played, undecided, False


@helper
def _loops(deal: Bytes, hands: Bytes, saved: Bytes) -> tuple[bool, int]:
    """Brent's method, on positions written leader first. Also the cards that it played."""
    size, half = len(deal), (len(deal) + 1) // 2
    deal_into_rings(hands, deal, half)
    seat, top, end, other_top, other_end = 0, 0, half, 0, size - half
    # Most games end before the first save.
    cards, save_at, saved_leader = 0, 8 * size, -1
    while cards <= MAX_SCANNED_CARDS:
        seat, top, end, other_top, other_end, pile = play_in_rings(
            hands, seat, top, end, other_top, other_end
        )
        cards += pile
        if not pile or other_top == other_end:
            break
        saving = cards >= save_at
        if not saving and end - top != saved_leader:
            continue
        for place in range(size):
            if place < end - top:
                card = hands[seat, (top + place) & WRAP]
            else:
                card = hands[1 - seat, (other_top + place - end + top) & WRAP]
            if saving:
                saved[place] = card
            elif saved[place] != card:
                break
        else:
            if not saving:
                return True, cards
            save_at, saved_leader = 2 * cards, end - top
    return False, cards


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
