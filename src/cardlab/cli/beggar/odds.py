"""`cardlab beggar simulate`"""

from typing import Any

import typer

from cardlab import beggar
from cardlab.beggar.loops import DEFAULT_MAX_CARDS
from cardlab.beggar.rules import RULE_BOOK
from cardlab.cli.beggar.options import MaxCards
from cardlab.cli.options import Games, Seed, Threads, examples
from cardlab.cli.output import shows_result
from cardlab.cli.rule_flags import rule_flags
from cardlab.cli.screen import wants_progress
from cardlab.results.result import Result

app = typer.Typer()

_MAX_CARDS = f"{DEFAULT_MAX_CARDS:,}"


@app.command(epilog=examples("beggar simulate --games 1e8 --plot lengths.png"))
@shows_result("plot", "csv")
@rule_flags(RULE_BOOK)
def simulate(
    games: Games = "1e6",
    max_cards: MaxCards = _MAX_CARDS,
    seed: Seed = None,
    threads: Threads = None,
    **house_rules: Any,
) -> Result:
    """Play random deals, and show how long games last and who wins."""
    return beggar.simulate(
        games,
        max_cards=max_cards,
        seed=seed,
        threads=threads,
        progress=wants_progress(),
        **house_rules,
    )
