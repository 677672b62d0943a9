"""`cardlab beggar search`, `census` and `ledger ...`"""

from pathlib import Path
from typing import Annotated

import typer

from cardlab import beggar
from cardlab.cli.beggar.options import DeckName, OptionalDeckName
from cardlab.cli.options import Threads, command_group, examples
from cardlab.cli.output import shows_result
from cardlab.cli.screen import wants_progress
from cardlab.results.result import Result

LedgerFile = Annotated[Path, typer.Argument(metavar="LEDGER", help="A file such as hunt.db.")]
Scheduler = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Run on this Dask cluster, not on threads.")
]

app = typer.Typer()
ledger_app = command_group("Show, verify and merge ledgers.", "beggar ledger show hunt.db")
app.add_typer(ledger_app, name="ledger")


@app.command(epilog=examples("beggar search hunt.db --time 8h"))
@shows_result("plot", "csv")
def search(
    ledger: LedgerFile,
    games: Annotated[
        str | None, typer.Option(metavar="N", help="Stop when the ledger holds N games in all.")
    ] = None,
    time: Annotated[
        str | None, typer.Option(metavar="T", help="Stop after this long: 90s, 10m, 2h.")
    ] = None,
    deck: OptionalDeckName = None,
    seed: Annotated[
        str | None,
        typer.Option(
            metavar="N", help="A new ledger's seed, or which one a merged ledger resumes."
        ),
    ] = None,
    threads: Threads = None,
    scheduler: Scheduler = None,
) -> Result:
    """Hunt for long games. The same command resumes; without a limit it runs until Ctrl-C."""
    return beggar.search(
        ledger,
        games=games,
        time=time,
        deck=deck,
        seed=seed,
        threads=threads,
        scheduler=scheduler,
        progress=wants_progress(),
    )


@app.command(epilog=examples("beggar census --deck 14,2,2,2"))
@shows_result("plot", "csv")
def census(
    deck: DeckName,
    ledger: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Keep the work here, to resume it.")
    ] = None,
    threads: Threads = None,
    scheduler: Scheduler = None,
) -> Result:
    """Play every deal of a small deck once, for exact results."""
    return beggar.census(
        deck, ledger=ledger, threads=threads, scheduler=scheduler, progress=wants_progress()
    )


@ledger_app.command(epilog=examples("beggar ledger show hunt.db --plot tail.png"))
@shows_result("plot", "csv")
def show(
    ledger: LedgerFile,
) -> Result:
    """Show what a ledger holds, even while a search is running."""
    return beggar.ledger.show(ledger)


@ledger_app.command(epilog=examples("beggar ledger verify hunt.db"))
@shows_result(passes=lambda result: result.holds)
def verify(
    ledger: LedgerFile,
    chunks: Annotated[str, typer.Option(metavar="N", help="How many chunks to recompute.")] = "16",
) -> Result:
    """Replay every kept game by the plain rules, and recompute a sample of chunks."""
    return beggar.ledger.verify(ledger, chunks=chunks, progress=wants_progress())


@ledger_app.command(epilog=examples("beggar ledger merge pool.db mine.db yours.db"))
@shows_result("plot", "csv")
def merge(
    out: Annotated[Path, typer.Argument(metavar="OUT", help="The ledger to make.")],
    ledgers: Annotated[list[Path], typer.Argument(metavar="LEDGER", help="The ledgers to pool.")],
) -> Result:
    """Pool several hunts, counting nothing twice."""
    return beggar.ledger.merge(out, *ledgers)
