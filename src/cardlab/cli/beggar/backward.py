"""`cardlab beggar relatives` and `identify`"""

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
from cardlab.cli.options import examples
from cardlab.cli.output import shows_result
from cardlab.results.result import Result

app = typer.Typer()


@app.command(
    cls=DealCommand,
    epilog=examples("beggar relatives casella-2024", "beggar relatives nessler-2012 --csv kin.csv"),
)
@shows_result("plot", "csv")
def relatives(
    deal: DealWords,
    max_cards: MaxCards = f"{DEFAULT_MAX_CARDS:,}",
    deck: OptionalDeckName = None,
) -> Result:
    """List the evenly split deals that reach the same cycle or ending."""
    return beggar.relatives(deal_text(deal), max_cards=max_cards, deck=deck)


@app.command(
    cls=DealCommand,
    epilog=examples("beggar identify ----Q------A--K--A-A--QJK-/-Q--J--J---QK---K----JA---"),
)
@shows_result()
def identify(
    deal: DealWords,
    max_cards: MaxCards = f"{DEFAULT_MAX_CARDS:,}",
    deck: OptionalDeckName = None,
) -> Result:
    """Say whether a game's cycle or ending is in the catalogue."""
    return beggar.identify(deal_text(deal), max_cards=max_cards, deck=deck)
