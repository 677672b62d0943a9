"""`cardlab beggar forge`"""

from typing import Annotated

import typer

from cardlab import beggar
from cardlab.beggar.commands.forge import DEFAULT_TIME
from cardlab.cli import screen
from cardlab.cli.beggar.options import (
    DeckName,
)
from cardlab.cli.options import (
    Seed,
    examples,
)
from cardlab.cli.output import shows_result
from cardlab.results.result import Result

app = typer.Typer()


@app.command(
    epilog=examples(
        "beggar forge --time 30s --csv endless.csv", "beggar forge --from-scratch --deck 14,2,2,2"
    )
)
@shows_result("csv")
def forge(
    deck: DeckName = "standard",
    time: Annotated[
        str, typer.Option(metavar="T", help="How long to work, apart from compiling: 90s, 10m.")
    ] = DEFAULT_TIME,
    seed: Seed = None,
    from_scratch: Annotated[
        bool, typer.Option("--from-scratch", help="Take nothing from the catalogue.")
    ] = False,
) -> Result:
    """Build games that never end."""
    return beggar.forge(
        deck, time=time, seed=seed, from_scratch=from_scratch, progress=screen.wants_progress()
    )
