"""`cardlab beggar play`, `check` and `records`"""

import sys
from pathlib import Path
from typing import Annotated, Any

import typer

from cardlab import beggar
from cardlab.beggar.loops import DEFAULT_MAX_CARDS
from cardlab.beggar.rules import RULE_BOOK
from cardlab.cli.beggar.options import (
    DealCommand,
    Dealt,
    MaxCards,
    OptionalDealWords,
    deal_text,
)
from cardlab.cli.options import examples
from cardlab.cli.output import CHECK_FAILED, CHECK_INCOMPLETE, shows_result
from cardlab.cli.rule_flags import rule_flags
from cardlab.cli.screen import wants_progress
from cardlab.core.errors import InputError
from cardlab.results.result import Result

app = typer.Typer()

_EXAMPLE = "K-KK----K-A-----JAA--Q--J-/---Q---Q-J-----J------AQ--"


@app.command(
    cls=DealCommand,
    epilog=examples(
        f"beggar play {_EXAMPLE}",
        "beggar play casella-2024 --tricks",
    ),
)
@shows_result("plot", "csv")
@rule_flags(RULE_BOOK)
def play(
    deal: OptionalDealWords = None,
    distinct: Annotated[bool, typer.Option("--distinct", help="Tell every card apart.")] = False,
    tricks: Annotated[bool, typer.Option("--tricks", help="List every trick.")] = False,
    max_cards: MaxCards = f"{DEFAULT_MAX_CARDS:,}",
    dealt: Dealt = "blocks",
    **house_rules: Any,
) -> Result:
    """Play one deal: who wins and after how long, or how it loops."""
    if not deal:
        raise InputError(
            "Missing argument DEAL. Give two hands, with - for each plain card:\n"
            f"  cardlab beggar play {_EXAMPLE}\n"
            "To watch a random game instead:\n"
            "  cardlab beggar watch"
        )
    return beggar.play(
        deal_text(deal),
        distinct=distinct,
        tricks=tricks,
        max_cards=max_cards,
        dealt=dealt,
        **house_rules,
    )


def _check_status(result: beggar.Check) -> int:
    return CHECK_FAILED if result.fails else 0 if result.complete else CHECK_INCOMPLETE


@app.command(
    epilog=examples("beggar check deals.csv", "beggar check log.txt --columns -,cards,deal")
)
@shows_result("plot", "csv", status=_check_status)
@rule_flags(RULE_BOOK)
def check(
    file: Annotated[
        Path, typer.Argument(metavar="FILE", help="Text, CSV or JSON, or - for standard input.")
    ],
    columns: Annotated[
        str | None,
        typer.Option(
            "--columns",
            metavar="NAMES",
            help="The fields of each line, in place of any headings, such as deal,cards,-,tricks. "
            "A - is a field to pass over.",
        ),
    ] = None,
    strict: Annotated[
        bool,
        typer.Option(
            "--strict", help="Also exit with 1 if anything is unread or nothing is tested."
        ),
    ] = False,
    max_cards: MaxCards = f"{DEFAULT_MAX_CARDS:,}",
    dealt: Dealt = "blocks",
    **house_rules: Any,
) -> Result:
    """Replay a file of deals, and test the counts and winners that it claims.

    The exit status is 0 if all is right, 1 if a claim is wrong, and 3 if something beside a deal
    was not read.
    """
    source = sys.stdin.buffer if str(file) == "-" else file
    return beggar.check(
        source,
        columns=columns,
        strict=strict,
        max_cards=max_cards,
        progress=wants_progress(),
        dealt=dealt,
        **house_rules,
    )


@app.command(epilog=examples("beggar records --csv records.csv"))
@shows_result("plot", "csv")
def records() -> Result:
    """List the published long games and cycles, with credit."""
    return beggar.records()
