"""`cardlab beggar ...`"""

import sys
from pathlib import Path
from typing import Annotated

import typer

from cardlab import beggar
from cardlab.beggar.loops import DEFAULT_MAX_CARDS
from cardlab.cli import beggar_backward, beggar_hunt
from cardlab.cli.beggar_options import (
    DealCommand,
    DealWords,
    DeckName,
    MaxCards,
    OptionalDeckName,
    deal_text,
)
from cardlab.cli.options import (
    AsJson,
    CsvFile,
    Games,
    PlotFile,
    Seed,
    Threads,
    command_group,
    examples,
)
from cardlab.cli.output import CHECK_FAILED, respond
from cardlab.cli.screen import wants_progress

app = command_group(
    "Beggar-my-neighbour: check deals, simulate, and hunt for long and endless games.",
    "beggar play casella-2024",
)


@app.command(
    cls=DealCommand,
    epilog=examples(
        "beggar play K-KK----K-A-----JAA--Q--J-/---Q---Q-J-----J------AQ--",
        "beggar play casella-2024 --tricks",
    ),
)
def play(
    deal: DealWords,
    distinct: Annotated[bool, typer.Option("--distinct", help="Tell every card apart.")] = False,
    tricks: Annotated[bool, typer.Option("--tricks", help="List every trick.")] = False,
    max_cards: MaxCards = f"{DEFAULT_MAX_CARDS:,}",
    deck: OptionalDeckName = None,
    players: Annotated[
        str | None, typer.Option(metavar="N", help="Share an unsplit deal among N players.")
    ] = None,
    as_json: AsJson = False,
    plot: PlotFile = None,
    csv: CsvFile = None,
) -> None:
    """Play one deal: who wins and after how long, or how it loops."""
    respond(
        lambda: beggar.play(
            deal_text(deal),
            distinct=distinct,
            tricks=tricks,
            max_cards=max_cards,
            deck=deck,
            players=players,
        ),
        as_json,
        plot,
        csv,
    )


@app.command(epilog=examples("beggar check deals.csv"))
def check(
    file: Annotated[
        Path, typer.Argument(metavar="FILE", help="Text or CSV, or - for standard input.")
    ],
    deck: OptionalDeckName = None,
    max_cards: MaxCards = f"{DEFAULT_MAX_CARDS:,}",
    as_json: AsJson = False,
    plot: PlotFile = None,
    csv: CsvFile = None,
) -> None:
    """Replay a file of deals, and test any counts that it claims."""
    source = sys.stdin.buffer if str(file) == "-" else file
    result = respond(
        lambda: beggar.check(source, deck=deck, max_cards=max_cards, progress=wants_progress()),
        as_json,
        plot,
        csv,
        reads=file,
    )
    if not result.holds:
        raise typer.Exit(CHECK_FAILED)


@app.command(epilog=examples("beggar records --csv records.csv"))
def records(as_json: AsJson = False, plot: PlotFile = None, csv: CsvFile = None) -> None:
    """List the published long games and cycles, with credit."""
    respond(beggar.records, as_json, plot, csv)


@app.command(epilog=examples("beggar simulate --games 1e8 --plot lengths.png"))
def simulate(
    games: Games = "1e6",
    deck: DeckName = "standard",
    players: Annotated[str, typer.Option(metavar="N", help="From 2 to 6.")] = "2",
    max_cards: MaxCards = f"{DEFAULT_MAX_CARDS:,}",
    seed: Seed = None,
    threads: Threads = None,
    as_json: AsJson = False,
    plot: PlotFile = None,
    csv: CsvFile = None,
) -> None:
    """Play random deals, and show how long games last and who wins."""
    respond(
        lambda: beggar.simulate(
            games,
            deck=deck,
            players=players,
            max_cards=max_cards,
            seed=seed,
            threads=threads,
            progress=wants_progress(),
        ),
        as_json,
        plot,
        csv,
    )


app.add_typer(beggar_hunt.app)
app.add_typer(beggar_backward.app)
