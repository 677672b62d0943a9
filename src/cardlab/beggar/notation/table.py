"""A table of deals: what its header says of each column, and what a row claims."""

import contextlib
import csv
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Self

from cardlab.beggar.notation.claims import Counts, Reading
from cardlab.beggar.notation.counts import read_count, read_winner
from cardlab.beggar.notation.expected import Expected
from cardlab.beggar.notation.line import find_cards
from cardlab.beggar.notation.unread import Unread, words_of
from cardlab.beggar.notation.words import HAND_BREAK
from cardlab.beggar.rules import MAX_PLAYERS, RULE_BOOK
from cardlab.core.errors import InputError

_UNITS = ("cards", "tricks")
_COUNTS = (*_UNITS, *(f"{part}_{unit}" for part in ("lead_in", "period") for unit in _UNITS))
_HANDS = [f"hand {seat}" for seat in range(1, MAX_PLAYERS + 1)]
_HEADINGS = {
    "deal": r"deals?|positions?|hands",
    **{name: rf"(player|hand|p)({at + 1}|{'abcdefghij'[at]})" for at, name in enumerate(_HANDS)},
    **{name: name.replace("_", "") for name in (*_COUNTS, *RULE_BOOK.rules, "winner", "outcome")},
    "cards": r"(n|num|number|numberof|total|claimed)?(cards?|turns?)(played|count|claimed)?",
    "tricks": r"(n|num|number|numberof|total|claimed)?tricks?(played|count|claimed)?",
}
# Columns in which cardlab's own files describe a deal.
_DESCRIPTIONS = {
    "number", "line", "name", "holder", "date", "source", "verdict", "evenly_split", "cycle",
    "known",
}  # fmt: skip
_OUTCOMES = ("finished", "loop", "undecided")
_NO_CLAIM = ("", "-", "?", "n/a", "na", "nan", "none", "null")
_DELIMITERS = "\t|;, "
_ALIGNED = re.compile(r"(?<=\S)\s{2,}(?=\S)")
_SPACED_HEADING = re.compile(r"(?i)(?:player|hand) \w\b|\S+ played|\S+")


@dataclass(frozen=True)
class Header:
    """`columns` has the place of each thing that is understood; `deal` those of the cards."""

    delimiter: str
    headings: list[str]
    columns: dict[str, int]
    deal: list[int]

    @classmethod
    def above(cls, line: str, first_row: str, expected: Expected) -> Self | None:
        """The header that `line` is, if it divides as the row below it does."""
        for delimiter in _DELIMITERS:
            headings, row = _headings(line, delimiter), cells_of(first_row, delimiter)
            names = [_column_name(heading) for heading in headings]
            is_prose = delimiter == " " and not _ALIGNED.search(line)
            if len(headings) < 2 or not _could_head(headings, names, row, is_prose):
                continue
            if deal := _deal_columns(names, row[: len(names)], expected):
                return cls(delimiter, headings, _claim_columns(names, row, deal), deal)
        return None

    def unread_columns(self, line: int, first_row: str) -> Iterator[Unread]:
        examples = dict(enumerate(cells_of(first_row, self.delimiter)))
        read = {*self.columns.values(), *self.deal}
        for column, heading in enumerate(self.headings):
            if column not in read:
                quiet = heading in _DESCRIPTIONS and "cards" in self.columns
                name = heading or f"number {column + 1}"
                yield Unread(line, "column", (name,), quiet, examples.get(column, ""))

    def written_deal(self, row: Sequence[str]) -> str:
        cells = [row[column].removeprefix("=") for column in self.deal if column < len(row)]
        return HAND_BREAK.join(filter(None, cells))

    def stated_rules(self, row: Sequence[str]) -> dict[str, str]:
        cells = {name: self._cell(row, name) for name in RULE_BOOK.rules if name in self.columns}
        return {name: cell for name, cell in cells.items() if cell}

    def readings(self, row: Sequence[str]) -> tuple[Reading, ...]:
        if any(row[len(self.headings) :]):
            raise InputError(
                f"this row has {len(row)} cells and the header has {len(self.headings)}. "
                f"Put quotes round a value that holds '{self.delimiter}', such as \"8,344\"."
            )
        claimed: dict[str, Any] = {}
        unread: list[str] = []
        for name in self.columns:
            text = self._cell(row, name)
            if text in _NO_CLAIM or name in RULE_BOOK.rules:
                continue
            claimed[name] = _read_cell(name, text)
            if claimed[name] is None:
                unread += words_of(text)
        reading = Reading(Counts(**claimed), tuple(unread))
        return (reading, *self._with_thousands(row, claimed, reading.unread))

    def _cell(self, row: Sequence[str], name: str) -> str:
        column = self.columns[name]
        return row[column].lower().lstrip("'") if column < len(row) else ""

    def _with_thousands(
        self, row: Sequence[str], claimed: dict[str, Any], unread: tuple[str, ...]
    ) -> Iterator[Reading]:
        """An unquoted 8,344 spills into the next cell."""
        if "cards" in claimed and self.delimiter in ", ":
            start = self.columns["cards"]
            if re.fullmatch(r"\d{1,3},\d{3}", joined := ",".join(row[start : start + 2])):
                kept = {name: claimed[name] for name in claimed if self.columns[name] != start + 1}
                yield Reading(Counts(**{**kept, "cards": read_count(joined)}), unread)


def _read_cell(name: str, text: str) -> int | str | None:
    if name == "winner":
        return read_winner(text)
    if name == "outcome":
        return text if text in _OUTCOMES else None
    return read_count(text.removesuffix(name), name)


def cells_of(line: str, delimiter: str) -> list[str]:
    if delimiter == "|":
        line = re.sub(r"[`*]", "", line.strip().removeprefix("|").removesuffix("|"))
        line = re.sub("<br ?/?>", HAND_BREAK, line)
    if '"' not in line:
        cells = line.split(None if delimiter == " " else delimiter)
    else:
        line = re.sub(rf'" +(?={re.escape(delimiter)})', '"', line.strip(" "))
        cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])
    return [cell.strip() for cell in cells]


def _headings(line: str, delimiter: str) -> list[str]:
    if delimiter != " ":
        return cells_of(line, delimiter)
    if _ALIGNED.search(line) and not all(map(_column_name, line.split())):
        return _ALIGNED.split(line.strip())
    return _SPACED_HEADING.findall(line)


def _column_name(heading: str) -> str | None:
    letters = re.sub(r"[\W_]", "", heading.lower())
    if heading.count("-") > 2 or re.search("[,;\t]", heading):
        return None
    return next((name for name, form in _HEADINGS.items() if re.fullmatch(form, letters)), None)


def _could_head(
    headings: Sequence[str], names: Sequence[str | None], row: Sequence[str], is_prose: bool
) -> bool:
    is_words = not any(heading[:1].isdigit() for heading in headings)
    if is_prose:  # any title has single spaces
        return all(names) or (
            is_words and len(row) == len(headings) and any(name in _UNITS for name in names)
        )
    if "deal" in names or _HANDS[0] in names:
        return sum(map(bool, headings)) > 1
    return is_words and len(row) == len(headings) and sum(map(bool, headings)) > 1


def _deal_columns(names: Sequence[str | None], row: Sequence[str], expected: Expected) -> list[int]:
    """Those named for the deal or its hands if they hold cards, or else those that do."""
    holding = [at for at, cell in enumerate(row) if len(cell) > 2 and find_cards(cell, expected)]
    deals = [column for column, name in enumerate(names) if name == "deal"]
    hands = [names.index(name) for name in _HANDS if name in names]
    if len(whole := [column for column in deals if column in holding]) > 1:
        raise InputError("more than one column could hold the deal. Rename all but one.")
    if whole or (len(hands) > 1 and (hands[0] in holding or not holding)):
        return whole or hands
    longest = max((len(row[column]) for column in holding), default=0)
    return [column for column in holding if 2 * len(row[column]) > longest] or deals


def _claim_columns(
    names: Sequence[str | None], row: Sequence[str], deal: Sequence[int]
) -> dict[str, int]:
    columns: dict[str, int] = {}
    for column, name in enumerate(names):
        if name is None or column in deal or name in ("deal", *_HANDS):
            continue
        if name in columns:
            raise InputError(f"more than one column could hold the {name}. Rename all but one.")
        if name not in RULE_BOOK.rules or _states_rule(name, "".join(row[column : column + 1])):
            columns[name] = column
    return columns


def _states_rule(name: str, cell: str) -> bool:
    """A column called `players` or `ending` may be about something else."""
    with contextlib.suppress(InputError):
        return not cell or RULE_BOOK.rules[name].read(name, cell) is not None
    return False
