"""Playing cards, and the many ways that people write them."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass

from cardlab.core.errors import InputError, quoted, suggestion

ACE, JACK, QUEEN, KING = 1, 11, 12, 13
RANK_LABELS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
SUITS = ("clubs", "diamonds", "hearts", "spades")
RED_SUITS = ("diamonds", "hearts")
SUIT_SIGNS = dict(zip(SUITS, "♣♦♥♠", strict=True))

MAX_CARD_LIST_CHARACTERS = 20_000

_RANK_WORDS = (
    "ace", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten",
    "jack", "queen", "king",
)  # fmt: skip
_RANK_BY_NAME = {
    **{label.lower(): rank for rank, label in enumerate(RANK_LABELS, 1)},
    **{word: rank for rank, word in enumerate(_RANK_WORDS, 1)},
    "t": 10,
    "deuce": 2,
    "knave": JACK,
}
_SUIT_BY_NAME = {
    name: suit
    for suit, hollow_sign in zip(SUITS, "♧♢♡♤", strict=True)
    for name in (suit, suit[:-1], suit[0], SUIT_SIGNS[suit], hollow_sign)
} | {"❤": "hearts"}


def _any_of(names: Iterable[str]) -> str:
    return "|".join(sorted(names, key=len, reverse=True))


_RANK, _SUIT = _any_of(_RANK_BY_NAME), _any_of(_SUIT_BY_NAME)
# A card ends at a separator or after a suit, so "11" is refused rather than read as two cards.
_CARD = re.compile(
    rf"({_RANK})(?:(?:\s+of\s+|\s*)({_SUIT})(?![a-z])|({_SUIT})(?={_RANK})|(?![a-z0-9]))"
)
_SEPARATORS = re.compile(r"(?:[\s,;\[\]()\"'“”‘’]|\band\b)*")


@dataclass(frozen=True)
class Card:
    """Rank 1 (ace) to 13 (king). The suit is None where it is unknown or does not matter."""

    rank: int
    suit: str | None = None

    def __post_init__(self) -> None:
        if self.rank not in range(ACE, KING + 1) or self.suit not in (None, *SUITS):
            raise InputError(
                f"A card has a rank from 1 to 13 and a suit such as 'hearts', "
                f"not {quoted(self.rank)} and {quoted(self.suit)}."
            )

    def __str__(self) -> str:
        return self.label + (SUIT_SIGNS[self.suit] if self.suit else "")

    @property
    def label(self) -> str:
        return RANK_LABELS[self.rank - 1]

    @property
    def is_red(self) -> bool:
        return self.suit in RED_SUITS


# What a caller may pass for several cards: "3♦ 9s", or a list of cards or of their names.
Cards = str | Card | Iterable[str | int | Card]


def without_invisibles(text: str) -> str:
    """Drop the variation selectors and zero-width marks that come along with pasted text."""
    if text.isascii():
        return text
    return "".join(c for c in text if unicodedata.category(c) != "Cf" and c not in "\ufe0e\ufe0f")


def read_cards(*groups: Cards | int) -> tuple[Card, ...]:
    """Read `10h, Th, q♠, ace of spades, 7`, whether given one by one or in lists."""
    words: list[object] = []
    for group in groups:
        words += group if isinstance(group, Iterable) and not isinstance(group, str) else [group]
    # Joined first, because a shell splits an unquoted `ace of spades` into three words.
    text = " ".join(map(str, words))
    if len(text) > MAX_CARD_LIST_CHARACTERS:
        raise InputError(f"A list of cards may have {MAX_CARD_LIST_CHARACTERS:,} characters.")
    text = without_invisibles(text).lower()
    found = []
    place = _after_separators(text, 0)
    while place < len(text):
        match = _CARD.match(text, place)
        if match is None:
            word = re.split(r"[\s,;]", text[place:])[0]
            raise InputError(
                f"{quoted(word)} is not a card. Write cards like 10h, q♠, 7 or 'ace of spades'."
                + suggestion(word, [*_RANK_WORDS, *SUITS])
            )
        found.append(Card(_RANK_BY_NAME[match[1]], _SUIT_BY_NAME.get(match[2] or match[3])))
        place = _after_separators(text, match.end())
    return tuple(found)


def _after_separators(text: str, place: int) -> int:
    match = _SEPARATORS.match(text, place)
    return match.end() if match else place
