"""House rules from a preset, a TOML file and flags. Each game says what its rules are."""

import contextlib
import dataclasses
import os
import re
import tomllib
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from cardlab.errors import InputError, listed, quoted, suggestion
from cardlab.files import FilePath, read_text
from cardlab.values import choice, spelt_plainly

if TYPE_CHECKING:
    from _typeshed import DataclassInstance

Rules = TypeVar("Rules", bound="DataclassInstance")

MAX_RULE_FILE_BYTES = 100_000

_STRAIGHT_QUOTES = str.maketrans("“”‘’\u00a0", "\"\"'' ")


@dataclasses.dataclass(frozen=True)
class RuleBook(Generic[Rules]):
    """A game's presets, the first being its default, and a reader for each rule's value.

    The rules are a frozen dataclass with a `name`, and a field for each reader.
    """

    presets: Mapping[str, Rules]
    readers: Mapping[str, Callable[[Any], Any]]

    def resolve(self, rules: Rules | FilePath | None, flags: Mapping[str, object]) -> Rules:
        """`rules` with `flags` laid over them. None is ignored, unless the rule can be None."""
        base, changes = self._load(rules)
        for key, value in flags.items():
            field = self._field(key)
            with contextlib.suppress(InputError) if value is None else contextlib.nullcontext():
                changes[field] = self.readers[field](value)
        # One replacement, so that the rules are only ever validated as a whole.
        return dataclasses.replace(base, **changes)

    def _load(self, rules: Rules | FilePath | None) -> tuple[Rules, dict[str, Any]]:
        default = next(iter(self.presets.values()))
        if rules is None:
            return default, {}
        if isinstance(rules, type(default)):
            return rules, {}
        if not isinstance(rules, str | os.PathLike):
            raise InputError(f"rules must be a preset's name or a TOML file, not {quoted(rules)}.")
        spelling = spelt_plainly(rules)
        if isinstance(rules, str) and spelling in self.presets:
            return self.presets[spelling], {}
        if not re.search(r"[./\\]", str(rules)) and not os.path.isfile(rules):  # noqa: PTH113
            raise InputError(
                f"{quoted(rules)} is neither a file nor a preset ({listed(self.presets, 'or')})."
                + suggestion(spelling, self.presets)
            )
        return self._read_file(Path(rules), default)

    def _read_file(self, path: Path, base: Rules) -> tuple[Rules, dict[str, Any]]:
        text = read_text(path, MAX_RULE_FILE_BYTES).translate(_STRAIGHT_QUOTES)
        changes: dict[str, Any] = {"name": path.name}
        given = set()
        for key, value in _settings(text, path).items():
            try:
                field = self._field(key, "preset", "name")
                if field in given:
                    raise InputError(f"{field} is set twice.")
                given.add(field)
                if field == "preset":
                    base = self.presets[choice(value, "preset", self.presets)]
                else:
                    changes[field] = str(value) if field == "name" else self.readers[field](value)
            except InputError as error:
                raise InputError(f"{path}, line {_line_of(key, text)}: {error}") from None
        return base, changes

    def _field(self, key: str, *also: str) -> str:
        fields = {spelt_plainly(field): field for field in (*self.readers, *also)}
        if spelt_plainly(key) not in fields:
            raise InputError(
                f"{quoted(key)} is not a rule; the rules are {listed(fields)}."
                + suggestion(spelt_plainly(key), fields)
            )
        return fields[spelt_plainly(key)]


def _settings(text: str, path: Path) -> dict[str, Any]:
    try:
        settings = tomllib.loads(text + "\n", parse_float=str)  # 1.000 may mean a thousand
        repr(settings)  # a long hexadecimal number parses, but no message could quote it
    except tomllib.TOMLDecodeError as error:
        raise InputError(_syntax_message(str(error), text, path)) from None
    except (ValueError, RecursionError):
        raise InputError(f"{path} holds a value too long or too deeply nested to read.") from None
    if len(settings) == 1 and isinstance(section := next(iter(settings.values())), dict):
        settings = section  # the rules stand under one heading, such as [rules]
    if not settings:
        raise InputError(f"{path} sets no rules.")
    return settings


def _syntax_message(problem: str, text: str, path: Path) -> str:
    place = re.search(r" \(at line (\d+), column \d+\)", problem)
    advice = (
        "A rule is written name = value, with words in quotes and numbers without separators, "
        'as in ace = "high" or decks = 2. Start a title or a remark with #.'
    )
    if place is None:
        return f"{path} is not TOML: {problem}. {advice}"
    line = (text + "\n").split("\n")[int(place[1]) - 1].strip()
    cause = problem[: place.start()].lower()
    return f"{path}, line {place[1]}: cannot read {quoted(line)} ({cause}). {advice}"


def _line_of(key: str, text: str) -> int:
    match = re.search(rf"^[ \t\[\"']*{re.escape(key)}[ \t\"']*[=\].]", text, re.MULTILINE)
    return text.count("\n", 0, match.start()) + 1 if match else 1
