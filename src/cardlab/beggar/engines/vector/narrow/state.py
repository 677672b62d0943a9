"""How the narrow kernel holds its games: a matrix, with a row to a field and a lane to a game.

The two players are "the layer", who is about to lay a court card, and "the other".

Only court cards are stored, a byte each: the plain cards before it in its pile (`GAP`), its
penalty less one (`PENALTY`), and whether it took its trick (`LAST`), in which case as many plain
cards as its penalty follow it.

Each player's next court card has a row. All the rest wait in one queue, in the order in which they
were laid, with a bit a slot to say whose they are. So a laid card always joins at the back, and a
step takes out just one card: the layer's first. That is under half the work of keeping two hands.
"""

from cardlab.beggar.rules import Rules

# With fewer, so many games are unfit that the wide kernel is faster.
FEWEST_COURT_CARDS = 7
MOST_COURT_CARDS = 16
HIGHEST_PENALTY = 4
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
    OVER,  # a mask
    STARTED,  # a mask: the game has had a step
    ROWS,
) = range(SLOTS, SLOTS + 15)


def fits(rules: Rules) -> bool:
    deck = rules.deck
    return (
        rules.players == 2
        and not rules.changes_to_play
        and deck.size <= MOST_CARDS
        and len(deck.counts) - 1 <= HIGHEST_PENALTY
        and FEWEST_COURT_CARDS <= deck.size - deck.counts[0] <= MOST_COURT_CARDS
    )
