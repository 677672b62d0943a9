"""The exceptions that callers catch, and the wording that their messages share."""

import difflib
from collections.abc import Callable, Iterable
from typing import Any


class InputError(ValueError):
    """Bad input. The message names the cause, in words fit to show to whoever typed it."""


class RuleError(InputError):
    """Bad input for house rules, which each front end names in its own way.

    `template` has each of `rules` in angle brackets, as in "<pair_post> must be a number".
    The first of them is the one to correct.
    """

    def __init__(self, template: str, *rules: str) -> None:
        super().__init__(template, *rules)
        self._template, self.rules = template, rules

    def spelt(self, spell: Callable[[str], str]) -> str:
        """The message, with `spell(rule)` for each rule's name."""
        message = self._template
        for rule in self.rules:
            message = message.replace(f"<{rule}>", spell(rule), 1)
        return message

    def __str__(self) -> str:
        return self.spelt(str)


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
