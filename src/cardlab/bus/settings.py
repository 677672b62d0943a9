"""The values that each house rule may take, read as people type them."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from typing import Any, TypedDict

from cardlab.errors import InputError, quoted
from cardlab.values import Count, choice, spelt_plainly, whole_number

TIES = ("lose", "win", "higher-inside", "redraw")
SHUFFLES = ("attempt", "empty", "card")
ACES = ("low", "high")

MAX_DECKS = 100
MAX_RANKS = 13
MAX_DRINKS = 50
MAX_PAYOUT = 1_000_000

_PAYOUT = re.compile(r"[x×]?(\d{1,9}(?:\.\d{1,20}|/[1-9]\d{0,20})?|\.\d{1,20})[x×]?")


class HouseRules(TypedDict, total=False):
    """The rule flags, as keyword arguments."""

    ties: str | None
    shuffle: str | None
    ace: str | None
    drinks: str | Sequence[Count] | None
    decks: Count | None
    ranks: Count | None
    payouts: str | Sequence[Count | Fraction] | None


def _one_for_each_question(value: object, name: str, example: str) -> list[Any]:
    parts: list[Any] = []
    if isinstance(value, str):
        parts = re.split(r"\s*[,;]\s*|\s+", value[:500].strip().strip("[]()").strip())
    elif isinstance(value, Iterable) and not isinstance(value, Mapping | set | bytes):
        parts = [part for part, _ in zip(value, range(5), strict=False)]
    # A part such as 000 comes from a thousands separator, which must not pass for a comma.
    if len(parts) != 4 or any(isinstance(part, str) and re.match(r"0\d", part) for part in parts):
        raise InputError(
            f"{name} must be four numbers, one for each question, such as {example}, "
            f"not {quoted(value)}."
        )
    return parts


def _drinks(value: object) -> tuple[int, ...]:
    parts = _one_for_each_question(value, "drinks", "1,2,3,4")
    return tuple(whole_number(part, "drinks", 0, MAX_DRINKS) for part in parts)


def _payouts(value: object) -> tuple[Fraction, ...] | None:
    if value is None or (isinstance(value, str) and spelt_plainly(value) == "none"):
        return None
    return tuple(map(_payout, _one_for_each_question(value, "payouts", "2,3,4,20")))


def _payout(value: object) -> Fraction:
    if isinstance(value, Fraction | int) and not isinstance(value, bool):
        amount = Fraction(value)
    else:
        # By way of its digits, so that 1.1 is eleven tenths and not the nearest float.
        match = _PAYOUT.fullmatch(str(value).strip().lower())
        amount = Fraction(match[1] if match else -1)
    if not 0 <= amount <= MAX_PAYOUT:
        raise InputError(
            f"A payout must be a number from 0 to {MAX_PAYOUT:,}, such as 20, 1.5 or 3/2, "
            f"not {quoted(value)}."
        )
    return amount


READERS: dict[str, Callable[[Any], Any]] = {
    "ties": lambda value: choice(value, "ties", TIES),
    "shuffle": lambda value: None if value is None else choice(value, "shuffle", SHUFFLES),
    "ace": lambda value: choice(value, "ace", ACES),
    "drinks": _drinks,
    "decks": lambda value: whole_number(value, "decks", 1, MAX_DECKS),
    "ranks": lambda value: whole_number(value, "ranks", 1, MAX_RANKS),
    "payouts": _payouts,
}
