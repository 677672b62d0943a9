"""From the text of one deal, and nothing else, to its hands in standard form."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from cardlab.beggar.decks import MAX_DECK_CARDS, PLAIN, UNKNOWN
from cardlab.beggar.notation.alphabets import (
    FROM_DIGITS,
    choose_alphabet,
    read_words,
    real_cards_in,
    refuse_runs_among_single_cards,
)
from cardlab.beggar.notation.expected import Expected
from cardlab.beggar.notation.layout import find_layout
from cardlab.beggar.notation.packs import in_standard_form
from cardlab.beggar.notation.words import (
    HAND_BREAK,
    UnreadableError,
    labels_in,
    tidied,
    without_labels,
)
from cardlab.beggar.rules import MAX_PLAYERS, dealt
from cardlab.core.cards import without_invisibles
from cardlab.core.errors import InputError, quoted
from cardlab.core.values import counted

MAX_DEAL_CHARACTERS = 20_000

STANDARD_FORM = re.compile(r"[-JQKA5-9]+(?:/[-JQKA5-9]+)+")

# The commonest other ways to write two hands, read quickly for the sake of long files.
_USUAL_FORMS = re.compile(
    r"([-JQKA]+)[\s,;]([-JQKA]+)"
    r"|(?:[Pp]layer |[Pp])1: *([-JQKA]+)\s+(?:[Pp]layer |[Pp])2: *([-JQKA]+)"
    r"|(?=\d*00)([0-4]+)[-/\s,;]([0-4]+)"
)
_LIST_ITEM = re.compile(r"(?m)^(?P<mark> *(?:[-*•]|(?P<number>\d{1,3})[.)])[ \t]+)(?P<card>.*\S)")
_DIGITS_OR_RANKS = "The digits were read as penalties. If they are ranks, put spaces between them."
_LABEL_OF_A_DEAL = re.compile("(MY |THE )?(DEAL|HANDS|CARDS|DECK|GAME|POSITION)")


@dataclass(frozen=True, slots=True)
class Hands:
    """`deal` is in standard form."""

    deal: str
    warnings: tuple[str, ...] = ()


def read_hands(typed: str, expected: Expected) -> Hands:
    if len(typed) > MAX_DEAL_CHARACTERS:
        raise InputError(f"A deal may be written in at most {MAX_DEAL_CHARACTERS:,} characters.")
    typed = without_invisibles(typed)
    try:
        standard = typed.strip(" \t\n'\"")
        known = standard.replace(UNKNOWN, PLAIN) if expected.allows_unknown_cards else standard
        if STANDARD_FORM.fullmatch(known):
            are_ranks = PLAIN not in standard and re.search("[5-9]", standard)
            is_unclear = are_ranks and not expected.is_whole_deck(standard)
            hands = Hands(standard, if_not_dealt(expected) + (_DIGITS_OR_RANKS,) * bool(is_unclear))
        elif expected.dealt == "blocks" and (usual := _USUAL_FORMS.fullmatch(standard)):
            hands = Hands("/".join(filter(None, usual.groups())).translate(FROM_DIGITS))
        else:
            hands = _read(typed, expected)
    except UnreadableError as error:
        raise InputError(error.shown_in(typed)) from error
    _check_size(hands.deal, expected)
    return hands


def joined(parts: Sequence[str]) -> str:
    """Hands given one by one, or one deal that a shell has split at its spaces."""
    return (HAND_BREAK if any(len(part.split()) > 1 for part in parts) else " ").join(parts)


def if_not_dealt(expected: Expected) -> tuple[str, ...]:
    """The warning for hands that are given, when they were to be dealt."""
    how = "alternately" if expected.dealt == "alternate" else "face down"
    warning = (
        f"The cards were not dealt {how}, because they are already divided into hands. "
        "To have them dealt, write them as one run."
    )
    return () if expected.dealt == "blocks" else (warning,)


def _read(typed: str, expected: Expected) -> Hands:
    labels = labels_in(text := tidied(_without_list_marks(typed)))
    text = without_labels(text, labels)
    if UNKNOWN in text and not expected.allows_unknown_cards:
        raise UnreadableError(
            text.index(UNKNOWN), "every card must be known here. Only odds takes ? for a card."
        )
    alphabet = choose_alphabet(text, expected.deck)
    if not (words := read_words(text, typed, alphabet, expected.deck)):
        raise InputError("The deal is empty.")
    marked = re.sub(r"[\s,;]", "", text.replace("-", "/") if alphabet == "digits" else text)
    if len(labels) < 2 and "" in (parts := re.split("[/|]", marked.strip("|"))):
        raise InputError(f"Hand {parts.index('') + 1} has no cards.")
    layout = find_layout(words, labels, expected)
    warnings = [layout.note] if layout.note else []
    cards = [[card for word in hand for card in word.cards] for hand in layout.hands]
    if alphabet == "ranks":
        refuse_runs_among_single_cards(layout.hands)
        hands, slips = in_standard_form(cards, expected.deck)
        warnings += slips
    else:
        hands = list(map("".join, cards))
    if len(hands) == 1:
        hands = shared_out(hands[0], expected)
    else:
        warnings += if_not_dealt(expected)
    if len(labels) == 1 and not _LABEL_OF_A_DEAL.fullmatch(labels[0].name):
        warnings.append(f"The label {quoted(typed[labels[0].start : labels[0].end])} was not read.")
    return Hands("/".join(hands), tuple(warnings))


def _without_list_marks(typed: str) -> str:
    """Bullets or numbers before a real card to a line become spaces, so that places are kept."""
    items = [item for item in _LIST_ITEM.finditer(typed) if len(real_cards_in(item["card"])) == 1]
    lines = [line for line in typed.splitlines() if line.strip() and not line.strip().endswith(":")]
    # A few lines such as `- J` could be as many hands of two cards.
    if not MAX_PLAYERS < len(items) == len(lines):
        return typed
    previous = 0
    for item in items:
        if item["number"] and int(item["number"]) not in (1, previous + 1):
            raise UnreadableError(item.start("number"), "this is out of order. Renumber the cards.")
        previous = int(item["number"] or 0)
    return _LIST_ITEM.sub(lambda item: " " * len(item["mark"]) + item["card"], typed)


def shared_out(cards: str, expected: Expected) -> list[str]:
    players = expected.rules.players
    if cards == UNKNOWN:
        return [UNKNOWN] * players
    if expected.dealt != "blocks" and len(cards) >= players:
        step = -1 if expected.dealt == "face-down" else 1  # the last card dealt is then on top
        return [cards[seat::players][::step] for seat in range(players)]
    if any(len(cards) == deck.size for deck in expected.usual_decks) or expected.is_whole_deck(
        cards
    ):
        return list(dealt(cards, players).hands)
    advice = "Put a / between the hands, or name the deck with --deck."
    advice = "Add /? for the other hand." if expected.allows_unknown_cards else advice
    raise InputError(
        f"This is one hand of {counted(len(cards), 'card')}, and not a whole deck to share out. "
        + advice
    )


def _check_size(deal: str, expected: Expected) -> None:
    hands = deal.count("/") + 1
    if hands > MAX_PLAYERS:
        raise InputError(
            f"This reads as {hands} hands, and at most {MAX_PLAYERS} can play. Write one whole "
            "hand after the other, with a / between the hands and nowhere else."
        )
    if expected.players not in (None, hands):
        raise InputError(
            f"This deal has {hands} hands, not {expected.players}. Correct the number of players, "
            "or put a / between the hands and nowhere else."
        )
    if (size := len(deal) - hands + 1) > MAX_DECK_CARDS:
        raise InputError(f"A deal may have {MAX_DECK_CARDS:,} cards, and this has {size:,}.")
