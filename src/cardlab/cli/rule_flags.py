"""House-rule flags, declared once for all of a game's commands."""

import functools
import inspect
import os
import re
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Annotated, Any

import typer
from typer.core import TyperCommand

from cardlab.cli.output import check_outputs
from cardlab.errors import InputError

Command = Callable[..., None]


def rule_option(name: str, metavar: str, summary: str) -> Any:
    return typer.Option(f"--{name}", metavar=metavar, help=summary, rich_help_panel="House rules")


def rule_flags(flags: Mapping[str, tuple[str, str]]) -> Callable[[Command], Command]:
    """A decorator that adds `flags`, each a metavar and a summary, to a command's `**house`."""

    def add_flags(command: Command) -> Command:
        @functools.wraps(command)
        def with_rules(**arguments: Any) -> None:
            sources = arguments["rules"]
            for source in sources if isinstance(sources, list) else [sources]:
                if source and os.path.isfile(source):  # noqa: PTH113
                    check_outputs(arguments.get("plot"), arguments.get("csv"), Path(source))
            # A flag that was not given must not pass for `--goal none`.
            unset = [name for name in flags if arguments[name] is None and name != "rules"]
            command(**{name: value for name, value in arguments.items() if name not in unset})

        *own, _ = inspect.signature(command).parameters.values()
        added = [
            inspect.Parameter(
                name,
                inspect.Parameter.KEYWORD_ONLY,
                default=None,
                annotation=Annotated[str | None, rule_option(name, *words)],
            )
            for name, words in flags.items()
            if name not in [parameter.name for parameter in own]
        ]
        with_rules.__signature__ = inspect.Signature(own + added)  # type: ignore[attr-defined]
        with_rules.__annotations__ = {each.name: each.annotation for each in own + added}
        return with_rules

    return add_flags


class CardsCommand(TyperCommand):
    """For cards as arguments beside `--seen`, whose second card would pass for one of them."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        words = [part for word in args for part in re.split("(?<=^--seen)=", word)]
        for flag, value, following in zip(words, words[1:], words[2:], strict=False):
            is_list = re.search(r"[^\s,][\s,]+[^\s,]", value)
            if flag == "--seen" and not is_list and not following.startswith("-"):
                raise InputError(
                    'Put quotes round the cards after --seen, as in --seen "Kh 10c", '
                    "and give the cards on the table before it."
                )
        return super().parse_args(ctx, args)
