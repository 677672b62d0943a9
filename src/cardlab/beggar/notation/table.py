"""A table of deals: finding its columns, and reading a row."""

import csv
import difflib
import logging
import re
from dataclasses import dataclass
from typing import Self

from cardlab.beggar.catalogue import entries_by_name
from cardlab.beggar.decks import Deck, read_deck
from cardlab.beggar.notation.claims import Counts
from cardlab.beggar.notation.deal import read_deal
from cardlab.beggar.notation.entry import Listed, is_remark, read_count, refuse_ruined
from cardlab.core.errors import InputError, quoted

_UNITS = ("cards", "tricks")
_LOOP_COLUMNS = [f"{part}_{unit}" for part in ("lead_in", "period") for unit in _UNITS]
_HEADINGS = {
    "deal": r"deals?|positions?|hands",
    **{f"hand {seat}": rf"(player|hand|p)({seat}|{'abcdef'[seat - 1]})" for seat in range(1, 7)},
    **{name: name.replace("_", "") for name in _LOOP_COLUMNS},
    "cards": r"(n|num|number|numberof|total|claimed)?(cards?|turns?)(played|count|claimed)?",
    "tricks": r"(n|num|number|numberof|total|claimed)?tricks?(played|count|claimed)?",
    "deck": "deck",
}
_OTHER_WORDS_FOR_COUNTS = re.compile("length|move|count|round|plays|step|duration")
_NO_CLAIM = ("", "-", "?", "n/a", "na", "none", "null")
_log = logging.getLogger("cardlab")


@dataclass(frozen=True)
class Header:
    delimiter: str
    headings: list[str]
    # The column that holds each thing that we know.
    columns: dict[str, int]

    @classmethod
    def found_in(cls, line: str) -> Self | None:
        if is_remark(line) and not re.match(r"\s*#\s*[,;\t]", line):
            return None
        for delimiter in ",;\t| ":
            headings = cells_of(line, delimiter)
            names = [_column_name(heading) for heading in headings]
            # Any title has spaces, so a header that uses them must hold only known words.
            if delimiter == " " and not all(names):
                continue
            if "deal" in names or {"hand 1", "hand 2"} <= set(names):
                if twice := [name for name in names if name and names.count(name) > 1]:
                    raise InputError(
                        f"more than one column could hold the {twice[0]}. Rename all but one."
                    )
                columns = {name: column for column, name in enumerate(names) if name}
                return cls(delimiter, headings, columns)
        return None

    @property
    def could_be_a_title(self) -> bool:
        return sum(map(bool, self.headings)) == 1

    def warn_of_unread_counts(self) -> None:
        missing = [unit for unit in _UNITS if unit not in self.columns]
        for column, heading in enumerate(self.headings):
            word = heading.lower()
            close = any(unit[:-1] in word for unit in missing) or difflib.get_close_matches(
                word, missing
            )
            if column not in self.columns.values() and (
                close or (missing and _OTHER_WORDS_FOR_COUNTS.search(word))
            ):
                _log.warning(
                    "Column %s is not checked. If it holds counts, name it cards or tricks.",
                    quoted(heading),
                )

    def read(self, row: list[str], deck: Deck | None) -> Listed | None:
        """None for a row that holds no deal: a remark, a rule, or the header again."""
        row = [cell.strip() for cell in row]
        padded = row + [""] * (len(self.headings) + 1)
        cells = {name: padded[column] for name, column in self.columns.items()}
        hands = [cells[name] for name in sorted(cells) if name.startswith("hand") and cells[name]]
        written = cells.get("deal", "")
        if hands and (not written or written.isdigit()):  # beside hands, a deal may be a number
            written = "\n".join(hands)
        if self._holds_no_deal(row, written):
            return None
        if any(row[len(self.headings) :]):
            raise InputError(
                f"this row has {len(row)} cells and the header has {len(self.headings)}. "
                f"Put quotes round a value that holds '{self.delimiter}', such as \"8,344\"."
            )
        refuse_ruined(written)
        deck = deck or (read_deck(cells["deck"]) if cells.get("deck") else None)
        deal = read_deal(re.sub(r"(?m)^=", "", written), deck)
        return Listed(deal, self._readings(cells, padded), deck)

    def _holds_no_deal(self, row: list[str], written: str) -> bool:
        text = "".join(row)
        if row == self.headings or (self.delimiter == "|" and not text.strip("-:")):
            return True
        # A name such as "#1" starts no remark.
        like_a_deal = re.search("--|/|00|\n", written) or written.lower() in entries_by_name()
        return is_remark(text) and (is_remark(written) or not like_a_deal)

    def _readings(self, cells: dict[str, str], row: list[str]) -> tuple[Counts, ...]:
        claimed = {}
        for name in (*_UNITS, *_LOOP_COLUMNS):
            text = cells.get(name, "").lower().lstrip("'").removesuffix(name).strip()
            if text not in _NO_CLAIM:
                claimed[name] = read_count(text, name)
        readings = [Counts(**claimed)] if claimed else []
        if "cards" in claimed and self.delimiter in ", ":
            after = self.columns["cards"] + 1
            if re.fullmatch(r"\d{1,3},\d{3}", f"{cells['cards']},{row[after]}"):
                tricks = None if self.columns.get("tricks") == after else claimed.get("tricks")
                readings.append(Counts(int(cells["cards"] + row[after]), tricks))
        return tuple(readings)


def cells_of(line: str, delimiter: str) -> list[str]:
    row = next(csv.reader([line.strip(" ")], delimiter=delimiter, skipinitialspace=True), [])
    return [cell.strip() for cell in row]


def _column_name(heading: str) -> str | None:
    letters = re.sub(r"[\W_]", "", heading.lower())
    if heading.count("-") > 2 or re.search("[,;\t]", heading):
        return None
    return next((name for name, form in _HEADINGS.items() if re.fullmatch(form, letters)), None)
