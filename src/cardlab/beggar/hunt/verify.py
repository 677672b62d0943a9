"""`ledger verify`: test a ledger's games by the plain rules, and some of its chunks by replay."""

import random
from collections.abc import Iterator
from dataclasses import dataclass

from cardlab.beggar.backward.meeting import meeting_point
from cardlab.beggar.dealer import numbered_deal, ranked_deal
from cardlab.beggar.engines.choice import choose_engine
from cardlab.beggar.engines.tally import Find
from cardlab.beggar.game import Game, replay
from cardlab.beggar.hunt.results import Census, Hunt, summary
from cardlab.beggar.hunt.stored import SeedRun, read_runs, tally_json
from cardlab.beggar.lengths import game_of
from cardlab.core.files import FilePath
from cardlab.core.values import Count, Json, counted, whole_number
from cardlab.display.report import Facts, Report
from cardlab.results.result import Result
from cardlab.runs.ledger import DamagedError, Ledger, digest
from cardlab.runs.progress import Progress, watching


@dataclass(frozen=True)
class Verification(Result):
    """`contents` is what `show` gives, or None if the ledger is too damaged to read."""

    contents: Hunt | Census | None
    games_replayed: int
    chunks_recomputed: int
    mismatches: tuple[str, ...]

    @property
    def holds(self) -> bool:
        return not self.mismatches

    def to_json(self) -> Json:
        return (self.contents.to_json() if self.contents else {}) | {
            "holds": self.holds,
            "games_replayed": self.games_replayed,
            "chunks_recomputed": self.chunks_recomputed,
            "mismatches": list(self.mismatches),
        }

    def _report(self) -> Report:
        facts = [
            ("Games in the ledger", f"{self.contents.games:,}" if self.contents else "unknown"),
            ("Kept games replayed", f"{self.games_replayed:,}"),
            ("Chunks recomputed", f"{self.chunks_recomputed:,}"),
        ]
        title = (
            "The ledger holds"
            if self.holds
            else f"The ledger FAILS {counted(len(self.mismatches), 'check')}"
        )
        return Report(title, [Facts(facts), "\n".join(self.mismatches)])


def verify(ledger: FilePath, *, chunks: Count = 16, progress: Progress = False) -> Verification:
    """Replay every kept game, and recompute up to `chunks` chunks, picked afresh each time."""
    most = whole_number(chunks, "chunks")
    try:
        runs = read_runs(Ledger(ledger))
    except DamagedError as error:
        return Verification(None, 0, 0, (str(error),))
    finds = [
        (run, find)
        for run in runs
        for find in dict.fromkeys(run.tally.longest + run.tally.most_tricks + run.tally.endless)
    ]
    audits = [(run, audit) for run in runs for audit in run.row.audits]
    audits = random.sample(audits, min(most, len(audits)))
    checks = [_game_faults(*each) for each in finds] + [
        _chunk_faults(run, *audit) for run, audit in audits
    ]
    mismatches: list[str] = []
    with watching(progress, "Verifying") as tell:
        for done, faults in enumerate(checks, 1):
            mismatches += faults
            tell(done, len(checks))
    return Verification(summary(runs), len(finds), len(audits), tuple(mismatches))


def _game_faults(run: SeedRun, find: Find) -> Iterator[str]:
    job = run.job
    if find.number >= run.row.games:
        yield f"{find.deal} comes from deal {find.number:,}, which the run has not reached."
        return
    game = replay(find.deal, job.max_cards)
    if find in run.tally.endless and game.outcome != "loop":
        yield f"{find.deal} is kept as endless, and is {game.outcome}."
    elif find not in run.tally.endless and game != game_of(find, job.rules):
        yield f"{find.deal} does not play as it is kept: it gives {game.cards:,} cards."
    dealt = (
        ranked_deal(job.deck, find.number)
        if job.seed is None
        else numbered_deal(job.deck, *find.origin)
    )
    if dealt != find.deal and not (
        job.backward and _share_an_ending(game, replay(dealt, job.max_cards))
    ):
        yield f"{find.deal} is not deal {find.number:,}, nor a relative of it."


def _share_an_ending(game: Game, other: Game) -> bool:
    finish = game.outcome == other.outcome == "finished"
    return finish and meeting_point(game) == meeting_point(other)


def _chunk_faults(run: SeedRun, start: int, stop: int, expected: str) -> Iterator[str]:
    tally = choose_engine(run.job, stop - start)(range(start, stop))
    name = f"Deals {start:,} to {stop - 1:,}" + (f" of seed {run.row.seed}" if run.row.seed else "")
    if digest(tally_json(tally)) != expected:
        yield f"{name} do not give the tally that was recorded."
    elif not (tally.cards <= run.tally.cards and tally.tricks <= run.tally.tricks):
        yield f"{name} have games that the histograms lack."
    elif run.tally.merge(tally).longest != run.tally.longest:
        yield f"{name} have a game that the leaderboard lacks."
