"""`cardlab beggar forge`"""

from typing import Annotated, Any

import typer

from cardlab import beggar
from cardlab.beggar.commands.forge import DEFAULT_TIME
from cardlab.beggar.endless.known import is_from_forge
from cardlab.beggar.rules import RULE_BOOK
from cardlab.cli.beggar.backward import Known
from cardlab.cli.options import examples, run_flags
from cardlab.cli.output import shows_result
from cardlab.cli.rule_flags import rule_flags
from cardlab.results.result import Result

app = typer.Typer()


@app.command(
    epilog=examples(
        "beggar forge --time 30s --csv endless.csv",
        "beggar forge --known endless.csv --csv endless.csv",
        "beggar forge --deck jass --from-scratch --longest-first",
    )
)
@shows_result("csv", keeps_rows_of=is_from_forge)
@rule_flags(RULE_BOOK)
@run_flags()
def forge(
    time: Annotated[
        str, typer.Option(metavar="T", help="How long to work, apart from compiling: 90s, 10m.")
    ] = DEFAULT_TIME,
    known: Known = None,
    from_scratch: Annotated[
        bool, typer.Option("--from-scratch", help="Do not breed from known cycles.")
    ] = False,
    longest_first: Annotated[
        bool, typer.Option("--longest-first", help="Seek long periods, and list them first.")
    ] = False,
    **keywords: Any,
) -> Result:
    """Build games that never end, for two players and the standard rules."""
    return beggar.forge(
        time=time, known=known, from_scratch=from_scratch, longest_first=longest_first, **keywords
    )
