"""`cardlab beggar relatives`, `identify` and `forge`."""

from typing import Annotated

import typer

from cardlab import beggar
from cardlab.beggar.endless.forging import DEFAULT_TIME
from cardlab.beggar.loops import DEFAULT_MAX_CARDS
from cardlab.cli import beggar_watch, screen
from cardlab.cli.beggar_options import (
    DealCommand,
    DealWords,
    DeckName,
    MaxCards,
    OptionalDeckName,
    deal_text,
)
from cardlab.cli.options import AsJson, CsvFile, PlotFile, Seed, examples
from cardlab.cli.output import respond

app = typer.Typer()


@app.command(
    cls=DealCommand,
    epilog=examples("beggar relatives casella-2024", "beggar relatives nessler-2012 --csv kin.csv"),
)
def relatives(
    deal: DealWords,
    max_cards: MaxCards = f"{DEFAULT_MAX_CARDS:,}",
    deck: OptionalDeckName = None,
    as_json: AsJson = False,
    plot: PlotFile = None,
    csv: CsvFile = None,
) -> None:
    """List the evenly split deals that reach the same cycle or ending."""
    respond(
        lambda: beggar.relatives(deal_text(deal), max_cards=max_cards, deck=deck),
        as_json,
        plot,
        csv,
    )


@app.command(
    cls=DealCommand,
    epilog=examples("beggar identify ----Q------A--K--A-A--QJK-/-Q--J--J---QK---K----JA---"),
)
def identify(
    deal: DealWords,
    max_cards: MaxCards = f"{DEFAULT_MAX_CARDS:,}",
    deck: OptionalDeckName = None,
    as_json: AsJson = False,
) -> None:
    """Say whether a game's cycle or ending is in the catalogue."""
    respond(lambda: beggar.identify(deal_text(deal), max_cards=max_cards, deck=deck), as_json)


@app.command(
    epilog=examples(
        "beggar forge --time 30s --csv endless.csv", "beggar forge --from-scratch --deck 14,2,2,2"
    )
)
def forge(
    deck: DeckName = "standard",
    time: Annotated[
        str, typer.Option(metavar="T", help="How long to work, apart from compiling: 90s, 10m.")
    ] = DEFAULT_TIME,
    seed: Seed = None,
    from_scratch: Annotated[
        bool, typer.Option("--from-scratch", help="Take nothing from the catalogue.")
    ] = False,
    as_json: AsJson = False,
    csv: CsvFile = None,
) -> None:
    """Build games that never end."""
    respond(
        lambda: beggar.forge(
            deck, time=time, seed=seed, from_scratch=from_scratch, progress=screen.wants_progress()
        ),
        as_json,
        csv=csv,
    )


app.add_typer(beggar_watch.app)
