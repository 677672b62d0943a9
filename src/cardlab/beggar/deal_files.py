"""Where a list of deals may come from, and the warnings about what it holds besides."""

import logging
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import IO, Any
from urllib.parse import urlencode

from cardlab.beggar.catalogue import Entry
from cardlab.beggar.game import Game
from cardlab.beggar.notation.deal import DealLike, ReadDeal, as_text
from cardlab.beggar.notation.expected import Expected
from cardlab.beggar.notation.lists import DealList, read_deal_list
from cardlab.beggar.notation.source import check_count
from cardlab.beggar.notation.words import HAND_BREAK
from cardlab.beggar.rules import RulesSource
from cardlab.core.errors import InputError
from cardlab.core.files import FilePath, read_stream, read_text

MAX_FILE_BYTES = 64_000_000

DealFile = FilePath | IO[Any] | Iterable[DealLike]

_MOST_OF_A_KIND = 5
_log = logging.getLogger("cardlab")


def read_deals(
    file: DealFile,
    rules: RulesSource = None,
    house_rules: Mapping[str, object] | None = None,
    dealt: str = "blocks",
) -> list[ReadDeal]:
    """Every deal of a file or a list, in any form that `check` reads. Claims are not tested."""
    found = read_file(file, Expected.of(rules, house_rules or {}, dealt), may_be_empty=True)
    log_first_few((each.kind, each.line, each) for each in found.unread if each.kind == "line")
    return [
        ReadDeal(hands.deal, each.expected.rules_for(hands.deal), hands.warnings, each.line)
        for each in found.deals
        for hands in [each.hands]
    ]


def read_file(file: Any, expected: Expected, may_be_empty: bool = False) -> DealList:
    """From a path, an open file, a list of deals or of lines, or a pandas table."""
    if isinstance(file, Mapping):
        raise InputError(
            "A mapping's values would not be checked. Pass a list of lines such as "
            "'DEAL 245 cards', or a pandas DataFrame."
        )
    if hasattr(file, "iterrows"):
        name, text = "The table", file.to_csv(index=False)
    elif hasattr(file, "read"):
        name = "Standard input" if getattr(file, "name", "") == "<stdin>" else "The input"
        text = read_stream(file, name, MAX_FILE_BYTES)
    elif isinstance(file, Iterable) and not isinstance(file, str | bytes):
        name, text = "The list", _as_lines(file)
    else:
        name, text = str(file), read_text(file, MAX_FILE_BYTES)
    return read_deal_list(text, name, expected, may_be_empty)


def _as_lines(deals: Iterable[DealLike]) -> str:
    """A list of deals as the text of a file. Text stays as it is, since it may hold claims."""
    lines = []
    for deal in deals:
        if isinstance(deal, str):
            lines.append(deal.rstrip("\r\n"))
        elif isinstance(deal, Game | Entry):
            stated = deal.rules.changes_to_play if isinstance(deal, Game) else {}
            lines.append(f"?{urlencode({'deal': deal.deal, **stated})}" if stated else deal.deal)
        else:
            lines.append(as_text(deal).replace(HAND_BREAK, " / "))
        check_count(len(lines) - 1)
    return "\n".join(lines)


def log_first_few(warnings: Iterable[tuple[object, int, object]]) -> None:
    """Each is a kind, a line and a message. Those past the first few of a kind are summed up."""
    seen: Counter[object] = Counter()
    for kind, line, message in warnings:
        seen[kind] += 1
        if seen[kind] <= _MOST_OF_A_KIND:
            _log.warning("Line %d: %s", line, message)
    if more := sum(max(count - _MOST_OF_A_KIND, 0) for count in seen.values()):
        _log.warning("%s more like these.", f"{more:,}")
