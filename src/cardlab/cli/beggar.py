"""`cardlab beggar ...`"""

from typing import Annotated

import typer

from cardlab import beggar
from cardlab.beggar.loops import DEFAULT_MAX_CARDS
from cardlab.cli import beggar_backward
from cardlab.cli.beggar_options import DealCommand, DealWords, MaxCards, OptionalDeckName, deal_text
from cardlab.cli.options import AsJson, CsvFile, PlotFile, command_group, examples
from cardlab.cli.output import respond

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


@app.command(epilog=examples("beggar records --csv records.csv"))
def records(as_json: AsJson = False, csv: CsvFile = None) -> None:
    """List the published long games and cycles, with credit."""
    respond(beggar.records, as_json, csv=csv)


app.add_typer(beggar_backward.app)
