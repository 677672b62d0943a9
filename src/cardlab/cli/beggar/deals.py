"""`cardlab beggar play`, `check` and `records`"""

import sys
from pathlib import Path
from typing import Annotated

import typer

from cardlab import beggar
from cardlab.beggar.loops import DEFAULT_MAX_CARDS
from cardlab.cli.beggar.options import (
    DealCommand,
    DealWords,
    MaxCards,
    OptionalDeckName,
    deal_text,
)
from cardlab.cli.options import (
    examples,
)
from cardlab.cli.output import shows_result
from cardlab.cli.screen import wants_progress
from cardlab.results.result import Result

app = typer.Typer()


@app.command(
    cls=DealCommand,
    epilog=examples(
        "beggar play K-KK----K-A-----JAA--Q--J-/---Q---Q-J-----J------AQ--",
        "beggar play casella-2024 --tricks",
    ),
)
@shows_result("plot", "csv")
def play(
    deal: DealWords,
    distinct: Annotated[bool, typer.Option("--distinct", help="Tell every card apart.")] = False,
    tricks: Annotated[bool, typer.Option("--tricks", help="List every trick.")] = False,
    max_cards: MaxCards = f"{DEFAULT_MAX_CARDS:,}",
    deck: OptionalDeckName = None,
    players: Annotated[
        str | None, typer.Option(metavar="N", help="Share an unsplit deal among N players.")
    ] = None,
) -> Result:
    """Play one deal: who wins and after how long, or how it loops."""
    return beggar.play(
        deal_text(deal),
        distinct=distinct,
        tricks=tricks,
        max_cards=max_cards,
        deck=deck,
        players=players,
    )


@app.command(epilog=examples("beggar check deals.csv"))
@shows_result("plot", "csv", passes=lambda result: result.holds)
def check(
    file: Annotated[
        Path, typer.Argument(metavar="FILE", help="Text or CSV, or - for standard input.")
    ],
    deck: OptionalDeckName = None,
    max_cards: MaxCards = f"{DEFAULT_MAX_CARDS:,}",
) -> Result:
    """Replay a file of deals, and test any counts that it claims."""
    source = sys.stdin.buffer if str(file) == "-" else file
    return beggar.check(source, deck=deck, max_cards=max_cards, progress=wants_progress())


@app.command(epilog=examples("beggar records --csv records.csv"))
@shows_result("plot", "csv")
def records() -> Result:
    """List the published long games and cycles, with credit."""
    return beggar.records()
