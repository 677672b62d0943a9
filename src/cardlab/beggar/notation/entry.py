"""One deal of a file, and what both kinds of file know about their text."""

import re
from dataclasses import dataclass

from cardlab.beggar.decks import Deck
from cardlab.beggar.notation.claims import Counts
from cardlab.core.errors import InputError
from cardlab.core.values import whole_number

GAPS = " \t\n,;\"'()\u00a0"

_RUINED = re.compile(r"#(NAME\?|VALUE!|REF!|ERROR!|N/A|DIV/0!)|Err:5\d\d|\b\d[.,]\d+E\+\d+", re.I)


@dataclass(frozen=True, slots=True)
class Listed:
    """A deal in standard form. `readings` are the ways to read its claim, the likeliest first.

    There can be several, because `8,344` among commas is one count or two.
    """

    deal: str
    readings: tuple[Counts, ...] = ()
    deck: Deck | None = None


def read_count(text: str, name: str = "A count") -> int:
    return whole_number(text, name, 0, 10**60)


def is_remark(text: str) -> bool:
    text = text.strip(GAPS)
    return not text or (text.startswith(("#", "sep=", "```")) and not _RUINED.match(text))


def refuse_ruined(text: str) -> None:
    if ruin := _RUINED.search(text):
        raise InputError(
            f"{ruin[0]} is what a spreadsheet leaves when it takes a deal for a formula or a "
            "number, and the deal is lost. Enter it again with an apostrophe in front."
        )
