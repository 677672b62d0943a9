"""Why a request was not answered, and which field was to blame."""

import contextlib
from collections.abc import Iterator
from http import HTTPStatus

from cardlab.core.errors import InputError
from cardlab.core.values import Json


class RefusedError(Exception):
    def __init__(
        self, message: str, field: str | None = None, status: int = HTTPStatus.UNPROCESSABLE_ENTITY
    ) -> None:
        super().__init__(message, field, status)
        self.message, self.field, self.status = message, field, status

    def to_json(self) -> Json:
        return {"error": self.message, "field": self.field}


def hold_to(most: int, amount: int | None, what: str, field: str) -> None:
    """Refuse what the library would take, but a shared server should not."""
    if amount and amount > most:
        raise RefusedError(
            f"The web app takes up to {most:,} {what}, not {amount:,}. "
            "The command line takes more.",
            field,
        )


@contextlib.contextmanager
def blaming(field: str | None) -> Iterator[None]:
    """Lay the library's complaints at the door of one field."""
    try:
        yield
    except InputError as error:
        raise RefusedError(str(error), field) from None
