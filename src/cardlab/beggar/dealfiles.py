"""Files of deals as people save them: a table with a header, or a deal on each line."""

import csv
import difflib
import logging
import re
from collections.abc import Iterator
from dataclasses import dataclass

from cardlab.beggar.decks import Deck, deck_warning, read_deck
from cardlab.beggar.playing import read_deal
from cardlab.cards import without_invisibles
from cardlab.errors import InputError, quoted
from cardlab.values import whole_number

MAX_FILE_BYTES = 64_000_000
MAX_DEALS = 500_000
MAX_LINE_CHARACTERS = 50_000

_LINES_ABOVE_HEADER = 50
_HEADINGS = {
    "deal": r"deals?|positions?|hands",
    **{f"hand {seat}": rf"(player|hand|p)({seat}|{'abcdef'[seat - 1]})" for seat in range(1, 7)},
    **{
        f"{part} {unit}": f"{part.replace(' ', '')}{unit}"
        for part in ("lead in", "period")
        for unit in ("cards", "tricks")
    },
    "cards": r"(n|num|number|numberof|total|claimed)?(cards?|turns?)(played|count|claimed)?",
    "tricks": r"(n|num|number|numberof|total|claimed)?tricks?(played|count|claimed)?",
    "deck": "deck",
}
_RUINED = re.compile(r"#(NAME\?|VALUE!|REF!|ERROR!|N/A|DIV/0!)|Err:5\d\d|\b\d[.,]\d+E\+\d+", re.I)
_NUMBER = r"\d+(?:[,_.'’\u00a0\u202f]\d+)*"
_NAMED_COUNT = re.compile(
    rf"\b(card|turn|trick)s? ?[:=] ?({_NUMBER})|(?<![^\s,;(\"])({_NUMBER}) ?(card|turn|trick)s?\b",
    re.I,
)
_SEAT_LABEL = re.compile(r"\W*(?:player|hand|p)? ?([1-6]) ?:", re.I)
_GAPS = " \t,;\"'()"
_log = logging.getLogger("cardlab")


@dataclass(frozen=True, slots=True)
class Listed:
    """A deal in standard form, with what its line claims for it."""

    line: int
    deal: str
    cards: int | None = None
    tricks: int | None = None
    deck: Deck | None = None


def read_deal_list(text: str, name: str, deck: Deck | None = None) -> list[Listed]:
    lines = without_invisibles(text).split("\n")
    reader = _Reader(lines, deck)
    deals: list[Listed] = []
    try:
        for listed in reader.deals():
            deals.append(listed)
            if len(deals) > MAX_DEALS:
                raise InputError(f"a file may hold {MAX_DEALS:,} deals.")
    except (InputError, csv.Error) as error:
        raise InputError(f"{name}, line {reader.line}: {error}") from None
    if not deals:
        raise InputError(f"{name} holds no deals.")
    return deals


class _Reader:
    """`line` is the one being read, for messages."""

    def __init__(self, lines: list[str], deck: Deck | None) -> None:
        self.lines, self.deck, self.line = lines, deck, 0

    def deals(self) -> Iterator[Listed]:
        for number, text in enumerate(self.lines, 1):
            if len(text) > MAX_LINE_CHARACTERS:
                self.line = number
                raise InputError(f"a line may have {MAX_LINE_CHARACTERS:,} characters.")
        for number, text in enumerate(self.lines[:_LINES_ABOVE_HEADER], 1):
            self.line = number
            if text.lstrip().startswith("#") and not re.match(r"\s*#\s*[,;\t]", text):
                continue
            for delimiter in ",;\t| ":
                headings = _cells(text, delimiter)
                # Any title has spaces, so a header that uses them must hold only known words.
                if delimiter == " " and not all(map(_column_name, headings)):
                    continue
                if columns := _columns(headings):
                    return self._rows(delimiter, headings, columns)
            if self._is_deal(text):
                break
        return self._plain_lines()

    def _is_deal(self, text: str) -> bool:
        try:
            return bool(self._plain_line(text))
        except InputError:
            return False

    def _rows(
        self, delimiter: str, headings: list[str], columns: dict[str, int]
    ) -> Iterator[Listed]:
        above = self.line
        body = (
            line.strip() + "\n" if delimiter == " " else line + "\n" for line in self.lines[above:]
        )
        rows = csv.reader(body, delimiter=delimiter, skipinitialspace=True, strict=True)
        while True:
            self.line = above + rows.line_num + 1
            if (row := next(rows, None)) is None:
                return
            cells = [cell.strip() for cell in row]
            if _is_remark("".join(cells)) or cells == headings:
                continue
            if any(cells[len(headings) :]):
                raise InputError(
                    f"this row has {len(cells)} cells and the header has {len(headings)}. "
                    f"Put quotes round a value that holds '{delimiter}', such as \"8,344\"."
                )
            cells += [""] * len(headings)
            yield self._row({name: cells[column] for name, column in columns.items()})

    def _row(self, cells: dict[str, str]) -> Listed:
        hands = [cells[name] for name in sorted(cells) if name.startswith("hand") and cells[name]]
        written = cells.get("deal") or "\n".join(hands)
        _refuse_ruined(written)
        deck = self.deck or (read_deck(cells["deck"]) if cells.get("deck") else None)

        def count(unit: str) -> int | None:
            names = [unit] if cells.get(unit) else [f"lead in {unit}", f"period {unit}"]
            if not all(cells.get(name) for name in names):
                return None
            return sum(whole_number(cells[name], name, 0, 10**60) for name in names)

        deal = read_deal(re.sub(r"(?m)^=", "", written), deck)
        return Listed(self.line, deal, count("cards"), count("tricks"), deck)

    def _plain_lines(self) -> Iterator[Listed]:
        entries = self._entries()
        for number, text in entries:
            self.line = number
            try:
                listed = self._plain_line(text)
            except InputError as error:
                listed = self._two_lines(text, next(entries, (0, ""))[1], error)
            yield listed

    def _entries(self) -> Iterator[tuple[int, str]]:
        """Each line that is no remark, by its number, with the lines that continue it."""
        place = 0
        while place < len(self.lines):
            number, text = place + 1, self.lines[place]
            place += 1
            if not _is_remark(text):
                while place < len(self.lines) and _continues(text, self.lines[place]):
                    text, place = f"{text}\n{self.lines[place]}", place + 1
                yield number, text

    def _two_lines(self, first: str, second: str, error: InputError) -> Listed:
        """A hand on each line counts as one deal only if together they make the whole deck."""
        try:
            listed = self._plain_line(f"{first}\n{second}")
            if not deck_warning(listed.deal, self.deck):
                return listed
        except InputError:
            pass
        if re.search(r"[a-z]{4}", first) and not _RUINED.search(first):
            raise InputError(
                f"{error}\nStart a title or a remark with #. A table with other columns needs a "
                "header that names them, such as: name,deal,cards,tricks"
            )
        raise error

    def _plain_line(self, text: str) -> Listed:
        _refuse_ruined(text)
        text, counts = _named_counts(re.sub(r"(?<!\S)#.*", "", text))
        written, bare = (text, []) if counts else _bare_counts(text)
        if len(bare) > 2:
            raise InputError(
                f"expected at most two counts after the deal, and found {len(bare)}. "
                "Write counts without commas, or in quotes."
            )
        # A game has at least as many cards as tricks, so two bare counts may stand in any order.
        numbers = sorted(
            (whole_number(number, "A count", 0, 10**60) for number in bare), reverse=True
        )
        counts = counts or dict(zip(("cards", "tricks"), numbers, strict=False))
        deal = read_deal(written, self.deck)
        return Listed(self.line, deal, counts.get("cards"), counts.get("tricks"), self.deck)


def _cells(text: str, delimiter: str) -> list[str]:
    row = next(csv.reader([text.strip(" ")], delimiter=delimiter, skipinitialspace=True), [])
    return [cell.strip() for cell in row]


def _column_name(heading: str) -> str | None:
    letters = re.sub(r"[\W_]", "", heading.lower())
    if heading.count("-") > 2 or re.search("[,;\t]", heading):
        return None
    return next((name for name, form in _HEADINGS.items() if re.fullmatch(form, letters)), None)


def _columns(headings: list[str]) -> dict[str, int] | None:
    """Where each known column is, if these cells are a header."""
    names = [_column_name(heading) for heading in headings]
    if "deal" not in names and not {"hand 1", "hand 2"} <= set(names):
        return None
    for heading, name in zip(headings, names, strict=True):
        if name and names.count(name) > 1:
            raise InputError(f"more than one column could hold the {name}. Rename all but one.")
        for unit in {"cards", "tricks"}.difference(names) if name is None else ():
            if unit[:-1] in heading.lower() or difflib.get_close_matches(heading.lower(), [unit]):
                _log.warning(
                    "Column %s is not checked. To check it, name it '%s'.", quoted(heading), unit
                )
    return {name: column for column, name in enumerate(names) if name}


def _is_remark(text: str) -> bool:
    text = text.strip(_GAPS + "\u00a0")
    return (
        not text
        or (text.startswith("#") and not _RUINED.match(text))
        or text.startswith(("sep=", "```"))
    )


def _refuse_ruined(text: str) -> None:
    if ruin := _RUINED.search(text):
        raise InputError(
            f"{ruin[0]} is what a spreadsheet leaves when it takes a deal for a formula or a "
            "number, and the deal is lost. Enter it again with an apostrophe in front."
        )


def _continues(text: str, following: str) -> bool:
    """Whether the next line is a later player's hand, or the counts, of the same deal."""
    if (label := _SEAT_LABEL.match(following)) and _SEAT_LABEL.match(text):
        return label[1] != "1" and text.count("\n") < 6
    only_counts = _NAMED_COUNT.match(following.strip()) and not _NAMED_COUNT.sub(
        "", following
    ).strip(_GAPS)
    return bool(only_counts) and text.count("\n") < 8


def _named_counts(text: str) -> tuple[str, dict[str, int]]:
    """Take out `cards: 8344` and `1,164 tricks`."""
    counts = {}
    for match in _NAMED_COUNT.finditer(text):
        unit = "tricks" if (match[1] or match[4]).lower() == "trick" else "cards"
        if unit in counts:
            raise InputError(f"the {unit} are given twice.")
        counts[unit] = whole_number(match[2] or match[3], unit, 0, 10**60)
    return _NAMED_COUNT.sub("", text), counts


def _bare_counts(text: str) -> tuple[str, list[str]]:
    """Split off the numbers that follow a deal, where they cannot be cards of it."""
    for delimiter in "\t;,":
        cells = _cells(text, delimiter) if delimiter in text and "\n" not in text else []
        written, numbers = _trailing_numbers(list(filter(None, cells)))
        # In `a/b 8,344` the comma is no delimiter.
        grouping = numbers and delimiter == "," and re.search(r"\s\d+$", written[-1])
        if numbers and not grouping and _is_whole_deal(written):
            return "\n".join(written), numbers
    words, numbers = _trailing_numbers([word.strip(',;"') for word in text.split()])
    if numbers and _is_whole_deal(words) and all(len(word) > 1 or word in "/|" for word in words):
        return " ".join(words), numbers
    return text, []


def _trailing_numbers(words: list[str]) -> tuple[list[str], list[str]]:
    end = len(words)
    while end > 1 and len(words[end - 1]) < 12 and re.fullmatch(_NUMBER, words[end - 1]):
        end -= 1
    return words[:end], words[end:]


def _is_whole_deal(words: list[str]) -> bool:
    """False for cards listed one by one, and for digits that may only begin the deal."""
    text = "".join(words)
    return not text.isdigit() and (len(words) <= 3 or max(map(len, words)) > 6)
