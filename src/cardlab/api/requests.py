"""What a route is, what its function is given, and what that may return."""

import contextlib
import shlex
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from http import HTTPStatus
from typing import Any

from cardlab.api.forms import Form, Values
from cardlab.api.open_games import OpenGames
from cardlab.api.refusals import LimitError, RefusedError, as_on_page
from cardlab.core.errors import InputError, RuleError
from cardlab.core.rules import RuleBook
from cardlab.core.values import Json, spelt_plainly
from cardlab.results.result import Result
from cardlab.runs.progress import Listener


@dataclass(frozen=True)
class Request:
    values: Values
    games: OpenGames
    # From the path, in the routes of an open game.
    game_id: str = ""
    # Who is asking, such as a network address.
    owner: str = ""


@dataclass(frozen=True)
class Computation:
    """The costly part of an answer, left until the request has been checked.

    It pickles, and depends on nothing else, so a server may run it elsewhere and keep the answer.
    """

    call: Callable[..., Result | Json]
    # For long work, whose `call` takes `progress`: the field that sets how long, and its value.
    field: str | None = None
    amount: int | None = None

    def run(self, progress: Listener) -> Json:
        result = self.call(progress=progress) if self.field else self.call()
        return result if isinstance(result, dict) else result.to_json()


@dataclass(frozen=True)
class Route:
    """`function`'s docstring describes it. `command` answers the same, as in "acey plan"."""

    method: str
    path: str
    function: Callable[[Request], Json | Computation]
    form: Form | None = None
    command: str | None = None
    status: int = HTTPStatus.OK


@contextlib.contextmanager
def refusing(book: RuleBook[Any] | None, command: str | None, body: object) -> Iterator[None]:
    """Turn every error in the input into a refusal, with rules named as on the page."""
    try:
        yield
    except LimitError as error:
        if command and isinstance(body, dict):
            error.command = _command_line(command, body)
        raise
    except RuleError as error:
        raise RefusedError(as_on_page(error, book), _rule_to_correct(error, book, body)) from None
    except InputError as error:
        raise RefusedError(str(error)) from None


def _rule_to_correct(error: RuleError, book: RuleBook[Any] | None, body: object) -> str:
    """A rule that the request set, since the preset's own values are not the mistake."""
    if not (book and isinstance(body, dict)):
        return error.rules[0]
    given: Json = {key: value for key, value in body.items() if key in book.rules}
    for key in error.rules:
        if key in given:
            return key
    preset = book.presets.get(spelt_plainly(body.get("rules")))
    for key in given if _clashes(book, preset, given) else ():
        if not _clashes(book, preset, {other: given[other] for other in given if other != key}):
            return key
    return error.rules[0]


def _clashes(book: RuleBook[Any], preset: object, changes: Json) -> bool:
    try:
        book.resolve(preset, changes)
    except InputError:
        return True
    return False


def _command_line(command: str, body: Json) -> str:
    flags, deal = [], []
    for name, value in body.items():
        if value is None:
            continue
        if name == "deal":
            deal = ["--", value]
        elif name == "player" and isinstance(value, list):
            flags += [f"--player={player}" for player in value]
        else:
            text = ",".join(map(str, value)) if isinstance(value, list) else value
            flags.append(f"--{name.replace('_', '-')}={text}")
    return shlex.join(["cardlab", *command.split(), *flags, *deal])
