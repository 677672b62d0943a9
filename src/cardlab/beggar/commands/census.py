"""`census`: every deal of a deck, once."""

import contextlib
import logging
from decimal import Decimal
from typing import cast

from cardlab.beggar.decks import DeckLike, read_deck
from cardlab.beggar.engines.choice import choose_engine
from cardlab.beggar.engines.job import Job
from cardlab.beggar.hunt.results import Census, summary
from cardlab.beggar.hunt.resume import continue_run, matching_runs
from cardlab.beggar.hunt.stored import empty_run, job_json
from cardlab.beggar.rules import Rules
from cardlab.core.errors import InputError
from cardlab.core.files import FilePath
from cardlab.core.values import Count, spoken_duration
from cardlab.runs.chunks import paced_size
from cardlab.runs.cluster import workers_for
from cardlab.runs.ledger import Ledger
from cardlab.runs.progress import Progress, watching
from cardlab.runs.workers import Workers

MAX_CENSUS_DEALS = 10**16

_SAMPLED_STRETCHES = 7
_WORTH_ANNOUNCING_SECONDS = 3
_WORTH_A_LEDGER_SECONDS = 600
_log = logging.getLogger("cardlab")


def census(
    deck: DeckLike,
    *,
    ledger: FilePath | None = None,
    threads: Count | None = None,
    scheduler: str | None = None,
    progress: Progress = False,
) -> Census:
    """Exact results for a two-player deck. With a `ledger`, the same call resumes."""
    cards = read_deck(deck)
    deals = cards.deals
    if deals > MAX_CENSUS_DEALS:
        number = f"{deals:,}" if deals < 10**30 else f"about {Decimal(deals):.1e}"
        raise InputError(
            f"The deck {cards} has {number} deals, and a census can take {MAX_CENSUS_DEALS:,}. "
            "Use simulate or search, or a smaller deck such as 14,2,2,2."
        )
    file = None if ledger is None else Ledger(ledger)
    with file.exclusively() if file else contextlib.nullcontext():
        resumed = matching_runs(file, "census", cards) if file and not file.is_new() else []
        held = resumed[0] if resumed else empty_run(Job(Rules(deck=cards), None))
        with workers_for(choose_engine(held.job, deals), threads, scheduler) as crew:
            if file and not resumed:
                file.create(job_json(held.job), [held.row])
            size = _pace(held.job, deals - held.row.games, crew, kept=file is not None)
            with watching(progress) as tell:
                longer, added = continue_run(
                    held, file, deals, size, crew, lambda run: tell(run.games, deals)
                )
    return added.deliver(cast(Census, summary([longer], added.games_per_second)))


def _pace(job: Job, deals_left: int, crew: Workers, *, kept: bool) -> int:
    """The chunk size. Also says how long a long census should take."""
    deals, work = job.deck.deals, choose_engine(job, deals_left)

    def sample(numbers: range) -> None:
        # Deals of neighbouring rank are alike, so the sample is spread over the whole order.
        for stretch in range(_SAMPLED_STRETCHES):
            start = deals * (2 * stretch + 1) // (2 * _SAMPLED_STRETCHES)
            work(range(start, min(deals, start + len(numbers))))

    size = _SAMPLED_STRETCHES * paced_size(
        sample, deals_left // _SAMPLED_STRETCHES, crew.chunk_seconds
    )
    seconds = deals_left / size * crew.chunk_seconds / max(1, crew.threads())
    if seconds > _WORTH_ANNOUNCING_SECONDS:
        _log.info(
            "%s deals to play, which should take about %s.%s",
            f"{deals_left:,}",
            spoken_duration(seconds),
            ""
            if kept or seconds < _WORTH_A_LEDGER_SECONDS
            else " With a ledger it could be resumed.",
        )
    return size
