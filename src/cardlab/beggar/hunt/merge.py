"""Pooling ledgers, so that no game counts twice."""

from cardlab.beggar.hunt.resume import rule_difference
from cardlab.beggar.hunt.stored import SeedRun, job_json, read_runs
from cardlab.core.errors import InputError, listed
from cardlab.runs.ledger import MAX_SEEDS, Ledger


def longest_runs(sources: list[Ledger]) -> tuple[list[SeedRun], int]:
    """The longest run of each seed, and how many games of the others these contain."""
    by_seed: dict[str, SeedRun] = {}
    overlapping = 0
    for source in sources:
        runs = read_runs(source)
        first = next(iter(by_seed.values()), runs[0])
        if difference := _job_difference(runs[0], first):
            raise InputError(
                f"{source.path} and {sources[0].path} cannot be merged: they differ in "
                f"{difference}."
            )
        for run in runs:
            kept = by_seed.setdefault(run.row.seed, run)
            if run.row.games == kept.row.games and run.tally != kept.tally:
                raise InputError(
                    f"{source.path} disagrees with another ledger on the same deals. Verify both."
                )
            if run is not kept:
                overlapping += min(run.row.games, kept.row.games)
            if run.row.games > kept.row.games:
                by_seed[run.row.seed] = run
        if len(by_seed) > MAX_SEEDS:
            raise InputError(f"A ledger may hold {MAX_SEEDS:,} seeds.")
    return sorted(by_seed.values(), key=lambda run: run.job.seed or 0), overlapping


def _job_difference(run: SeedRun, other: SeedRun) -> str | None:
    ours, theirs = job_json(run.job), job_json(other.job)
    keys = [key.replace("_", " ") for key in ours | theirs if ours.get(key) != theirs.get(key)]
    if not keys:
        return None
    rule = rule_difference(run.job.rules, other.job.rules)
    return listed(keys) + (f" (the first is for {rule})" if rule else "")
