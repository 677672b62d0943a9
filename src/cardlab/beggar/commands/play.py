"""`play`: one deal, to its end or its first repeat."""

from cardlab.beggar.decks import DeckLike
from cardlab.beggar.game import Game, replay
from cardlab.beggar.loops import DEFAULT_MAX_CARDS, read_max_cards
from cardlab.beggar.notation.deal import DealLike, read_checked_deal
from cardlab.core.values import Count


def play(
    deal: DealLike,
    *,
    distinct: bool = False,
    tricks: bool = False,
    max_cards: Count = DEFAULT_MAX_CARDS,
    deck: DeckLike | None = None,
    players: Count | None = None,
) -> Game:
    """Play one deal to its end, or to its first repeat.

    `distinct` tells every card apart, and `tricks` fills in the game's `history`. `deck` is the
    deck to expect; with `players`, it also says how to share out a deal written as one run.
    """
    limit = read_max_cards(max_cards)
    return replay(read_checked_deal(deal, deck, players), limit, distinct=distinct, listed=tricks)
