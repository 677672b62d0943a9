"""`cardlab bench`"""

from typing import Annotated

import typer

import cardlab
from cardlab.cli.options import AsJson
from cardlab.cli.output import respond
from cardlab.cli.screen import wants_progress


def bench(
    rounds: Annotated[str, typer.Option(metavar="N", help="Measure everything N times.")] = "3",
    cluster: Annotated[
        bool, typer.Option("--cluster", help="Also measure Dask, on this machine's loopback.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Measure the kernels beside a compiled baseline, and sign their results."""
    respond(
        lambda: cardlab.bench(rounds=rounds, cluster=cluster, progress=wants_progress()), as_json
    )
