"""`cardlab beggar forge`"""

import logging
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

import typer

from cardlab import beggar
from cardlab.beggar.endless.finds_file import FindsFile
from cardlab.beggar.endless.known import is_from_forge
from cardlab.beggar.rules import RULE_BOOK
from cardlab.cli.beggar.backward import Known
from cardlab.cli.options import examples, run_flags
from cardlab.cli.output import shows_result
from cardlab.cli.rule_flags import rule_flags
from cardlab.core.files import as_path, is_empty
from cardlab.results.result import Result

app = typer.Typer()
_log = logging.getLogger("cardlab")


def _saving_as_it_goes(path: Path, arguments: dict[str, Any]) -> Callable[[Result], None]:
    """A run can start the file that it adds to."""
    known = arguments["known"] or []
    others = [each for each in known if as_path(each).resolve() != path.resolve()]
    if others != known and is_empty(path):
        _log.info("%s has no finds yet, so this run starts it.", path)
        arguments["known"] = others
    file = FindsFile(path, adds=others != known)
    arguments["checkpoint"] = lambda forged: file.try_to_save(forged.columns())
    return lambda forged: file.save(forged.columns())


@app.command(
    epilog=examples(
        "beggar forge --steps 0",
        "beggar forge --time 30s --known endless.csv --csv endless.csv",
        "beggar forge --deck jass --from-scratch --longest-first",
    )
)
@shows_result(
    "csv",
    keeps_rows_of=lambda path: is_empty(path) or is_from_forge(path),
    csv_writer=_saving_as_it_goes,
)
@rule_flags(RULE_BOOK)
@run_flags()
def forge(
    time: Annotated[
        str | None,
        typer.Option(metavar="T", help="How long to work: 90s, 10m. Without --steps, 30s."),
    ] = None,
    steps: Annotated[
        str | None,
        typer.Option(
            metavar="N", help="How much to work, so that a seed repeats. 0 lists what is known."
        ),
    ] = None,
    known: Known = None,
    from_scratch: Annotated[
        bool, typer.Option("--from-scratch", help="Do not list or breed from known cycles.")
    ] = False,
    longest_first: Annotated[
        bool, typer.Option("--longest-first", help="Seek long periods, and list them first.")
    ] = False,
    **keywords: Any,
) -> Result:
    """Build games that never end, for two players and the standard rules."""
    keywords |= {"known": known, "from_scratch": from_scratch, "longest_first": longest_first}
    return beggar.forge(time=time, steps=steps, **keywords)
