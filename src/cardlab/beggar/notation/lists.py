"""From a file's text to its deals, or to a message that names the line."""

import csv
import re
from collections.abc import Iterator

from cardlab.beggar.decks import USUAL, Deck
from cardlab.beggar.notation.entry import Listed, is_remark, refuse_ruined
from cardlab.beggar.notation.line import continues, read_line
from cardlab.beggar.notation.table import Header
from cardlab.core.cards import without_invisibles
from cardlab.core.errors import InputError

MAX_FILE_BYTES = 64_000_000
MAX_DEALS = 500_000
MAX_LINE_CHARACTERS = 50_000

_LINES_ABOVE_HEADER = 50


def read_deal_list(text: str, name: str, deck: Deck | None = None) -> dict[int, Listed]:
    """The deals by the line on which each begins."""
    reader = _Reader(without_invisibles(text).split("\n"), deck)
    deals = {}
    try:
        for listed in reader.deals():
            deals[reader.line] = listed
            if len(deals) > MAX_DEALS:
                raise InputError(f"a file may hold {MAX_DEALS:,} deals.")
    except InputError as error:
        raise InputError(f"{name}, line {reader.line}: {error}") from None
    except csv.Error as error:
        raise InputError(
            f"{name}, line {reader.line}: a quotation mark is unclosed or out of place ({error})."
        ) from None
    if not deals:
        raise InputError(f"{name} holds no deals.")
    return deals


class _Reader:
    """`line` is the number of the one being read."""

    def __init__(self, lines: list[str], deck: Deck | None) -> None:
        self.lines, self.deck, self.line = lines, deck, 0

    def deals(self) -> Iterator[Listed]:
        for number, text in enumerate(self.lines, 1):
            if len(text) > MAX_LINE_CHARACTERS:
                self.line = number
                raise InputError(f"a line may have {MAX_LINE_CHARACTERS:,} characters.")
        title_lines = 0
        for number, text in enumerate(self.lines[:_LINES_ABOVE_HEADER], 1):
            self.line = number
            header = Header.found_in(text)
            if header and not header.could_be_a_title:
                return self._rows(header)
            if header:
                title_lines = number
            elif not is_remark(text) and self._is_deal(text):
                break
        return self._plain_list(title_lines)

    def _is_deal(self, text: str) -> bool:
        try:
            return bool(read_line(text, self.deck))
        except InputError:
            return False

    def _rows(self, header: Header) -> Iterator[Listed]:
        header.warn_of_unread_counts()
        above, delimiter = self.line, header.delimiter
        space_after_quote = re.compile(rf'" +(?={re.escape(delimiter)})')
        body = (space_after_quote.sub('"', line.strip(" ")) + "\n" for line in self.lines[above:])
        rows = csv.reader(body, delimiter=delimiter, skipinitialspace=True, strict=True)
        while True:
            self.line = above + rows.line_num + 1
            if (row := next(rows, None)) is None:
                return
            if listed := header.read(row, self.deck):
                yield listed

    def _plain_list(self, title_lines: int) -> Iterator[Listed]:
        entries = self._entries(title_lines)
        for number, text in entries:
            self.line = number
            try:
                listed = read_line(text, self.deck)
            except InputError as error:
                listed = self._two_lines(text, next(entries, (0, ""))[1], error)
            yield listed

    def _entries(self, title_lines: int) -> Iterator[tuple[int, str]]:
        """Each line that is no remark, by its number, with the lines that continue it."""
        start, entry = 0, ""
        for number, text in enumerate(self.lines, 1):
            if number <= title_lines or is_remark(text):
                continue
            if entry and continues(entry, text):
                entry += "\n" + text
                continue
            if entry:
                yield start, entry
            start, entry = number, text
        if entry:
            yield start, entry

    def _two_lines(self, first: str, second: str, error: InputError) -> Listed:
        """A hand on each line is one deal only if together they make about a whole deck."""
        refuse_ruined(first)
        both = f"{first}\n{second}"
        if self._is_deal(both) and not self._is_deal(second):
            listed = read_line(both, self.deck)
            decks = [self.deck] if self.deck else USUAL
            whole = any(abs(Deck.of(listed.deal).size - deck.size) <= 2 for deck in decks)
            if whole and listed.deal.count("/") == 1:
                return listed
        if re.search(r"[a-z]{4}", first):
            raise InputError(
                f"{error}\nStart a title or a remark with #. A table with other columns needs a "
                "header that names them, such as: name,deal,cards,tricks"
            )
        raise error
