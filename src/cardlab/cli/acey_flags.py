"""The rule flags, declared once for every `cardlab acey` command."""

import functools
import inspect
from collections.abc import Callable
from typing import Annotated

import typer

from cardlab.acey.rules import PRESETS, read_rules
from cardlab.errors import listed

_FLAGS = {
    "rules": ("NAME|FILE", f"A preset ({listed(PRESETS, 'or')}) or a TOML file. Default: bank."),
    "bankroll": ("N", "Dollars to start with."),
    "goal": ("N|none", "Dollars that break the bank."),
    "decks": ("N|endless", "Real decks, or 13 equally likely ranks."),
    "shuffle": ("deal|empty", "For every deal, or when under three cards remain."),
    "ace": ("low|high|call", "With call, a first ace is the player's choice."),
    "post": ("N", "Stakes lost in all on matching a card."),
}


def with_rule_flags(command: Callable[..., None]) -> Callable[..., None]:
    """Show Typer the rule flags, and hand `command` the `Rules` they make as its first argument."""

    @functools.wraps(command)
    def with_rules(**arguments: str | None) -> None:
        flags = {name: arguments.pop(name) for name in _FLAGS}
        command(read_rules(flags.pop("rules"), flags), **arguments)

    _, *own = inspect.signature(command).parameters.values()
    parameters = [*own, *(_parameter(name, *words) for name, words in _FLAGS.items())]
    with_rules.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    with_rules.__annotations__ = {each.name: each.annotation for each in parameters}
    return with_rules


def _parameter(name: str, metavar: str, summary: str) -> inspect.Parameter:
    option = typer.Option(f"--{name}", metavar=metavar, help=summary, rich_help_panel="Rules")
    return inspect.Parameter(
        name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=Annotated[str | None, option]
    )
