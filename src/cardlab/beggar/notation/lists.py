"""From a file's text to its deals and their claims, or to a message that names the line."""

import csv
import re
from dataclasses import dataclass, field, replace

from cardlab.beggar.notation.blocks import Block, take_block
from cardlab.beggar.notation.claims import Reading
from cardlab.beggar.notation.counts import is_only_a_claim, states_a_claim
from cardlab.beggar.notation.expected import Expected
from cardlab.beggar.notation.hands import Hands
from cardlab.beggar.notation.line import find_cards
from cardlab.beggar.notation.references import read_written
from cardlab.beggar.notation.source import (
    MAX_SKIPPED_LINES,
    Source,
    check_count,
    is_remark,
    is_ruler,
    refuse_ruined,
    split_remark,
)
from cardlab.beggar.notation.table import Header, cells_of
from cardlab.beggar.notation.unread import Unread, words_of, worth_naming
from cardlab.core.errors import InputError

# `Total turns: 245` is about one game, and a line with a deal is no total.
_TOTAL = re.compile(
    r"\W*(grand )?(totals?|sum|mean|average|median)\b(?! (cards|turns|tricks)|.*(--|/|\d{12}))",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class Listed:
    """A deal of a file, as it was `written` and as it was read, with the ways to read its claim."""

    line: int
    written: str
    hands: Hands
    expected: Expected
    readings: tuple[Reading, ...] = ()


@dataclass
class DealList:
    deals: list[Listed] = field(default_factory=list)
    unread: list[Unread] = field(default_factory=list)


def read_deal_list(text: str, name: str, expected: Expected) -> DealList:
    reader = _Reader(Source(text, name), expected)
    try:
        reader.read()
    except (InputError, csv.Error) as error:
        raise InputError(f"{name}, line {reader.blamed}: {error}") from None
    if not reader.found.deals:
        skipped = [each for each in reader.found.unread if each.kind == "line"]
        first = f" Line {skipped[0].line}: {skipped[0]}" if skipped else ""
        raise InputError(f"{name} holds no deals.{first} Write a deal like --J-Q/K--A-.")
    return _without_winners_from_zero(reader.found)


def _without_winners_from_zero(found: DealList) -> DealList:
    """A winner of 0 means that players count from 0, or that nobody won: it cannot be told."""
    for listed in found.deals:
        if any(reading.counts.winner == 0 for reading in listed.readings):
            unread = Unread(listed.line, "winners", ("winner", "0"))
            return DealList(list(map(_without_winner, found.deals)), [*found.unread, unread])
    return found


def _without_winner(listed: Listed) -> Listed:
    readings = [replace(each, counts=replace(each.counts, winner=None)) for each in listed.readings]
    return replace(listed, readings=tuple(readings))


class _Reader:
    """Takes lines one by one. Each is a row, a deal, a header or a claim, or is named as skipped.

    `blamed` is the line that an error is about.
    """

    def __init__(self, source: Source, expected: Expected) -> None:
        self.source, self.expected, self.found, self.blamed = source, expected, DealList(), 0
        self.header: Header | None = None
        # The last deal outside a table, which the lines below it may still add claims to.
        self.block: Block | None = None
        # In a file that starts with a claim, claims wait here for the deal below them.
        self.claims_come_first = False
        self.waiting: list[tuple[int, str]] = []
        self.skipped = 0

    def read(self) -> None:
        while (line := self.source.take()) is not None:
            self.blamed = self.source.line
            if self.waiting and self.source.follows_blank_line():
                self._end_paragraph()
            if not (self.header and self._read_row(self.header, line)):
                self._read_line(line)
        self._end_paragraph()
        self._close_block()
        for number, line in self.waiting:
            self._skip(number, line)

    def _read_row(self, header: Header, line: str) -> bool:
        """False if the line is no row of this table."""
        if is_ruler(line):
            return True
        row = cells_of(self.source.whole_row(line, header.delimiter), header.delimiter)
        if row == header.headings:
            return True
        written, fits = header.written_deal(row), len(row) == len(header.headings)
        refuse_ruined(written)
        if not fits and (is_remark(line) or header.delimiter == " "):
            return False
        try:
            expected = self.expected.with_stated(header.stated_rules(row))
            hands, expected = read_written(written, expected)
        except InputError:
            has_cells = fits or header.delimiter in line
            if has_cells and not is_remark(line) and find_cards(written, self.expected):
                raise
            return False
        self._add(Listed(self.blamed, written, hands, expected, header.readings(row)))
        return True

    def _read_line(self, line: str) -> None:
        if is_remark(line):
            # A remark is no part of the list, but a number in it might be a claim.
            is_header = re.search("(?i)deal|card|turn|trick", line) and self._open_table(line)
            if not is_header and re.search(r"\d", line):
                self.found.unread.append(Unread(self.blamed, "words", tuple(words_of(line))))
            return
        refuse_ruined(split_remark(line)[0])
        if _TOTAL.match(line):
            self._skip(self.blamed, line)
        elif is_only_a_claim(line) and self._place_claim(line):
            return
        elif block := take_block(line, self.source, self.expected):
            self._open_block(block)
        elif not (is_ruler(line) or self._place_claim(line) or self._open_table(line)):
            self._skip(self.blamed, line)

    def _open_table(self, line: str) -> bool:
        first_row = self.source.next_row()
        header = Header.above(line.removeprefix("# "), first_row, self.expected)
        if not header or (is_remark(line) and not header.columns):
            return False
        self._close_block()
        self.header = header
        self.found.unread += header.unread_columns(self.blamed, first_row)
        return True

    def _open_block(self, block: Block) -> None:
        self._close_block()
        self.header, self.block = None, block
        self._hand_over_claims(block)

    def _place_claim(self, line: str) -> bool:
        """False if the line claims nothing, or if it is not clear of which deal."""
        if not states_a_claim(line):
            return False
        is_plain = is_only_a_claim(line)
        if is_plain and (self.claims_come_first or not (self.block or self.found.deals)):
            self.claims_come_first = True
            self.waiting.append((self.blamed, line))
        elif self.block and (is_plain or not self.source.follows_blank_line()):
            self.block.add_claim(line)
        else:
            return False
        return True

    def _end_paragraph(self) -> None:
        """Claims between a deal and a blank line are about that deal, and not the next."""
        if self.block and self.waiting and self.waiting[0][0] == self.block.last_line + 1:
            self._hand_over_claims(self.block)

    def _hand_over_claims(self, block: Block) -> None:
        for _, claim in self.waiting:
            block.add_claim(claim)
        self.waiting = []

    def _close_block(self) -> None:
        if block := self.block:
            blamed, self.blamed = self.blamed, block.line
            readings = block.readings()
            self._add(Listed(block.line, block.written, block.hands, block.expected, readings))
            self.block, self.blamed = None, blamed

    def _add(self, listed: Listed) -> None:
        self.found.deals.append(listed)
        self.skipped = 0
        check_count(len(self.found.deals))

    def _skip(self, number: int, line: str) -> None:
        self.skipped += 1
        if self.skipped > MAX_SKIPPED_LINES:
            raise InputError(f"{MAX_SKIPPED_LINES:,} lines in a row have held no deal.")
        if worth_naming(words := words_of(line)):
            self.found.unread.append(Unread(number, "line", tuple(words)))
