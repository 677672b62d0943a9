"""`search`: a record hunt that keeps its state in a ledger."""

import contextlib
import math
import time as clock
from collections.abc import Callable, Iterator
from typing import cast

from cardlab.beggar.decks import NAMED, Deck, DeckLike, read_deck
from cardlab.beggar.engines.choice import choose_engine
from cardlab.beggar.engines.job import Backward, Job
from cardlab.beggar.engines.tally import Tally
from cardlab.beggar.hunt.results import Hunt, standing, summary
from cardlab.beggar.hunt.resume import continue_run, matching_runs
from cardlab.beggar.hunt.stored import SeedRun, empty_run, job_json, pooled
from cardlab.beggar.rules import Rules
from cardlab.core.errors import InputError, listed
from cardlab.core.files import FilePath
from cardlab.core.values import Count, duration
from cardlab.results.distribution import played
from cardlab.runs.chunks import MAX_GAMES, Run, paced_size, read_games
from cardlab.runs.cluster import workers_for
from cardlab.runs.ledger import Ledger
from cardlab.runs.progress import Progress, status_bar, watching
from cardlab.runs.seeds import read_seed

# About one game in 35,000; docs/performance.md has the trade. Ledgers merge only if they agree.
_DEVIATIONS_TO_IMPROVE = 9.5
_WITHIN_TRICKS = 10
_MAX_POSITIONS = 20_000
_PILOT_CARDS_SQUARED = 2**27


def search(
    ledger: FilePath,
    *,
    games: Count | None = None,
    time: float | str | None = None,
    deck: DeckLike | None = None,
    seed: Count | None = None,
    threads: Count | None = None,
    scheduler: str | None = None,
    progress: Progress = False,
) -> Hunt:
    """Start or resume a hunt, until the ledger holds `games`, `time` is up, or Ctrl-C.

    A resumed hunt keeps its deck and its seed. One with several seeds needs `seed` to pick one.
    """
    total = MAX_GAMES if games is None else read_games(games)
    seconds = math.inf if time is None else duration(time)
    cards, chosen = (
        None if deck is None else read_deck(deck),
        None if seed is None else read_seed(seed),
    )
    file = Ledger(ledger)
    with file.exclusively():
        is_new = file.is_new()
        if is_new:
            runs = [empty_run(_new_job(cards or NAMED["standard"], read_seed(chosen)))]
        else:
            runs = matching_runs(file, "search", cards)
        held = _run_to_resume(runs, chosen, file)
        others = [run for run in runs if run is not held]
        stop = total - sum(run.row.games for run in others)
        work = choose_engine(held.job, stop - held.row.games)
        with workers_for(work, threads, scheduler) as crew:
            if is_new:
                file.create(job_json(held.job), [held.row])
            size = paced_size(work, stop - held.row.games, crew.chunk_seconds)
            with _display(progress, runs, held, total, seconds) as watch:
                deadline = clock.monotonic() + seconds
                longer, added = continue_run(held, file, stop, size, crew, watch, deadline)
    runs = [longer if run is held else run for run in runs]
    return added.deliver(cast(Hunt, summary(runs, added.games_per_second)))


def _new_job(deck: Deck, seed: int) -> Job:
    """The threshold comes from fixed deals, so everyone's ledgers for a deck can be merged."""
    games = _PILOT_CARDS_SQUARED // max(deck.size, 52) ** 2
    pilot = played(choose_engine(Job(Rules(deck=deck), 0), games)(range(games)).cards, "cards")
    threshold = pilot.mean() + _DEVIATIONS_TO_IMPROVE * pilot.std() if pilot else deck.size
    rounded = round(float(f"{threshold:.2g}"))
    return Job(Rules(deck=deck), seed, backward=Backward(rounded, _WITHIN_TRICKS, _MAX_POSITIONS))


def _run_to_resume(runs: list[SeedRun], seed: int | None, file: Ledger) -> SeedRun:
    for run in runs:
        if run.job.seed == seed or (seed is None and len(runs) == 1):
            return run
    seeds = listed([run.row.seed for run in runs[:10]] + ["others"] * (len(runs) > 10))
    if seed is None:
        raise InputError(f"{file.path} holds several seeds ({seeds}). Name the seed to resume.")
    raise InputError(
        f"{file.path} does not hold seed {seed}; it has {seeds}. "
        "Search that seed in a new ledger, and merge the two."
    )


@contextlib.contextmanager
def _display(
    progress: Progress, runs: list[SeedRun], held: SeedRun, total: int, seconds: float
) -> Iterator[Callable[[Run[Tally]], None]]:
    before = pooled(runs)
    elsewhere = before.games - held.row.games
    if progress is not True:
        with watching(progress) as tell:
            yield lambda run: tell(elsewhere + run.games, total)
        return
    with status_bar() as show:

        def watch(run: Run[Tally]) -> None:
            added, taken = run.games - held.row.games, run.seconds - held.row.seconds
            best = max((find.cards for find in before.longest + run.tally.longest), default=0)
            endless = before.loops + run.tally.loops - held.tally.loops
            text = (
                f"{elsewhere + run.games:,} games, {added / taken:,.0f} a second\n"
                f"Best {best:,} cards{standing(held.job.deck, best)}"
                + (f"; {endless:,} endless" if endless else "")
            )
            open_ended = total == MAX_GAMES and seconds == math.inf
            show(text, None if open_ended else max(added / (total - before.games), taken / seconds))

        yield watch
