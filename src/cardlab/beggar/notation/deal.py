"""From a deal as someone gave it to its standard form."""

import logging
import re
from collections.abc import Sequence

from cardlab.beggar.catalogue import Entry, entries_by_name
from cardlab.beggar.decks import Deck, DeckLike, deck_warning, read_deck
from cardlab.beggar.game import Game
from cardlab.beggar.notation.hands import joined, parse_deal
from cardlab.beggar.rules import read_players
from cardlab.core.errors import InputError, listed, quoted, suggestion
from cardlab.core.values import Count, spelt_plainly

# What a caller may pass for a deal: any notation, a catalogue name, the hands, or a game.
DealLike = str | Sequence[str] | Game | Entry

_NAME = re.compile(r"[a-z][a-z0-9]*(-[a-z0-9]+)*")
_log = logging.getLogger("cardlab")


def read_checked_deal(
    deal: DealLike, deck: DeckLike | None = None, players: Count | None = None
) -> str:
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
