"""Opening a ledger for more work, and continuing one of its runs."""

import math
from collections.abc import Callable, Mapping
from dataclasses import replace

from cardlab.beggar.decks import DeckLike
from cardlab.beggar.hunt.stored import SeedRun, kind_of, read_runs, tally_json
from cardlab.beggar.rules import RULE_BOOK, Rules, RulesSource
from cardlab.beggar.tally import Tally
from cardlab.core.errors import InputError, listed
from cardlab.runs.checkpoint import Checkpointer
from cardlab.runs.chunks import Run
from cardlab.runs.engines import PlayedChunk, Work, extend
from cardlab.runs.ledger import Ledger
from cardlab.runs.workers import Workers


def given_rules(
    rules: RulesSource, deck: DeckLike | None, house_rules: Mapping[str, object]
) -> Rules | None:
    """None if the caller named no rule at all, and so leaves them to the ledger."""
    changes = {"deck": deck, **house_rules}
    resolved = RULE_BOOK.resolve(rules, changes)
    return resolved if any(each is not None for each in (rules, *changes.values())) else None


def matching_runs(ledger: Ledger, kind: str, rules: Rules | None) -> list[SeedRun]:
    """The ledger's runs, if they are of this kind and under these rules. None accepts any."""
    runs = read_runs(ledger)
    job = runs[0].job
    if kind_of(job) != kind:
        raise InputError(f"{ledger.path} holds a {kind_of(job)}, not a {kind}.")
    if rules and (difference := rule_difference(job.rules, rules)):
        raise InputError(
            f"{ledger.path} is for {difference}. Use a new ledger for that, or name no deck and "
            "no rule to resume this one."
        )
    return runs


def rule_difference(rules: Rules, others: Rules) -> str | None:
    """'the deck standard, not camicia', for the first rule that differs."""
    for name in RULE_BOOK.rules:
        ours, theirs = getattr(rules, name), getattr(others, name)
        if ours != theirs:
            subject = f"{ours} players" if name == "players" else f"the {name} {ours}"
            return f"{subject}, not {theirs}"
    return None


def run_of_seed(runs: list[SeedRun], seed: int | None, ledger: Ledger) -> SeedRun:
    for run in runs:
        if run.job.seed == seed or (seed is None and len(runs) == 1):
            return run
    seeds = listed([run.row.seed for run in runs[:10]] + ["others"] * (len(runs) > 10))
    if seed is None:
        raise InputError(f"{ledger.path} holds several seeds ({seeds}). Name the seed to resume.")
    raise InputError(
        f"{ledger.path} does not hold seed {seed}; it has {seeds}. "
        "Search that seed in a new ledger, and merge the two."
    )


def continue_run(
    stored: SeedRun,
    ledger: Ledger | None,
    work: Work[Tally],
    *,
    stop: int,
    workers: Workers,
    watch: Callable[[Run[Tally]], None],
    deadline: float = math.inf,
) -> tuple[SeedRun, Run[Tally]]:
    """The longer run, and the stretch that was added to it."""
    checkpointer = Checkpointer(ledger, stored.row, tally_json) if ledger else None
    start = Run(stored.tally, stored.row.games, stored.row.seconds or 0.0)

    def with_whole_time(run: Run[Tally]) -> Run[Tally]:
        """If the stored time was damaged, the earlier games count at today's speed."""
        if stored.row.seconds is not None or run.games == start.games:
            return run
        return replace(run, seconds=run.seconds * run.games / (run.games - start.games))

    def after_chunk(run: Run[Tally], chunk: PlayedChunk[Tally]) -> None:
        if checkpointer:
            checkpointer.note(with_whole_time(run), chunk)
        watch(run)

    try:
        run = extend(start, work, stop, workers, after_chunk, deadline)
    finally:
        if checkpointer:
            checkpointer.save()
    added = replace(run, games=run.games - start.games, seconds=run.seconds - start.seconds)
    row = replace(stored.row, games=run.games, seconds=with_whole_time(run).seconds)
    return SeedRun(stored.job, run.tally, row), added
