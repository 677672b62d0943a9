"""The words and labels of a written deal, each with its place, so that an error can point at it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from cardlab.core.cards import RANK_OR_SUIT

# Stands between hands that were given one by one.
HAND_BREAK = "\f"
HOW_TO_DIVIDE = "Put a / between the hands."

# One character for one, so that places stay those of the text as it was typed.
_TIDY = str.maketrans(
    {
        **dict.fromkeys("‐‑−", "-"),
        **dict.fromkeys("\"'`‘’“”()[]{}\u00a0\r", " "),
        **{letter: letter.upper() for letter in "abcdefghijklmnopqrstuvwxyz"},
    }
)
CARD_NAME = re.compile(f"{RANK_OR_SUIT}|joker".upper())
# A word that may start a longer label, as in `Aunt May:`, `Mum's hand:` or `Player A:`.
_NAME = (
    rf"(?!(?:{CARD_NAME.pattern}|[CTJQKA]+) |(?:PLAYER|HAND) ?\d)(?:MY|[^\W\d_]{{3,20}})(?: S)? "
)
_LABEL = re.compile(
    r"(?<![^\s,;/|])(?:(?:PLAYER|HAND) ?\d\d?(?=\s)(?! ?[:=])|(?:PLAYER|HAND|P) ?\d\d? ?[:=]"
    rf"|(?:{_NAME}){{0,2}}(?!(?:PLAYER|HAND|P)\d)"
    r"(?:(?:\d\d?|[A-Z]) ?=(?!>)|[^\s,;/|:=]{1,20} ?:))"
)
_SEAT = re.compile(r"(?:PLAYER|HAND|P)? ?(\d\d?)")
_EXCERPT = 70


class UnreadableError(Exception):
    """Why the text cannot be read, and the place in it that is to blame."""

    def __init__(self, place: int, cause: str) -> None:
        super().__init__(place, cause)
        self.place, self.cause = place, cause

    def shown_in(self, typed: str, whole: str = "deal") -> str:
        """The message, with an excerpt that is centred on the fault."""
        typed = typed.replace(HAND_BREAK, "\n").replace("\t", " ")
        *above, before = typed[: self.place].split("\n")
        after = typed[self.place :].partition("\n")[0]
        where = f"character {len(before) + 1}"
        if "\n" in typed.strip():
            where = f"line {len(above) + 1}, {where}"
        left = before[-max(_EXCERPT // 2, _EXCERPT - len(after)) :]
        excerpt = left + after[: _EXCERPT - len(left)]
        excerpt = "".join(each if each.isprintable() else " " for each in excerpt)
        return f"At {where} of the {whole}: {self.cause}\n  {excerpt}\n  {' ' * len(left)}^"


@dataclass(slots=True)
class Word:
    """`gap` is the text between this word and the one before. `cards` are those that it holds."""

    text: str
    start: int
    gap: str
    cards: Sequence[str]


class Label(NamedTuple):
    """`name` is in capitals and has no colon."""

    name: str
    start: int
    end: int

    @property
    def seat(self) -> int | None:
        """The number in `Player 2`."""
        numbered = _SEAT.fullmatch(self.name)
        return int(numbered[1]) if numbered else None

    @property
    def is_a_player(self) -> bool:
        """A bare `2:` might instead number a whole deal."""
        return self.seat is not None and not self.name.isdigit()


def tidied(typed: str) -> str:
    """In capitals, with spaces for quotes and brackets."""
    return typed.translate(_TIDY)


def labels_in(text: str) -> list[Label]:
    """`text` must be tidied."""
    matches = _LABEL.finditer(text) if re.search("[:=]|PLAYER|HAND", text) else ()
    return [Label(match[0].rstrip(" :="), *match.span()) for match in matches]


def without_labels(text: str, labels: Sequence[Label]) -> str:
    for label in labels:
        text = text[: label.start] + " " * (label.end - label.start) + text[label.end :]
    return text
