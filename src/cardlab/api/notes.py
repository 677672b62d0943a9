"""The library's warnings, collected for an answer's `notes`.

The command line prints them. A page has no terminal, so they must travel with the answer.
"""

import contextlib
import logging
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from cardlab.api.refusals import as_on_page
from cardlab.core.errors import RuleError
from cardlab.core.rules import RuleBook
from cardlab.core.values import Json

_log = logging.getLogger("cardlab")


@contextlib.contextmanager
def collected_warnings(book: RuleBook[Any] | None) -> Iterator[list[str]]:
    """Yield a list that gathers the warnings of the block, in place of logging them."""
    warnings: list[str] = []

    def collect(record: logging.LogRecord) -> bool:
        # Those from runs/ are about this machine, and are not a visitor's business.
        if record.levelno >= logging.WARNING and Path(record.pathname).parent.name != "runs":
            rule = record.msg if isinstance(record.msg, RuleError) else None
            warnings.append(as_on_page(rule, book) if rule else record.getMessage())
        return False

    was_disabled, _log.disabled = _log.disabled, False
    _log.addFilter(collect)
    try:
        yield warnings
    finally:
        _log.removeFilter(collect)
        _log.disabled = was_disabled


def with_notes(shape: Json, warnings: list[str]) -> Json:
    """The answer, with any of `warnings` that its `notes` do not hold already."""
    notes = list(dict.fromkeys([*shape.get("notes", ()), *warnings]))
    return shape | {"notes": notes} if notes else shape
