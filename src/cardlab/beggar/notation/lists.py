"""From a file's text to its deals and their claims, or to a message that names the line."""

import contextlib
import csv
import json
import re
from typing import NamedTuple

from cardlab.beggar.notation.between import Gap, give_claims
from cardlab.beggar.notation.blocks import Listed, NotADealError, take_deal
from cardlab.beggar.notation.claims import Statement, is_a_line_of_claims
from cardlab.beggar.notation.expected import Expected
from cardlab.beggar.notation.finder import MANY_CARDS, find_cards, may_hold_cards
from cardlab.beggar.notation.hands import STANDARD_FORM
from cardlab.beggar.notation.source import (
    MAX_LINE_CHARACTERS,
    MAX_SKIPPED_LINES,
    Source,
    check_count,
    is_remark,
    is_ruler,
)
from cardlab.beggar.notation.table import Header, json_rows
from cardlab.beggar.notation.unread import Unread
from cardlab.core.errors import InputError

_LOST_DEAL = re.compile(
    r'(?<![^,;\t"])(#(NAME\?|VALUE!|REF!|ERROR!)|Err:5\d\d|\d[.,]\d+E\+[2-9]\d) *(?![^,;\t"])'
)
# Headings have no numbers, apart from those of players.
_NUMBER = re.compile(r"[0-9](?:[0-9]{2}|(?<=\b[1-9])[1-9])")
_TWO_WORDS = re.compile(r"\w[^\w-]+\w")
_DEAL = re.compile(r'(?i)\bdeal"? *([,;|\t]|$)')
_MOST_LINES_A_ROW = 100


class DealList(NamedTuple):
    deals: list[Listed]
    unread: list[Unread]


def read_deal_list(
    text: str, name: str, expected: Expected, may_be_empty: bool = False
) -> DealList:
    """If it `may_be_empty`, a table with no rows is no error."""
    reader = _Reader(source := Source(text), expected)
    try:
        reader.read()
    except (InputError, csv.Error) as error:
        where = f"{name}, line {source.blamed}" if source.blamed else name
        raise InputError(f"{where}: {error}") from None
    skipped = [each for each in reader.unread if each.kind == "line"]
    if not reader.deals and not (may_be_empty and reader.header and not skipped):
        first = min(skipped, key=lambda each: not each.advice, default=None)
        cause = f" On line {first.line}, {first}" if first else ""
        raise InputError(f"{name} holds no deals.{cause} Write a deal like --J-Q/K--A-.")
    return DealList(reader.deals, sorted(reader.unread, key=lambda each: each.line))


def _is_in_a_column(line: str, number: int, skipped: list[Unread]) -> bool:
    """A deal with a card to a line does not start below three such lines that started none."""
    if len(line.strip()) > 2 or len(skipped) < 3 or skipped[-3].line != number - 3:
        return False
    return all(len(each.written.strip()) <= 2 for each in skipped[-3:])


class _Reader:
    """Each line is JSON, a row, the start of a deal or a header, or else it is in a gap."""

    def __init__(self, source: Source, expected: Expected) -> None:
        self.source, self.expected = source, expected
        self.deals: list[Listed] = []
        self.unread: list[Unread] = []
        self.header: Header | None = None
        self.gaps = [Gap(None, [], None)]

    def read(self) -> None:
        if not self._read_json(self.source.text, 1):
            for line in self.source:
                if "{" not in line or not self._read_json(line, self.source.line):
                    self._read_line(line)
        self.unread += give_claims(self.gaps, self.source)
        self._drop_winners_counted_from_zero()

    def _read_line(self, line: str) -> None:
        if len(line) > MAX_LINE_CHARACTERS:
            raise InputError(f"a line may have {MAX_LINE_CHARACTERS:,} characters.")
        number, reason, skipped = self.source.line, "", self.gaps[-1].lines
        try:
            if self.header and self._read_row(self.header, line):
                return
            may_start = may_hold_cards(line) and not _is_in_a_column(line, number, skipped)
            if may_start and (listed := take_deal(line, self.source, self.expected)):
                self.header = None
                self._add(listed, listed.unread)
                return
        except NotADealError as error:
            reason = str(error)
        if ("#" in line or "E+" in line or "Err:" in line) and (lost := _LOST_DEAL.search(line)):
            raise InputError(
                f"{lost[1]} is what a spreadsheet leaves when it takes a deal for a formula or a "
                "number, and the deal is lost. Enter it again with an apostrophe in front."
            )
        if not line.startswith("```") and not self._open_table(line):
            skipped.append(Unread(number, "line", line, reason))
            if len(skipped) > MAX_SKIPPED_LINES:
                raise InputError(f"{MAX_SKIPPED_LINES:,} lines in a row have held no deal.")

    def _open_table(self, line: str) -> bool:
        """False unless the line is headings, which name a deal or stand over cards."""
        if _NUMBER.search(line) or not _TWO_WORDS.search(line):
            return False
        row, names_a_deal = self.source.next_row(), "deal" in line.lower() and _DEAL.search(line)
        if not (names_a_deal or may_hold_cards(row)) or is_a_line_of_claims(line):
            return False
        header = Header.above(line.removeprefix("# "), row, self.expected)
        if not header or (line.startswith("#") and set(header.names) <= {"", "deal"}):
            return False
        self.header = header
        self.gaps.append(Gap(None, [], None))
        self.unread += header.unread_columns(self.source.line, header.cells(row))
        return True

    def _read_row(self, header: Header, line: str) -> bool:
        """False if the line is no row of this table."""
        row = header.cells(self._with_quoted_lines(line, header.delimiter))
        fits = len(row) == len(header.names)
        if row == header.headings or is_ruler(line):
            return True
        if "later position" in header.names:
            raise NotADealError("It is a position in the middle of a game.")
        if not fits and (
            is_remark(line) or header.delimiter not in line or header.delimiter == " "
        ):
            return False
        if not (
            STANDARD_FORM.fullmatch(written := header.written_deal(row)) or may_hold_cards(written)
        ):
            return False
        try:
            listed = header.read_deal(self.source.blamed, row, self.expected)
        except InputError:
            found = find_cards(written, self.expected)
            if found and found.size >= MANY_CARDS and not is_remark(line):
                raise
            return False
        self._add(listed, header.add_claims(listed, row))
        return True

    def _with_quoted_lines(self, line: str, delimiter: str) -> str:
        """With the further lines that a quoted cell runs over."""
        if line.count('"') % 2 == 0 or not re.search(rf'(^|{re.escape(delimiter)}) *"', line):
            return line
        for number, more in self.source.ahead(_MOST_LINES_A_ROW):
            line += "\n" * (number - self.source.line) + more
            self.source.line = number
            if line.count('"') % 2 == 0:
                return line
        raise InputError("a quotation mark is not closed.")

    def _read_json(self, text: str, line: int) -> bool:
        """False unless the text is JSON with deals in it."""
        rows = []
        if re.match(r"\s*[\[{]", text) and ('"deal"' in text or '"position"' in text):
            with contextlib.suppress(ValueError, RecursionError):
                rows = list(json_rows(json.loads(text)))
        if not any(header.deal for header, _ in rows):
            return False
        places, place, seen = re.finditer('"(deal|position)"', text), 0, set()
        for header, row in rows:
            if header.deal and (key := next(places, None)):
                line, place = line + text.count("\n", place, key.start()), key.start()
            self.source.blamed = line
            if header not in seen:
                seen.add(header)
                self.unread += header.unread_columns(line, row)
            if header.deal:
                self.header, listed = header, header.read_deal(line, row, self.expected)
                self._add(listed, header.add_claims(listed, row))
        self.header = None
        return True

    def _add(self, listed: Listed, unread: tuple[str, ...]) -> None:
        self.deals.append(listed)
        check_count(len(self.deals))
        if unread:
            self.unread.append(Unread(listed.line, "words", " ".join(unread)))
        neighbour, gap = None if self.header else listed, self.gaps.pop()
        self.gaps += [gap._replace(below=neighbour)] if gap.lines else []
        self.gaps.append(Gap(neighbour, [], None))

    def _drop_winners_counted_from_zero(self) -> None:
        """A winner of 0 means that players count from 0, or that nobody won: it cannot be told."""
        zero = Statement("winner", 0)
        if first := next((listed for listed in self.deals if zero in listed.statements), None):
            self.unread.append(Unread(first.line, "winners", "winner 0"))
            for listed in self.deals:
                kept = tuple(each for each in listed.statements if each.name != "winner")
                listed.unread += ("winner",) * (kept != listed.statements)
                listed.statements = kept
