"""The lines of a file of deals, and its limits."""

import functools
import re
from collections.abc import Iterator

from cardlab.beggar.catalogue import entries_by_name
from cardlab.core.cards import without_invisibles
from cardlab.core.errors import InputError

MAX_DEALS = 500_000
MAX_LINE_CHARACTERS = 50_000
MAX_SKIPPED_LINES = 10_000

# A line that is drawn under a title or a header.
is_ruler = re.compile(r"[-=_*+|:,;()\[\]\s─]{3,}").fullmatch
# A rank such as `#1` starts no remark, and nor does a spreadsheet's `#N/A`.
is_remark = re.compile(r"""[\s,;"'(]*(#(?!\d|[A-Z]+[?!]|N/A|DIV/0)|sep=|```)""").match

_COLOUR = re.compile(r"\x1b\[[\d;]*m")
_LATEX = re.compile(r"\\(?:begin|end|medskip).*|\\parbox\S*?\}|\\[a-z]+\*?|[{}$\\]")


class Source:
    """Blank `lines` are empty. `line` is the last one taken, and an error is about `blamed`."""

    def __init__(self, text: str) -> None:
        text = _COLOUR.sub("", without_invisibles(text).replace("\0", " "))
        text = text.removeprefix("> ").replace("\n> ", "\n")  # as a forum quotes
        self.text = (
            _LATEX.sub("", text).replace(" & ", " | ") if "\\begin{tabular" in text else text
        )
        self.lines = [
            line if line.strip(" \t,;\"'()\u00a0") else "" for line in self.text.split("\n")
        ]
        self.line = self.blamed = self._last_number = 0

    @functools.cached_property
    def has_runs(self) -> bool:
        """Whether any deal is in letters, with `-` or `C` for a plain card, or in long digits."""
        return bool(re.search("(?i)[JQKA](--|CC)|(--|CC)[JQKA]|[0-4]{20}", self.text))

    def __iter__(self) -> Iterator[str]:
        """Take each line that is not blank. The caller may move `line` on, past some."""
        if len(self.lines) > MAX_DEALS:
            check_count(self._fewest_deals())
        while self.line < len(self.lines):
            self.blamed = self.line = self.line + 1
            if line := self.lines[self.line - 1]:
                yield line

    def ahead(self, most: int) -> Iterator[tuple[int, str]]:
        """Of the next `most` lines, those that are not blank, with their numbers."""
        lines = enumerate(self.lines[self.line : self.line + most], self.line + 1)
        return (each for each in lines if 0 < len(each[1]) <= MAX_LINE_CHARACTERS)

    def next_row(self) -> str:
        """The next line that is not blank, a ruler or a remark, if it is near."""
        for line in self.lines[self.line : self.line + 10]:
            if 0 < len(line) <= MAX_LINE_CHARACTERS and not (is_ruler(line) or is_remark(line)):
                return line
        return ""

    def is_numbered(self, number: int) -> bool:
        """Whether a deal's line starts with a number that counts the deals, or the lines."""
        if re.match(rf"[\s|]*{self._last_number + 1}\b", self.lines[number - 1]):
            self._last_number += 1
            if self._last_number > 1:
                return True
        lines = self.lines[max(number - 3, 0) : number + 2]
        starts = [re.match(r"[\s|]*(\d{1,18})\b", line) for line in lines]
        offsets = {at: int(start[1]) - at for at, start in enumerate(starts) if start}
        own, others = offsets.pop(min(number - 1, 2), -MAX_DEALS), list(offsets.values())
        return bool(others) and others.count(own) >= min(2, len(others))

    def _fewest_deals(self) -> int:
        """A quick count that errs on the low side."""
        hand, names = "[-JQKAC0-4]{20}", "|".join(entries_by_name())
        deal = rf"(?m)^(?!#)(?=.*[JQKA1-9])(?:{names}|.*?(?:[-JQKA] ?/|{hand}[^#]{{,30}}?{hand})).*"
        return sum(1 for _ in re.finditer(deal, self.text))


def check_count(deals: int) -> None:
    if deals > MAX_DEALS:
        raise InputError(f"this is over the limit of {MAX_DEALS:,} deals. Split it into parts.")


def split_remark(line: str) -> tuple[str, str]:
    """The line up to any remark at its end, and that remark if it has a number."""
    remark = re.search(r"(?<=\s)#(?!\d|N/A|DIV/0).*", line) if "#" in line else None
    if not remark:
        return line, ""
    return line[: remark.start()], remark[0] if re.search(r"\d", remark[0]) else ""
