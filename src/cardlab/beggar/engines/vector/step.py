"""One step of many two-player games at once: each lays one court card, and nothing branches.

The state is a table with a row for each field and a lane for each game. The two players are "the
layer", who is about to lay a court card, and "the other".

Only court cards are stored, a byte each: the plain cards before it in its pile (`GAP`), its
penalty less one (`PENALTY`), and whether it took its trick (`LAST`), in which case as many plain
cards as its penalty follow it.

Each player's next court card has a row. All the rest wait in one queue, in the order in which they
were laid, with a bit a slot to say whose they are. So a laid card always joins at the back, and a
step takes out just one card: the layer's first. That is under half the work of keeping two hands.

The few games that this form cannot hold are marked in `TROUBLE`, for general.py to play.
"""

from cardlab.beggar.engines.vector.lanes import (
    Lanes,
    average,
    capped_sum,
    every,
    lesser,
    load,
    store,
    where,
)
from cardlab.beggar.rows import Bytes
from cardlab.runs.jit import helper

MOST_COURT_CARDS = 16
MOST_PENALTY = 4
MOST_CARDS = 64

GAP, PENALTY, LAST = 0x1F, 0x60, 0x80
PENALTY_SHIFT = 5

# The queue is rows 0 to SLOTS - 1, oldest first. A smaller deck leaves the first rows unused.
SLOTS = MOST_COURT_CARDS - 2
# A set of slots is two bytes: the last eight slots are the high one, the rest top the low one.
LOW_SLOTS = SLOTS - 8
(
    CARD,  # the layer's next court card
    OTHER_CARD,
    PLAIN_RUN,  # plain cards on the pile since its last court card
    OTHER_GAP,  # plain cards that the other holds before a court card, or before running out
    SURPLUS,  # plain cards that ended the layer's hand as dealt, beyond what its LAST card implies
    OTHER_SURPLUS,
    OWN_LOW,  # the layer's slots
    OWN_HIGH,
    SEAT,  # a mask: the layer is the second player
    PILE_LOW,  # the slots that are on the pile; from here on, the fields start at zero
    PILE_HIGH,
    OTHER_BARE,  # a mask: the other has no court card, and so can never have one again
    TROUBLE,
    PLAYING,  # a mask
    ROWS,
) = range(SLOTS, SLOTS + 15)
DEALT_ROWS = PILE_LOW


@helper
def open_play(leader_gap: Lanes, follower_gap: Lanes) -> tuple[Lanes, Lanes]:
    """The plain cards laid in turn before a court card, and whether the follower lays that."""
    follower_lays = leader_gap > follower_gap
    each = lesser(leader_gap, follower_gap)
    return each + each - follower_lays, follower_lays


@helper
def _cycle_queue(table: Bytes, laid: Lanes, low: Lanes, high: Lanes) -> tuple[Lanes, Lanes, Lanes]:
    """Put `laid` at the back, and take out the first card of a set of slots, or else `laid`.

    Returns that card and what is left of the set, with the new back slot in it.
    """
    low_empty = low == 0
    low_less_one, high_less_one = low - 1, high + low_empty
    # Ones up to the set's first slot, shifted into the range of a signed comparison.
    low_span, high_span = low ^ low_less_one ^ 0x80, high ^ high_less_one ^ 0x80
    found = ~(low_empty & (high == 0))
    taken = behind = laid
    for slot in range(SLOTS - 1, -1, -1):
        if slot == SLOTS - 1:
            moves = found
        elif slot >= LOW_SLOTS:
            moves = high_span < (2 << (slot - LOW_SLOTS)) - 0x80
        elif slot == LOW_SLOTS - 1:
            moves = ~low_empty
        else:
            moves = low_span < (2 << (slot - LOW_SLOTS + 8)) - 0x80
        card = load(table, slot)
        change = (behind - card) & moves
        store(table, slot, card + change)
        taken -= change  # the changes telescope down to the card that was overwritten
        behind = card
    # Averaging with a mask shifts a byte right and brings the mask's bit in at the top.
    high &= high_less_one
    return taken, average(low & low_less_one, (high & 1) == 1), average(high, found)


@helper
def lay_court_cards(
    table: Bytes, steps: int, used_low: Lanes, used_high: Lanes
) -> tuple[Lanes, Lanes]:
    """Play `steps` steps; `used_*` is the set of slots that the deck fills.

    Returns the cards laid and the tricks begun. The cards stop at 255, which marks trouble.
    """
    card, other_card = load(table, CARD), load(table, OTHER_CARD)
    plain_run, other_gap = load(table, PLAIN_RUN), load(table, OTHER_GAP)
    surplus, other_surplus = load(table, SURPLUS), load(table, OTHER_SURPLUS)
    own_low, own_high = load(table, OWN_LOW), load(table, OWN_HIGH)
    pile_low, pile_high = load(table, PILE_LOW), load(table, PILE_HIGH)
    seat, other_bare = load(table, SEAT), load(table, OTHER_BARE)
    trouble, playing = load(table, TROUBLE), load(table, PLAYING)
    cards = tricks = every(0)

    for _ in range(steps):
        # The layer lays, and the other pays until the penalty or the plain cards run out.
        penalty = ((card & PENALTY) >> PENALTY_SHIFT) + 1
        paid = lesser(other_gap, penalty)
        wins = paid == penalty
        other_gap -= paid
        laid = (card & PENALTY) | plain_run | (wins & LAST)
        trouble |= plain_run & playing
        cards = capped_sum(cards, (paid + 1) & playing)
        playing &= ~(other_bare & (other_gap == 0))

        # Find the layer's next court card; the pile is searched last, and counts only if won.
        was_last = card < 0
        gap = (penalty + surplus) & was_last
        surplus &= ~was_last
        # The slot that a bare player's search took out is lost. Keeping all later piles from the
        # winner makes the game notice, should it last until that card's turn.
        collects = wins & ~other_bare
        bare = ((own_low | own_high) == 0) & ~collects
        card, own_low, own_high = _cycle_queue(
            table, laid, own_low | pile_low, own_high | pile_high
        )
        gap += card & GAP & ~bare
        trouble |= bare & other_bare & playing
        pile_low = average(pile_low, pile_high == 0xFF) & ~collects
        pile_high = average(pile_high, every(0xFF)) & ~collects

        # A won trick is followed by open play; otherwise the other lays next.
        opening, other_lays = open_play(gap, other_gap)
        opening &= wins
        cards = capped_sum(cards, opening & playing)
        tricks -= wins & playing
        plain_run = opening | (paid & ~wins)
        other_gap += gap - opening
        swap = other_lays | ~wins
        playing &= ~(other_bare & swap)
        other_bare |= bare

        seat ^= swap & playing
        card, other_card = where(swap, other_card, card), where(swap, card, other_card)
        surplus, other_surplus = (
            where(swap, other_surplus, surplus),
            where(swap, surplus, other_surplus),
        )
        own_low = (own_low ^ (swap & used_low)) & ~pile_low
        own_high = (own_high ^ (swap & used_high)) & ~pile_high

    store(table, CARD, card)
    store(table, OTHER_CARD, other_card)
    store(table, PLAIN_RUN, plain_run)
    store(table, OTHER_GAP, other_gap)
    store(table, SURPLUS, surplus)
    store(table, OTHER_SURPLUS, other_surplus)
    store(table, OWN_LOW, own_low)
    store(table, OWN_HIGH, own_high)
    store(table, PILE_LOW, pile_low)
    store(table, PILE_HIGH, pile_high)
    store(table, SEAT, seat)
    store(table, OTHER_BARE, other_bare)
    store(table, TROUBLE, (trouble & ~GAP) | (cards == 0xFF))
    store(table, PLAYING, playing)
    return cards, tricks
