"""Request bodies. Their values stay as typed, for the library to read."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from pydantic import BaseModel, ConfigDict

from cardlab.core.errors import InputError
from cardlab.core.values import choice, whole_number
from cardlab.runs.seeds import read_seed
from cardlab.web.refusals import RefusedError, blaming

Rules = TypeVar("Rules")

Amount = int | float | str
Amounts = list[Amount] | str


class Form(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)

    def count(self, field: str, most: int, least: int = 1) -> int:
        with blaming(field):
            return whole_number(getattr(self, field), field, least, most)

    def one_of(self, field: str, choices: Iterable[str]) -> str:
        with blaming(field):
            return choice(getattr(self, field), field, choices)


class Seeded(Form):
    seed: Amount | None = None

    def read_seed(self) -> int:
        with blaming("seed"):
            return read_seed(self.seed)


def house_rules(read: Callable[[dict[str, Any]], Rules], flags: dict[str, Any]) -> Rules:
    """`read(flags)`. A complaint is laid on the first flag without which it would not be made."""

    def complaint_without(field: str) -> str | None:
        try:
            read({key: value for key, value in flags.items() if key != field})
        except InputError as error:
            return str(error)
        return None

    try:
        return read(flags)
    except InputError as error:
        to_blame = (field for field in flags if complaint_without(field) != str(error))
        raise RefusedError(str(error), next(to_blame, "rules")) from None
