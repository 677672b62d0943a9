"""`ledger show`, `ledger verify` and `ledger merge`."""

from cardlab.beggar.hunt.results import Census, Hunt, summary
from cardlab.beggar.hunt.stored import SeedRun, job_json, read_runs
from cardlab.beggar.hunt.verify import verify
from cardlab.core.errors import InputError, listed
from cardlab.core.files import FilePath
from cardlab.runs.ledger import MAX_SEEDS, Ledger

__all__ = ["merge", "show", "verify"]


def show(ledger: FilePath) -> Hunt | Census:
    """What a ledger holds. This works while a search is writing to it."""
    return summary(read_runs(Ledger(ledger)))


def merge(out: FilePath, *ledgers: FilePath) -> Hunt | Census:
    """Pool ledgers in `out`, keeping the longest run of each seed, so that nothing counts twice.

    If `out` exists it must be one of `ledgers`, so that a slip of the hand overwrites nothing.
    """
    target, sources = Ledger(out), [Ledger(path) for path in ledgers]
    if not sources:
        raise InputError("Name at least one ledger to merge.")
    with target.exclusively():
        if not target.is_new() and target.path.resolve() not in [s.path.resolve() for s in sources]:
            raise InputError(
                f"{target.path} exists. Name a new file first, or to add to this one, "
                "list it among the ledgers too."
            )
        runs = _longest_runs(sources)
        target.create(job_json(runs[0].job), [run.row for run in runs])
    return summary(runs)


def _longest_runs(sources: list[Ledger]) -> list[SeedRun]:
    by_seed: dict[str, SeedRun] = {}
    for source in sources:
        for run in read_runs(source):
            job, first = job_json(run.job), job_json(next(iter(by_seed.values()), run).job)
            if differing := [key.replace("_", " ") for key in job if job[key] != first[key]]:
                raise InputError(
                    f"{source.path} and {sources[0].path} cannot be merged: they differ in "
                    f"{listed(differing)}."
                )
            held = by_seed.setdefault(run.row.seed, run)
            if run.row.games == held.row.games and run.tally != held.tally:
                raise InputError(
                    f"{source.path} disagrees with another ledger on the same deals. Verify both."
                )
            if run.row.games > held.row.games:
                by_seed[run.row.seed] = run
        if len(by_seed) > MAX_SEEDS:
            raise InputError(f"A ledger may hold {MAX_SEEDS:,} seeds.")
    return sorted(by_seed.values(), key=lambda run: run.job.seed or 0)
