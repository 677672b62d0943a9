"""`play`: from a deal as someone gave it to the game that it makes."""

import logging
import re
from collections.abc import Sequence

from cardlab.beggar.catalogue import Entry, entries_by_name
from cardlab.beggar.decks import Deck, DeckLike, deck_warning, read_deck, read_players
from cardlab.beggar.game import Game, replay
from cardlab.beggar.loops import DEFAULT_MAX_CARDS
from cardlab.beggar.notation import joined, parse_deal
from cardlab.errors import InputError, listed, quoted, suggestion
from cardlab.values import Count, spelt_plainly, whole_number

MAX_MAX_CARDS = 100_000_000

# What a caller may pass for a deal: any notation, a catalogue name, the hands, or a game.
DealLike = str | Sequence[str] | Game | Entry

_NAME = re.compile(r"[a-z][a-z0-9]*(-[a-z0-9]+)*")
_log = logging.getLogger("cardlab")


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
    return replay(vetted_deal(deal, deck, players), limit, distinct=distinct, listed=tricks)


def read_max_cards(max_cards: Count) -> int:
    return whole_number(max_cards, "max-cards", 1, MAX_MAX_CARDS)


def vetted_deal(deal: DealLike, deck: DeckLike | None = None, players: Count | None = None) -> str:
    """`read_deal`, with a warning in the log if the cards are not the expected deck."""
    expected = None if deck is None else read_deck(deck)
    standard = read_deal(deal, expected, None if players is None else read_players(players))
    if warning := deck_warning(standard, expected):
        _log.warning("%s", warning)
    return standard


def read_deal(deal: DealLike, deck: Deck | None = None, players: int | None = None) -> str:
    """The deal in standard form."""
    if isinstance(deal, Game | Entry):
        return deal.deal
    if not isinstance(deal, str):
        if not isinstance(deal, Sequence) or not all(isinstance(hand, str) for hand in deal):
            raise InputError(f"A deal is text, or a list of hands as text, not {quoted(deal)}.")
        deal = joined(deal)
    name, names = spelt_plainly(deal), entries_by_name()
    try:
        return parse_deal(names[name].deal if name in names else deal, deck, players)
    except InputError:
        if name in names or not _NAME.fullmatch(name):
            raise
        alike = [known for known in names if len(name) > 3 and known.startswith(name)]
        hint = f" Did you mean {listed(alike, 'or')}?" if alike else suggestion(name, names)
        if not hint:
            raise
        raise InputError(f"{quoted(deal)} is not a name in the catalogue.{hint}") from None
