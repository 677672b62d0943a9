"""Every command ends here: check the output paths, compute, then show and save the result."""

import json
import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import typer

from cardlab.cli import screen
from cardlab.errors import InputError, Interrupted
from cardlab.files import SQLITE_START, as_path, check_writable, write_csv
from cardlab.report import Result, report_of

Shown = TypeVar("Shown", bound=Result)

CHECK_FAILED, BAD_INPUT, INTERRUPTED = 1, 2, 130


def respond(
    compute: Callable[[], Shown],
    as_json: bool,
    plot: Path | None = None,
    csv: Path | None = None,
    *,
    reads: Path | None = None,
) -> Shown:
    """`reads` is the command's own input or ledger, which no output may replace."""
    check_outputs(plot, csv, reads)
    interrupted = False
    try:
        result = compute()
    except Interrupted as interruption:
        result, interrupted = interruption.partial, True
        screen.tell("interrupted", "this is the part that was finished.", "yellow")
    try:
        if as_json:
            print(json.dumps(result.to_json(), allow_nan=False))
        else:
            screen.show(report_of(result))
        sys.stdout.flush()
    except (BrokenPipeError, SystemExit):  # Rich answers a closed pipe by exiting with 1
        screen.discard_output()  # a reader that stops early, such as `head`, is no failure
    finally:
        if csv:
            write_csv(result.columns(), csv.expanduser())
        if plot:
            from cardlab import plots

            plots.save(result, plot.expanduser())
    if interrupted:
        raise typer.Exit(INTERRUPTED)
    return result


def check_outputs(plot: Path | None, csv: Path | None, reads: Path | None) -> None:
    if plot and plot.suffix.lower() not in (".png", ".svg", ".pdf"):
        raise InputError(f"A plot's name must end in .png, .svg or .pdf, which {plot} does not.")
    taken = {as_path(reads).resolve()} if reads else set()
    for path in [as_path(output) for output in (plot, csv) if output]:
        if str(path) == "-":
            raise InputError("Name a file to write, not -. For standard output, use --json.")
        check_writable(path)
        if _is_database(path):
            raise InputError(f"{path} is a ledger or a database. Choose another name.")
        if path.resolve() in taken:
            raise InputError(f"This command already uses {path}. Choose another name.")
        taken.add(path.resolve())


def _is_database(path: Path) -> bool:
    if not (path.is_file() and os.access(path, os.R_OK)):
        return False
    with path.open("rb") as file:
        return file.read(len(SQLITE_START)) == SQLITE_START
