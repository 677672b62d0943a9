"""`cardlab beggar forge`"""

from typing import Annotated, Any

import typer

from cardlab import beggar
from cardlab.beggar.commands.forge import DEFAULT_TIME
from cardlab.beggar.rules import RULE_BOOK
from cardlab.cli.options import Seed, Threads, examples
from cardlab.cli.output import shows_result
from cardlab.cli.rule_flags import rule_flags
from cardlab.cli.screen import wants_progress
from cardlab.results.result import Result

app = typer.Typer()


@app.command(
    epilog=examples(
        "beggar forge --time 30s --csv endless.csv",
        "beggar forge --deck jass --from-scratch --longest-first",
    )
)
@shows_result("csv")
@rule_flags(RULE_BOOK)
def forge(
    time: Annotated[
        str, typer.Option(metavar="T", help="How long to work, apart from compiling: 90s, 10m.")
    ] = DEFAULT_TIME,
    seed: Seed = None,
    from_scratch: Annotated[
        bool, typer.Option("--from-scratch", help="Take nothing from the catalogue.")
    ] = False,
    longest_first: Annotated[
        bool, typer.Option("--longest-first", help="Seek long periods, and list them first.")
    ] = False,
    threads: Threads = None,
    **house_rules: Any,
) -> Result:
    """Build games that never end, for two players and the standard rules."""
    return beggar.forge(
        time=time,
        seed=seed,
        from_scratch=from_scratch,
        longest_first=longest_first,
        threads=threads,
        progress=wants_progress(),
        **house_rules,
    )
