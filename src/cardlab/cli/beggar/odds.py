"""`cardlab beggar simulate`"""

from typing import Annotated

import typer

from cardlab import beggar
from cardlab.beggar.loops import DEFAULT_MAX_CARDS
from cardlab.cli.beggar.options import (
    DeckName,
    MaxCards,
)
from cardlab.cli.options import (
    Games,
    Seed,
    Threads,
    examples,
)
from cardlab.cli.output import shows_result
from cardlab.cli.screen import wants_progress
from cardlab.results.result import Result

app = typer.Typer()


@app.command(epilog=examples("beggar simulate --games 1e8 --plot lengths.png"))
@shows_result("plot", "csv")
def simulate(
    games: Games = "1e6",
    deck: DeckName = "standard",
    players: Annotated[str, typer.Option(metavar="N", help="From 2 to 6.")] = "2",
    max_cards: MaxCards = f"{DEFAULT_MAX_CARDS:,}",
    seed: Seed = None,
    threads: Threads = None,
) -> Result:
    """Play random deals, and show how long games last and who wins."""
    return beggar.simulate(
        games,
        deck=deck,
        players=players,
        max_cards=max_cards,
        seed=seed,
        threads=threads,
        progress=wants_progress(),
    )
