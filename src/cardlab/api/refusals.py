"""Why a request was not answered, and which field to correct."""

import contextlib
import re
from collections.abc import Iterator, Mapping
from http import HTTPStatus
from typing import Any

from cardlab.core.errors import InputError, RuleError
from cardlab.core.rules import RuleBook
from cardlab.core.values import Json

NOT_AN_OBJECT = "The body must be a JSON object, sent as application/json."
NOT_FOUND = "Nothing is here. The front page is at /."
WRONG_METHOD = "This address does not take that method."


class RefusedError(Exception):
    def __init__(
        self, message: str, field: str | None = None, status: int = HTTPStatus.UNPROCESSABLE_ENTITY
    ) -> None:
        super().__init__(message)
        self.message, self.field, self.status = message, field, int(status)

    def to_json(self) -> Json:
        return {"error": self.message, "field": self.field}


class LimitError(RefusedError):
    """The web app refuses, but the command line would answer.

    `fits` is a value of the field that is within the limit, and `command` the one to run instead.
    """

    def __init__(self, message: str, field: str | None = None, fits: int | None = None) -> None:
        super().__init__(message, field)
        self.fits = fits
        self.command: str | None = None

    def to_json(self) -> Json:
        remedies = {"fits": self.fits, "command": self.command}
        return super().to_json() | {key: value for key, value in remedies.items() if value}


def as_on_page(error: RuleError, book: RuleBook[Any] | None) -> str:
    """The message, with each rule called by its label on the form."""
    rules = book.rules if book else {}
    return error.spelt(lambda key: f"“{rules[key].label}”" if key in rules else key)


def check_limit(
    amount: int | None, most: int, what: str, field: str, *, is_value: bool = True
) -> None:
    """`is_value` says that `amount` is the field's own value, and not only a measure of it."""
    if amount and amount > most:
        raise LimitError(
            f"The web app takes up to {most:,} {what}, not {amount:,}. "
            "The command line takes more.",
            field,
            most if is_value else None,
        )


@contextlib.contextmanager
def errors_at(field: str | None) -> Iterator[None]:
    """Report the library's errors as errors in one field."""
    try:
        yield
    except InputError as error:
        raise RefusedError(str(error), field) from None


@contextlib.contextmanager
def stating_limits(limits: Mapping[str, int]) -> Iterator[None]:
    """Where the library's message gives a field's range, end it at the web app's lower limit."""
    try:
        yield
    except RuleError as error:
        template = error.spelt(lambda rule: f"<{rule}>")
        raise RuleError(_ending_at(template, limits.get(error.rules[0])), *error.rules) from None
    except InputError as error:
        raise InputError(_ending_at(str(error), limits.get(str(error).split()[0]))) from None


def _ending_at(message: str, most: int | None) -> str:
    if most is None:
        return message
    return re.sub(r"((?:must be from|has) [\d,]+ to )[\d,]*\d", rf"\g<1>{most:,}", message, count=1)
