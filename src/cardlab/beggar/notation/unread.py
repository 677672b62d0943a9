"""What a file holds besides deals and claims. None of it is passed over in silence."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from cardlab.core.errors import quoted

_LONGEST_PHRASE = 80
# Words that say nothing beyond the deal or the claim beside them.
_FILLERS = {
    "after", "and", "deal", "deals", "game", "hands", "in", "is", "it", "lasted", "lasts",
    "number", "of", "result", "takes", "the", "there", "this", "took", "total", "was", "were",
    "with",
}  # fmt: skip
_HOW_TO_NAME = "name it cards, tricks or winner"
_HOW_TO_COUNT = "Write a count as in 245 cards or 34 tricks, and not after a #."


@dataclass(frozen=True, slots=True)
class Unread:
    """Some `words` of a line, a whole `line`, a table's `column`, or all of a file's `winners`.

    A column that is `quiet` is one of those in which cardlab's own files describe a deal.
    """

    line: int
    kind: Literal["words", "line", "column", "winners"]
    words: tuple[str, ...]
    quiet: bool = False
    example: str = ""

    @property
    def text(self) -> str:
        return " ".join(self.words)

    def __str__(self) -> str:
        phrase = as_phrase(self.words)
        if self.kind == "column":
            start = f" It starts with {quoted(self.example, 30)}." if self.example else ""
            return f"Column {phrase} is not checked.{start} If it holds a claim, {_HOW_TO_NAME}."
        if self.kind == "winners":
            return "A winner is 0, so no winner in the file was tested. Count players from 1."
        if self.kind == "line":
            return f"{phrase} holds no deal, and was skipped."
        advice = f" {_HOW_TO_COUNT}" if re.search(r"\d", phrase) else ""
        return f"{phrase} was not read.{advice}"

    @property
    def shape(self) -> str:
        """The same for lines of one pattern, so that a long file's warnings can be summed up."""
        if self.kind == "column":
            return self.text
        marks = "".join("9" if re.search(r"\d", word) else "a" for word in self.words)
        return self.kind + re.sub("a+", "a", marks)


def words_of(text: str) -> list[str]:
    """Those that have a letter or a digit."""
    words = re.findall(r"(?:[^\s,;|\"()\[\]{}`*]|(?<=\d),(?=\d{3}(?!\d)))+", text)
    return [word for word in words if any(map(str.isalnum, word))]


def worth_naming(words: Sequence[str]) -> tuple[str, ...]:
    return tuple(word for word in words if word.lower().strip(".:!") not in _FILLERS)


def as_phrase(words: Sequence[str]) -> str:
    """In quotes. If that is long, words are left out, but numbers are kept."""
    text = " ".join(words)
    if len(text) > _LONGEST_PHRASE:
        start = text[: _LONGEST_PHRASE // 2].rpartition(" ")[0]
        numbers = re.findall(r"\d+(?:,\d{3})*", text[len(start) :])
        text = " ... ".join([start or text[: _LONGEST_PHRASE // 2], " ".join(numbers)]).strip()
    return quoted(text, 3 * _LONGEST_PHRASE)
