"""One deal, as a caller gave it, with the rules to play it by."""

import logging
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence, Set
from dataclasses import dataclass, replace
from typing import Any

from cardlab.beggar.catalogue import Entry
from cardlab.beggar.decks import CARD_NAMES, CARDS, PENALTY, UNKNOWN, Deck, deck_warning, read_deck
from cardlab.beggar.game import Game
from cardlab.beggar.notation.expected import Expected
from cardlab.beggar.notation.hands import (
    MAX_DEAL_CHARACTERS,
    STANDARD_FORM,
    Hands,
    if_not_dealt,
    joined,
    shared_out,
)
from cardlab.beggar.notation.lists import read_deal_list
from cardlab.beggar.notation.references import read_written
from cardlab.beggar.rules import MAX_PLAYERS, Rules, RulesSource, hand_sizes
from cardlab.core.errors import InputError, quoted
from cardlab.core.values import counted

# What a caller may pass for a deal: any notation, a catalogue name, a link, the hands, or a game.
# The whole deck, or each hand, may also be a row of penalties.
DealLike = str | Sequence[str] | Sequence[int] | Sequence[Sequence[int]] | Game | Entry

_log = logging.getLogger("cardlab")


@dataclass(frozen=True)
class ReadDeal:
    """A deal in standard form. The deck and players of `rules` are the deal's own."""

    deal: str
    rules: Rules
    warnings: tuple[str, ...]
    line: int = 1


def read_deal_under(
    deal: DealLike,
    rules: RulesSource = None,
    house_rules: Mapping[str, object] | None = None,
    dealt: str = "blocks",
) -> ReadDeal:
    """Read a deal, and log nothing. A deck or players among the rules are those to expect."""
    hands, expected = _read(deal, Expected.of(rules, house_rules or {}, dealt))
    warnings = filter(None, [*hands.warnings, deck_warning(hands.deal, expected.deck)])
    return ReadDeal(hands.deal, expected.rules_for(hands.deal), tuple(warnings))


def read_and_warn(
    deal: DealLike, rules: RulesSource, house_rules: Mapping[str, object], dealt: str = "blocks"
) -> tuple[str, Rules]:
    """`read_deal_under`, with its warnings sent to the log."""
    read = read_deal_under(deal, rules, house_rules, dealt)
    _warn(read.warnings)
    return read.deal, read.rules


def read_partial_deal(
    deal: DealLike,
    rules: RulesSource = None,
    house_rules: Mapping[str, object] | None = None,
    dealt: str = "blocks",
) -> tuple[str, Rules]:
    """Read a deal in which `?` is an unknown card, and a lone `?` holds all the cards left.

    Every unknown card comes back as one `?`. The rules have the deck that they are drawn from.
    """
    expected = replace(Expected.of(rules, house_rules or {}, dealt), allows_unknown_cards=True)
    hands, expected = _read(deal, expected)
    _warn(hands.warnings)
    if UNKNOWN not in hands.deal:
        _warn([deck_warning(hands.deal, expected.deck)])
        return hands.deal, expected.rules_for(hands.deal)
    filled = _filled(hands.deal.split("/"), expected.rules.deck)
    return "/".join(filled), replace(expected.rules, players=len(filled))


def _warn(warnings: Sequence[str | None]) -> None:
    for warning in filter(None, warnings):
        _log.warning("%s", warning)


def _filled(hands: list[str], deck: Deck) -> list[str]:
    """Share the cards left among the hands that are a lone `?`, as a dealer would."""
    written = "".join(hand for hand in hands if hand != UNKNOWN)
    for card, count in Counter(written.replace(UNKNOWN, "")).items():
        if count > (most := deck.cards.count(card)):
            raise InputError(
                f"This deal has {counted(count, CARD_NAMES[PENALTY[card]])}, and the {deck} deck "
                f"has {most}. Correct the deal, or name its deck."
            )
    lone, left = hands.count(UNKNOWN), deck.size - len(written)
    if left < lone or (left and not lone):
        raise InputError(
            f"This deal has {counted(len(written) + lone, 'card')}, and the {deck} deck has "
            f"{deck.size:,}. Name its deck, or write a lone ? for a hand with all the cards left."
        )
    sizes = iter(hand_sizes(left, lone) if lone else [])
    return [UNKNOWN * next(sizes) if hand == UNKNOWN else hand for hand in hands]


def _read(deal: DealLike, expected: Expected) -> tuple[Hands, Expected]:
    """The hands, and `expected` with any rules that a link or a game brings."""
    if isinstance(deal, Game | Entry):
        changes = deal.rules.changes_to_play if isinstance(deal, Game) else {}
        stated = {name: str(value) for name, value in changes.items()}
        return Hands(deal.deal, if_not_dealt(expected)), expected.with_stated(stated)
    text = as_text(deal, expected)
    try:
        return read_written(text, expected)
    except InputError:
        if found := _deal_within(text, expected):
            return found
        raise


def as_text(deal: object, expected: Expected) -> str:
    if isinstance(deal, str):
        return deal
    parts = _as_list(deal)
    if parts and all(isinstance(part, str) for part in parts):
        standard = "/".join(parts)
        is_hands = len(parts) <= MAX_PLAYERS and standard.count("/") < len(parts)
        return standard if is_hands and STANDARD_FORM.fullmatch(standard) else joined(parts)
    rows = [*map(_as_list, parts)] if parts and _as_list(parts[0]) else [parts]
    if not all(row and all(type(n) is int and 0 <= n < len(CARDS) for n in row) for row in rows):
        raise InputError(
            "A deal is text, a row of penalties from 0 to 9, or a list of hands in either form; "
            f"not {quoted(deal)}."
        )
    hands = ["".join(CARDS[penalty] for penalty in row) for row in rows]
    if len(hands) == 1:  # a row is a whole deck, whichever deck that is
        whole = replace(expected.rules, deck=read_deck(Deck.of(hands[0]).counts))
        hands = shared_out(hands[0], replace(expected, rules=whole, given=frozenset({"deck"})))
    return "/".join(hands)


def _as_list(items: Any) -> list[Any]:
    """Empty unless they are in order. NumPy's arrays and numbers become Python's."""
    items = items.tolist() if hasattr(items, "tolist") else items
    if not isinstance(items, Iterable) or isinstance(items, Mapping | Set | str | bytes):
        return []
    return [each.tolist() if hasattr(each, "tolist") else each for each in items]


def _deal_within(text: str, expected: Expected) -> tuple[Hands, Expected] | None:
    """A deal that was pasted with its title or its counts, if there is no doubt which it is."""
    deals, unread = read_deal_list(text, expected) if len(text) <= MAX_DEAL_CHARACTERS else ([], [])
    if len(deals) != 1 or any(each.is_a_typo for each in unread):
        return None
    hands, beside = deals[0].hands, [quoted(each.text) for each in unread[:3]]
    beside += ["what is claimed of it"] * bool(deals[0].statements)
    warning = f"Only the deal was read, and not {' or '.join(beside)}."
    return replace(hands, warnings=hands.warnings + (warning,) * bool(beside)), deals[0].expected
