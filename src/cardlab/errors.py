"""The two exceptions that callers catch, and the wording that their messages share."""

import difflib
from collections.abc import Iterable
from typing import Any


class InputError(ValueError):
    """Bad input. The message names the cause, in words fit to show to whoever typed it."""


class Interrupted(KeyboardInterrupt):
    """Ctrl-C stopped a long call. `partial` is the result for the work that was finished."""

    def __init__(self, partial: Any) -> None:
        super().__init__("interrupted; the finished part is in this exception's .partial")
        self.partial = partial


def quoted(value: object, most: int = 60) -> str:
    """Users' text for a message: short, and with control characters made visible."""
    if isinstance(value, int) and value.bit_length() > 4 * most:
        return "a huge number"  # str() refuses very long integers
    text = str(value)
    return repr(text if len(text) <= most else text[: most - 3] + "...")


def listed(words: Iterable[str], last_joint: str = "and") -> str:
    """'a, b and c'."""
    *others, last = words
    return f"{', '.join(others)} {last_joint} {last}" if others else last


def suggestion(word: str, choices: Iterable[str]) -> str:
    """' Did you mean ...?' for a likely misspelling, else nothing."""
    near = difflib.get_close_matches(word[:80], list(choices), n=1)
    return f" Did you mean '{near[0]}'?" if near else ""
