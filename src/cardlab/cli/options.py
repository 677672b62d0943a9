"""Flags that several commands share. They stay text: the library reads and checks them."""

from pathlib import Path
from typing import Annotated

import typer

AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON object.")]
PlotFile = Annotated[
    Path | None, typer.Option("--plot", metavar="FILE", help="Save a plot: PNG, SVG or PDF.")
]
CsvFile = Annotated[Path | None, typer.Option("--csv", metavar="FILE", help="Save a table.")]
Coach = Annotated[bool, typer.Option("--coach", help="Show the odds before every move.")]
Games = Annotated[str, typer.Option("--games", metavar="N", help="Games to play, such as 1e6.")]
Seed = Annotated[
    str | None,
    typer.Option("--seed", metavar="N", help="Repeat a run. By default one is drawn and shown."),
]
Threads = Annotated[
    str | None, typer.Option("--threads", metavar="N", help="By default, one for each core.")
]


def command_group(summary: str, *example_commands: str) -> typer.Typer:
    return typer.Typer(help=summary, epilog=examples(*example_commands), no_args_is_help=True)


def examples(*commands: str) -> str:
    """The `epilog` of a command's help."""
    return "\n\n".join(f"Example: cardlab {command}" for command in commands)
