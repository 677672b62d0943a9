"""Deals with headings: the rows of a table, and the objects of JSON."""

import csv
import functools
import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from cardlab.beggar.notation.blocks import Listed
from cardlab.beggar.notation.claims import Sizes, Statement, named_claims, read_count, read_winner
from cardlab.beggar.notation.expected import Expected
from cardlab.beggar.notation.finder import find_cards
from cardlab.beggar.notation.references import read_written
from cardlab.beggar.notation.unread import Unread
from cardlab.beggar.notation.words import HAND_BREAK
from cardlab.beggar.rules import MAX_PLAYERS, RULE_BOOK
from cardlab.core.errors import InputError, quoted

Row = tuple[str, ...]

_UNITS = {"cards": "(cards?|turns?)", "tricks": "tricks?"}
_HANDS = [f"hand {seat}" for seat in range(1, MAX_PLAYERS + 1)]
_COUNT = "(n|num|number|numberof|total|claimed)?{}(played|count|claimed)?"
# What a column holds, and the headings that say so, in lower case and without spaces or signs.
_HEADINGS = {
    "deal": "deals?|positions?|hands",
    **{name: f"(player|hand|p)({at + 1}|{'abcdefghij'[at]})" for at, name in enumerate(_HANDS)},
    **{name: _COUNT.format(unit) for name, unit in _UNITS.items()},
    **{f"lead_in_{name}": f"(loop)?leadin{unit}" for name, unit in _UNITS.items()},
    **{f"period_{name}": f"(loop)?period{unit}" for name, unit in _UNITS.items()},
    **{name: f"(houserules)?{name}" for name in (*RULE_BOOK.rules, "outcome", "distinct")},
    "winner": "winner|wonby",
    "later position": "handsafter(it)?",
    # What cardlab's own files say about a deal, apart from its game.
    "description": "no|number|line|name|holder|foundby|date|source|standing|provenmaximum|verdict"
    "|claim(s|cards|tricks|holds|explanation)|holds|unread|evenlysplit|cycle|known|seed|release"
    "|fromscratch|longestfirst|rules[a-z]+|games|complete",
}
_RESULTS = ("winner", "outcome")
_NO_CLAIM = ("", "-", "?", "n/a", "na", "nan", "none", "null")
_ALIGNED = re.compile(r"(?<=\S)\s{2,}(?=\S)")


class Header(NamedTuple):
    """`names` says what each column holds, or is empty. `deal` has the places of the cards."""

    headings: Row
    names: Row
    deal: tuple[int, ...]
    delimiter: str = ""

    @classmethod
    def above(cls, line: str, first_row: str, expected: Expected) -> "Header | None":
        """The header that `line` is, if it divides as the row below it does."""
        for delimiter in "\t|;, ":
            headings = _headings(line, delimiter)
            row, names = _cells(first_row, delimiter, len(headings)), list(map(_name_of, headings))
            fits = len(row) == len(headings) and not any(each[:1].isdigit() for each in headings)
            if delimiter == " " and not _ALIGNED.search(line):  # any title has single spaces
                is_header = all(names) or (fits and any(name in _UNITS for name in names))
            else:
                is_header = fits or bool({"deal", _HANDS[0], "later position"} & set(names))
            if (
                is_header
                and sum(map(bool, headings)) > 1
                and (deal := _deal_columns(names, row, expected))
            ):
                return cls(headings, _names_beside(deal, headings, row), deal, delimiter)
        return None

    def cells(self, line: str) -> Row:
        return _cells(line, self.delimiter, len(self.names))

    def unread_columns(self, line: int, first_row: Row) -> Iterator[Unread]:
        for column in (column for column, name in enumerate(self.names) if not name):
            example = "".join(first_row[column : column + 1])
            start = f"It starts with {quoted(example, 30)}. " if example else ""
            advice = f"{start}If it holds a claim, name it cards, tricks or winner."
            yield Unread(line, "column", self.headings[column] or f"number {column + 1}", advice)

    def written_deal(self, row: Row) -> str:
        cells = [row[column].removeprefix("=") for column in self.deal if column < len(row)]
        return HAND_BREAK.join(filter(None, cells))

    def read_deal(self, line: int, row: Row, expected: Expected) -> Listed:
        cells, written = zip(self.names, row, strict=False), self.written_deal(row)
        stated = {name: cell.lower() for name, cell in cells if name in RULE_BOOK.rules and cell}
        return Listed(line, written, *read_written(written, expected.with_stated(stated)))

    def add_claims(self, listed: Listed, row: Row) -> Row:
        """Returns the cells that should hold a claim and could not be read."""
        if any(row[len(self.headings) :]):
            raise InputError(
                f"this row has {len(row)} cells and the header has {len(self.headings)}. "
                f"Put quotes round a value that holds '{self.delimiter}', such as \"8,344\"."
            )
        cells = list(zip(self.headings, self.names, self._rejoined(row, listed), strict=False))
        told_apart, unread = ("distinct", "distinct", "True") in cells, []
        for heading, name, cell in cells:
            text = cell.lower().lstrip("'")
            if not name:
                listed.unread += (heading or cell,) if text else ()
            elif name.endswith((*_UNITS, *_RESULTS)) and text not in _NO_CLAIM:
                if statement := _read_cell(name, text):
                    listed.statements += (
                        statement._replace(told_apart=True) if told_apart else statement,
                    )
                else:
                    unread.append(cell)
        listed.unread += tuple(unread)
        return tuple(unread)

    def _rejoined(self, row: Row, listed: Listed) -> Row:
        """An unquoted 8,344 spills into the next cell, and leaves fewer cards than any game has."""
        at = self.names.index("cards") if "cards" in self.names else len(row)
        pair = re.fullmatch(r"(\d\d?)[, ]\d{3}", self.delimiter.join(row[at : at + 2]))
        if pair and pair[1] == row[at] and int(pair[1]) < Sizes.of(listed.hands.deal).fewest_cards:
            return (*row[:at], pair[0], "", *row[at + 2 :])
        return row


@functools.lru_cache(maxsize=20_000)
def _read_cell(name: str, text: str) -> Statement | None:
    if text in ("finished", "loop", "undecided"):
        return Statement("outcome", text)
    if text.startswith(("#", "err:")):  # a spreadsheet's error
        return None
    statements, rest = named_claims(text)
    if len(statements) == 1 and statements[0].name in _RESULTS and not rest.strip():
        return statements[0]
    if name in _RESULTS:
        return read_winner(text) if name == "winner" else None
    return read_count(name, text.removesuffix(name).strip())


def _cells(line: str, delimiter: str, count: int = 0) -> Row:
    """With spaces between its columns, a row that is aligned may have spaces in a cell too."""
    if delimiter == " " and len(aligned := _ALIGNED.split(line.strip())) == count:
        return tuple(aligned)
    if delimiter == "|":
        line = re.sub(r"[`*]", "", line.strip().removeprefix("|").removesuffix("|"))
        line = re.sub("<br ?/?>", HAND_BREAK, line)
    if '"' not in line:
        cells = line.split(None if delimiter == " " else delimiter)
    else:
        line = re.sub(rf'" +(?={re.escape(delimiter)})', '"', line.strip(" "))
        cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])
    return tuple(map(str.strip, cells))


def _headings(line: str, delimiter: str) -> Row:
    if delimiter != " ":
        return _cells(line, delimiter)
    if _ALIGNED.search(line) and not all(map(_name_of, line.split())):
        return tuple(_ALIGNED.split(line.strip()))
    return tuple(re.findall(r"(?i)(?:player|hand) \w\b|\S+ played|\S+", line))


@functools.lru_cache(maxsize=1000)
def _name_of(heading: str) -> str:
    letters = re.sub(r"[\W_]", "", heading.lower())
    if heading.count("-") > 2 or re.search("[,;\t]", heading):
        return ""
    return next((name for name, form in _HEADINGS.items() if re.fullmatch(form, letters)), "")


def _deal_columns(names: Sequence[str], row: Row, expected: Expected) -> tuple[int, ...]:
    """Those named for the deal or its hands if they hold cards, or else those that do."""
    found = [find_cards(cell, expected) if cell[2:] else None for cell in row[: len(names)]]
    holding = [at for at, each in enumerate(found) if each and each.cards[2:]]
    deals = [column for column, name in enumerate(names) if name == "deal"]
    hands = [names.index(name) for name in _HANDS if name in names]
    if len(whole := [column for column in deals if column in holding]) > 1:
        raise InputError("more than one column could hold the deal. Rename all but one.")
    if whole or (len(hands) > 1 and (hands[0] in holding or not holding)):
        return tuple(whole or hands)
    longest = max((len(row[column]) for column in holding), default=0)
    return tuple([column for column in holding if 2 * len(row[column]) > longest] or deals)


def _names_beside(deal: Sequence[int], headings: Row, row: Row) -> Row:
    """A column called `number`, `players` or `ending` may be about something else."""
    names = list(map(_name_of, headings))
    has_counts = not deal or "cards" in names or "period_cards" in names
    for column, (name, cell) in enumerate(zip(names, [*row, *[""] * len(names)], strict=False)):
        if column in deal:
            names[column] = name if name == "later position" else "deal"
        elif name in ("deal", *_HANDS) or (name == "description" and not has_counts):
            names[column] = ""
        elif name in names[:column] and name not in ("", "description"):
            raise InputError(f"more than one column could hold the {name}. Rename all but one.")
        elif name in RULE_BOOK.rules and cell:
            try:
                RULE_BOOK.rules[name].read(name, cell)
            except InputError:
                names[column] = ""
        elif not deal and name != "description":
            names[column] = ""
    return tuple(names)


def json_rows(value: Any, is_outermost: bool = True) -> Iterator[tuple[Header, Row]]:
    """As rows: each object with a `deal` or a `position`, and the outermost one in any case."""
    if isinstance(value, dict):
        fields = dict(_fields(value, ""))
        key = "deal" if "deal" in fields else "position"
        written = fields.get(key, "")
        has_deal = key in fields and ("?" not in written or "=" in written)  # `odds` writes ?
        if has_deal or is_outermost:
            headings, row = tuple(fields), tuple(fields.values())
            deal = (headings.index(key),) if has_deal else ()
            yield Header(headings, _names_beside(deal, headings, row), deal), row
    for child in value.values() if isinstance(value, dict) else value:
        if isinstance(child, dict | list):
            yield from json_rows(child, is_outermost=False)


def _fields(value: dict[str, Any], prefix: str) -> Iterator[tuple[str, str]]:
    """Nested objects are flattened, apart from those that are rows or lists of rows."""
    for key, child in value.items():
        first = child[0] if child and isinstance(child, list) else child
        if child in (None, []) or (isinstance(first, dict) and {"deal", "position"} & set(first)):
            continue
        if isinstance(child, dict):
            yield from _fields(child, f"{prefix}{key} ")
        else:
            yield prefix + key, str(child)
