"""How the wide kernel holds its games: a matrix with a row for each field and a lane for each game.

Only court cards are stored. Each has a name, whose low bits are its penalty; 0 is no card. A hand
or a pile is a linked list of them, in which a link gives the next court card and the "gap" of plain
cards before it. So a pile joins a hand by one link, whichever way up it goes.

"The challenger" laid the pile's last court card. A game starts as if the first seat had just won an
empty pile. A seat with no court card is "bare": it can never win one, so it is only a supply of
plain cards.
"""

from cardlab.beggar.rules import Rules

PENALTY = 0x0F
# Court cards with the same penalty have names this far apart.
NAME_STEP = 0x10

_MOST_COPIES = 0x100 // NAME_STEP
# The cards of one step, and so every gap, fit a byte.
_MOST_CARDS = 240
_KNOWN_CHANGES = {"pile": "reversed", "ending": "empty"}

(
    CHALLENGER,  # a seat, from 0
    OWED,
    FIRST,  # the pile is OPENING plain cards, the court cards FIRST to LAST, and RUN plain cards
    OPENING,
    LAST,
    RUN,
    NEXT_CARD,  # the link that LAST had in the challenger's hand
    NEXT_GAP,
    UNFIT,  # a mask: the deal is left to the general kernel
    SEATS,  # from here, the rows of each seat, and then those of each court card
) = range(10)

(
    HEAD,  # the hand's first court card
    GAP,  # the plain cards before it, or all of a bare hand
    TAIL,  # the hand's last court card, whose link is never followed
    TRAIL,  # the plain cards after it
    SEAT_ROWS,
) = range(5)

NAME, LINK, LINK_GAP, CARD_ROWS = range(4)


def fits(rules: Rules) -> bool:
    return (
        rules.changes_to_play.items() <= _KNOWN_CHANGES.items()
        and rules.deck.size <= _MOST_CARDS
        and max(rules.deck.counts[1:]) <= _MOST_COPIES
    )


def rows(rules: Rules) -> int:
    return SEATS + rules.players * SEAT_ROWS + sum(rules.deck.counts[1:]) * CARD_ROWS
