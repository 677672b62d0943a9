"""`cardlab beggar forge`"""

import filecmp
import itertools
import logging
import shutil
from pathlib import Path
from typing import Annotated, Any

import typer

from cardlab import beggar
from cardlab.beggar.commands.forge import DEFAULT_TIME
from cardlab.beggar.endless.known import forge_rows_in, is_from_forge
from cardlab.beggar.rules import RULE_BOOK
from cardlab.cli.beggar.backward import Known
from cardlab.cli.options import examples, run_flags
from cardlab.cli.output import shows_result
from cardlab.cli.rule_flags import rule_flags
from cardlab.core.errors import InputError
from cardlab.core.files import as_path
from cardlab.results.result import Result

app = typer.Typer()
_log = logging.getLogger("cardlab")


def _is_new(path: Path) -> bool:
    return not path.exists() or (path.is_file() and not path.stat().st_size)


def _prepare_csv(path: Path, arguments: dict[str, Any]) -> None:
    """A run can start the file that it adds to, and never replaces the only copy of any finds."""
    known = arguments["known"] or []
    others = [each for each in known if as_path(each).resolve() != path.resolve()]
    if others != known:
        if _is_new(path):
            _log.info("%s has no finds yet, so this run starts it.", path)
            arguments["known"] = others
    elif _has_finds(path):
        _log.warning(
            "%s has earlier finds, which this run will replace. They are copied to %s. "
            "To add to a file's finds, give it as --known too.",
            *(path, _backed_up(path)),
        )


def _has_finds(path: Path) -> bool:
    try:
        return path.is_file() and bool(forge_rows_in(path))
    except InputError:  # one that is too large to read may have them
        return True


def _backed_up(path: Path) -> Path:
    """Copy it to the first of NAME.1.bak, NAME.2.bak, ... that holds nothing else."""
    names = (path.with_name(f"{path.name}.{number}.bak") for number in itertools.count(1))
    copy = next(each for each in names if not each.exists() or filecmp.cmp(path, each, False))
    return shutil.copyfile(path, copy)


@app.command(
    epilog=examples(
        "beggar forge --time 30s --known endless.csv --csv endless.csv",
        "beggar forge --deck jass --from-scratch --longest-first",
    )
)
@shows_result(
    "csv", keeps_rows_of=lambda path: _is_new(path) or is_from_forge(path), prepare_csv=_prepare_csv
)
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
