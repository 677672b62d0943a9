"""The lines of a file of deals, held to their limits before any is read."""

import functools
import itertools
import re
from collections.abc import Iterator

from cardlab.core.cards import without_invisibles
from cardlab.core.errors import InputError

MAX_FILE_BYTES = 64_000_000
MAX_DEALS = 500_000
MAX_LINE_CHARACTERS = 50_000
MAX_SKIPPED_LINES = 10_000

_RUINED = re.compile(r"#(NAME\?|VALUE!|REF!|ERROR!|N/A|DIV/0!)|Err:5\d\d|\b\d[.,]\d+E\+\d+", re.I)
_TRAILING_REMARK = re.compile(r"(?<=\s)#(?!\d).*")
_RULER = re.compile(r"[-=_*+|:,;()\[\]\s─]{3,}")
_REMARK = re.compile(r"""[\s,;"'(]*(#(?!\d)|sep=|```)""")
# For counting, each takes the rest of its line: a slash between cards, a name, and long hands.
_SLASH = re.compile(r"/(?:(?<=[-JQKA]/)| ?[-JQKA]).*")
_NAME = re.compile(r"(?m)^[a-z]\w*-[a-z-]*\d.*")
_RUNS = re.compile(r"([-JQKAC0-4jqka]{20,})(.{1,15}?[-JQKAC0-4jqka]{20})?.*")
_IN_DASHES = re.compile(r"(?i)[JQKA](--|CC)|(--|CC)[JQKA]")
_LONGEST_HAND = 30
_MOST_LINES_A_ROW = 100


class Source:
    """`line` is the number of the line that was last taken."""

    def __init__(self, text: str, name: str) -> None:
        if text.count("\n") >= MAX_DEALS and _has_too_many_deals(text):
            raise InputError(f"{name} has {_too_many()}")
        self._lines, self.line = without_invisibles(text).split("\n"), 0
        for number, line in enumerate(self._lines, 1):
            if len(line) > MAX_LINE_CHARACTERS:
                raise InputError(
                    f"{name}, line {number}: a line may have {MAX_LINE_CHARACTERS:,} characters."
                )

    @functools.cached_property
    def has_dashes(self) -> bool:
        """Whether any deal is written in letters, with a dash or a `C` for a plain card."""
        return any(map(_IN_DASHES.search, self._lines))

    def take(self) -> str | None:
        """The next line that is not blank."""
        self.line, line = next(self.ahead(), (len(self._lines), None))
        return line

    def ahead(self) -> Iterator[tuple[int, str]]:
        """The lines to come that are not blank, with their numbers."""
        for index in range(self.line, len(self._lines)):
            if not _is_blank(self._lines[index]):
                yield index + 1, self._lines[index]

    def next_row(self) -> str:
        """The line that would be the first row, if the last one taken were a header."""
        near = (line for _, line in itertools.islice(self.ahead(), _MOST_LINES_A_ROW))
        return next((line for line in near if not is_ruler(line) and not is_remark(line)), "")

    def follows_blank_line(self) -> bool:
        return self.line < 2 or _is_blank(self._lines[self.line - 2])

    def is_numbered(self, number: int) -> bool:
        """Whether a line starts with a number that its neighbours count up to or on from."""
        above, own, below = (self._first_number(number + step) for step in (-1, 0, 1))
        return own is not None and (above == own - 1 or below == own + 1)

    def _first_number(self, number: int) -> int | None:
        line = self._lines[number - 1] if 0 < number <= len(self._lines) else ""
        start = re.match(r"[\s|]*(\d{1,18})\b", line)
        return int(start[1]) if start else None

    def whole_row(self, line: str, delimiter: str) -> str:
        """The line last taken, with the further lines that a quoted cell runs over."""
        if line.count('"') % 2 == 0 or not re.search(rf'(^|{re.escape(delimiter)}) *"', line):
            return line
        for index in range(self.line, min(self.line + _MOST_LINES_A_ROW, len(self._lines))):
            line += "\n" + self._lines[index]
            if line.count('"') % 2 == 0:
                self.line = index + 1
                return line
        raise InputError("a quotation mark is not closed.")


def _has_too_many_deals(text: str) -> bool:
    """A quick count that errs on the low side."""
    text = re.sub(r"(?m)^#.*", "", text) if "#" in text else text
    if any(sum(1 for _ in sign.finditer(text)) > MAX_DEALS for sign in (_SLASH, _NAME)):
        return True
    hands = sum(
        2 if runs[2] or len(runs[1]) > _LONGEST_HAND else 1
        for runs in _RUNS.finditer(text)
        if runs[1].strip("-")
    )
    return hands > 2 * MAX_DEALS


def _too_many() -> str:
    return f"more than the limit of {MAX_DEALS:,} deals. Split it into smaller files."


def check_count(deals: int) -> None:
    if deals > MAX_DEALS:
        raise InputError(f"this makes {_too_many()}")


def _is_blank(line: str) -> bool:
    return not line.strip(" \t,;\"'()\u00a0")


def is_ruler(line: str) -> bool:
    """A line that is drawn under a title or a header."""
    return bool(_RULER.fullmatch(line))


def is_remark(text: str) -> bool:
    """A rank such as `#1` starts none."""
    return bool(_REMARK.match(text)) and not _RUINED.match(text.lstrip(" \t,;\"'("))


def split_remark(line: str) -> tuple[str, str]:
    """The line up to any remark at its end, and that remark."""
    remark = _TRAILING_REMARK.search(line) if "#" in line else None
    return (line[: remark.start()], remark[0]) if remark else (line, "")


def refuse_ruined(text: str) -> None:
    if ("#" in text or "+" in text or ":5" in text) and (ruin := _RUINED.search(text)):
        raise InputError(
            f"{ruin[0]} is what a spreadsheet leaves when it takes a deal for a formula or a "
            "number, and the deal is lost. Enter it again with an apostrophe in front."
        )
