"""What searches and censuses share: opening the ledger, and carrying one of its runs on."""

import math
from collections.abc import Callable
from dataclasses import replace

from cardlab.beggar.decks import Deck
from cardlab.beggar.engines.choice import choose_engine
from cardlab.beggar.engines.tally import Tally
from cardlab.beggar.hunt.stored import SeedRun, kind_of, read_runs, tally_json
from cardlab.core.errors import InputError
from cardlab.runs.checkpoint import Checkpointer
from cardlab.runs.chunks import Run, extend
from cardlab.runs.ledger import Ledger
from cardlab.runs.workers import Workers


def matching_runs(ledger: Ledger, kind: str, deck: Deck | None) -> list[SeedRun]:
    runs = read_runs(ledger)
    job = runs[0].job
    if kind_of(job) != kind:
        raise InputError(f"{ledger.path} holds a {kind_of(job)}, not a {kind}.")
    if deck and deck != job.deck:
        raise InputError(
            f"{ledger.path} is for the deck {job.deck}, not {deck}. Use a new ledger for that one."
        )
    return runs


def continue_run(
    held: SeedRun,
    ledger: Ledger | None,
    stop: int,
    size: int,
    crew: Workers,
    watch: Callable[[Run[Tally]], None],
    deadline: float = math.inf,
) -> tuple[SeedRun, Run[Tally]]:
    """The longer run, and the stretch that was added to it."""
    checkpointer = Checkpointer(ledger, held.row, tally_json) if ledger else None

    def after_chunk(run: Run[Tally], chunk: range, tally: Tally) -> None:
        if checkpointer:
            checkpointer.note(run, chunk, tally)
        watch(run)

    start = Run(held.tally, held.row.games, held.row.seconds)
    work = choose_engine(held.job, stop - start.games)
    try:
        run = extend(start, work, stop, size, crew, after_chunk, deadline)
    finally:
        if checkpointer:
            checkpointer.save()
    added = replace(run, games=run.games - start.games, seconds=run.seconds - start.seconds)
    row = replace(held.row, games=run.games, seconds=run.seconds)
    return SeedRun(held.job, run.tally, row), added
