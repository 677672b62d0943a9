"""What a file holds besides deals and claims. None of it is passed over in silence."""

import re
from collections.abc import Iterable
from typing import Literal, NamedTuple

from cardlab.core.errors import quoted

# Words that say nothing beyond the deal or the claim beside them.
FILLERS = (
    "after|and|deals?|game|hands|in|is|it|last(?:ed|s)|number|of|result|takes|the|there|this|took"
    "|total|was|were|with"
)
_LONGEST_PHRASE = 80
_HOW_TO_COUNT = "Write a count as in 245 cards or 34 tricks, and not after a #."
_MESSAGES = {
    "words": "{} was not read.",
    "line": "{} was not read: it is neither a deal nor a claim about one.",
    "column": "Column {} is not checked.",
    "winners": "A winner is 0, so no winner in the file was tested. Count players from 1.",
}


class Unread(NamedTuple):
    """Some `words` of a line, a whole `line`, a table's `column`, or all of a file's `winners`."""

    line: int
    kind: Literal["words", "line", "column", "winners"]
    written: str
    advice: str = ""

    @property
    def words(self) -> tuple[str, ...]:
        return (self.written,) if self.kind == "column" else tuple(words_of(self.written))

    @property
    def text(self) -> str:
        return " ".join(self.words)

    def __str__(self) -> str:
        shown = " ".join(self.written.split()) if self.kind == "line" else self.text
        has_number = self.kind == "words" and re.search(r"(?<!/)\d", self.written)
        advice = _HOW_TO_COUNT if has_number else self.advice
        return f"{_MESSAGES[self.kind].format(as_phrase(shown))} {advice}".strip()


def words_of(text: str) -> list[str]:
    """Those that have a letter or a digit."""
    words = re.findall(r"(?:[^\s,;|\"()\[\]{}`*]|(?<=\d),(?=\d{3}(?!\d)))+", text)
    return [word for word in words if any(map(str.isalnum, word))]


def worth_naming(words: Iterable[str]) -> tuple[str, ...]:
    return tuple(word for word in words if not re.fullmatch(rf"(?i)\W*+({FILLERS})?\W*", word))


def as_phrase(text: str) -> str:
    """In quotes. If that is long, words are left out, but numbers are kept."""
    if len(text) > _LONGEST_PHRASE:
        start = text[: _LONGEST_PHRASE // 2].rpartition(" ")[0]
        numbers = re.findall(r"\b\d+(?:,\d{3})*\b", text[len(start) :])[-5:]
        text = " ... ".join([start or text[: _LONGEST_PHRASE // 2], " ".join(numbers)]).strip()
    return quoted(text, 3 * _LONGEST_PHRASE)
