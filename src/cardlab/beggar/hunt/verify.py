"""Testing a ledger: its kept games by the plain rules, and its tallies by recomputing them."""

import itertools
import random
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from cardlab.beggar.backward.meeting import meeting_point
from cardlab.beggar.dealer import numbered_deal, ranked_deal
from cardlab.beggar.engines.choice import choose_engine
from cardlab.beggar.engines.tally import Find, Tally, empty_tally
from cardlab.beggar.game import Game, replay
from cardlab.beggar.hunt.stored import SeedRun, games_without_tricks, tally_json
from cardlab.runs.chunks import Run, extend, paced_size
from cardlab.runs.ledger import digest
from cardlab.runs.progress import Listener
from cardlab.runs.workers import Workers

_FIELD_NAMES = {
    "wins": "wins",
    "loops": "count of endless games",
    "undecided": "count of undecided games",
    "cards": "histogram of cards",
    "tricks": "histogram of tricks",
    "gains": "gains from backward play",
    "longest": "leaderboard by cards",
    "most_tricks": "leaderboard by tricks",
    "endless": "list of endless deals",
}


class Chunk(NamedTuple):
    """Deals of a run, with the digest of their tally if the ledger has one."""

    numbers: range
    digest: str | None


@dataclass(frozen=True)
class Findings:
    games_replayed: int
    chunks_recomputed: int
    games_recomputed: int
    mismatches: tuple[str, ...]


def check_runs(
    runs: list[SeedRun], most_chunks: int | None, workers: Workers, tell: Listener
) -> Findings:
    """Recompute up to `most_chunks` of the audited chunks, or with None every game."""
    plan = (
        [_every_chunk(run) for run in runs] if most_chunks is None else _sample(runs, most_chunks)
    )
    games = sum(len(chunk.numbers) for chunks in plan for chunk in chunks)
    recomputer = _Recomputer(runs[0], games, workers, tell)
    mismatches: list[str] = []
    for run, chunks in zip(runs, plan, strict=True):
        faults = [*_inconsistencies(run), *_tally_faults(run, chunks, recomputer)]
        faults += [fault for find in _kept(run) for fault in _game_faults(run, find)]
        mismatches += [f"Seed {run.row.seed}: {each}" if run.row.seed else each for each in faults]
    replayed = sum(len(_kept(run)) for run in runs)
    return Findings(replayed, sum(map(len, plan)), games, tuple(mismatches))


def _audited_chunks(run: SeedRun) -> list[Chunk]:
    return [Chunk(range(start, stop), expected) for start, stop, expected in run.row.audits]


def _sample(runs: list[SeedRun], most: int) -> list[list[Chunk]]:
    audited = [(run.row.seed, chunk) for run in runs for chunk in _audited_chunks(run)]
    chosen = set(random.sample(audited, min(most, len(audited))))
    return [
        [chunk for chunk in _audited_chunks(run) if (run.row.seed, chunk) in chosen] for run in runs
    ]


def _every_chunk(run: SeedRun) -> list[Chunk]:
    digests = {chunk.numbers: chunk.digest for chunk in _audited_chunks(run)}
    bounds = {0, run.row.games, *(each.start for each in digests), *(each.stop for each in digests)}
    spans = itertools.starmap(range, itertools.pairwise(sorted(bounds)))
    return [Chunk(numbers, digests.get(numbers)) for numbers in spans]


class _Recomputer:
    """Plays chunks again, in pieces that suit this machine, since a cluster's may be long."""

    def __init__(self, first: SeedRun, games: int, workers: Workers, tell: Listener) -> None:
        self._games, self._workers, self._tell, self._done = games, workers, tell, 0
        work = choose_engine(first.job, games)
        self._size = paced_size(lambda some: work(some[:games]), games) if games else 1

    def tally(self, run: SeedRun, numbers: range) -> Tally:
        size = max(1, min(self._size, -(-len(numbers) // self._workers.threads())))
        start = Run(empty_tally(run.job), numbers.start, 0.0)
        work = choose_engine(run.job, self._games)
        end = extend(start, work, numbers.stop, size, self._workers, self._after_piece)
        if end.interrupted:
            raise KeyboardInterrupt
        return end.tally

    def _after_piece(self, run: Run[Tally], piece: range, tally: Tally) -> None:
        self._done += len(piece)
        self._tell(self._done, self._games)


def _tally_faults(run: SeedRun, chunks: list[Chunk], recomputer: _Recomputer) -> Iterator[str]:
    recomputed = empty_tally(run.job)
    for numbers, expected in chunks:
        tally = recomputer.tally(run, numbers)
        recomputed = recomputed.merge(tally)
        if expected is not None and digest(tally_json(tally)) != expected:
            yield (
                f"Deals {numbers.start:,} to {numbers.stop - 1:,} "
                "do not give the tally that was recorded."
            )
    for field, name in _FIELD_NAMES.items():
        if not _agrees(field, run.tally, recomputed):
            yield f"The recomputed games contradict the {name}."


def _agrees(field: str, stored: Tally, part: Tally) -> bool:
    """Whether a field of the stored tally can include `part`, or equals it if that is all."""
    whole, share = getattr(stored, field), getattr(part, field)
    if part.games == stored.games:
        return bool(share == whole)
    if field == "wins":
        return all(some <= every for some, every in zip(share, whole, strict=True))
    if field == "endless":
        is_cut_short = len(whole) == stored.kept_endless
        last = max((find.number for find in whole), default=-1)
        return {find for find in share if find.number <= last or not is_cut_short} <= set(whole)
    if field in ("longest", "most_tricks"):
        return bool(getattr(stored.merge(part), field) == whole)
    return bool(share <= whole)


def _inconsistencies(run: SeedRun) -> Iterator[str]:
    """What the tally says against itself, which takes no game to see."""
    tally, backward = run.tally, run.job.backward
    if run.row.seconds is None:
        yield "The time that the run took is damaged."
    if games_without_tricks(tally):
        yield "The histogram of tricks lacks some games."
    numbers = [find.number for find in tally.endless]
    if len(numbers) != min(tally.loops, tally.kept_endless) or numbers != sorted(set(numbers)):
        yield f"The list of endless deals does not go with their count, {tally.loops:,}."
    ranked = replace(tally, endless=()).merge(empty_tally(run.job))
    for board, count in (("longest", "cards"), ("most_tricks", "tricks")):
        finds = getattr(tally, board)
        best = max((getattr(find, count) for find in finds), default=0)
        if best < max(getattr(tally, count), default=0):
            yield f"The {_FIELD_NAMES[board]} lacks the best game of the histogram."
        if finds != getattr(ranked, board):
            yield f"The {_FIELD_NAMES[board]} is out of order, or has a game twice."
    improved = sum(
        n for cards, n in tally.cards.items() if backward and cards > backward.over_cards
    )
    if tally.gains.total() != improved:
        yield "The gains from backward play do not go with the histogram of cards."


def _kept(run: SeedRun) -> list[Find]:
    return list(dict.fromkeys(run.tally.longest + run.tally.most_tricks + run.tally.endless))


def _game_faults(run: SeedRun, find: Find) -> Iterator[str]:
    job = run.job
    if find.number >= run.row.games:
        yield f"{find.deal} comes from deal {find.number:,}, which the run has not reached."
        return
    game = replay(find.deal, job.max_cards, job.rules)
    is_on_a_leaderboard = find in run.tally.longest or find in run.tally.most_tricks
    if not is_on_a_leaderboard and game.outcome != "loop":
        yield f"{find.deal} is kept as endless, and is {game.outcome}."
    if is_on_a_leaderboard and game != Game(
        find.deal, "finished", find.cards, find.tricks, find.winner
    ):
        yield f"{find.deal} does not play as it is kept: it gives {game.cards:,} cards."
    if is_on_a_leaderboard and find in run.tally.endless:
        yield f"{find.deal} is kept as endless, and on a leaderboard."
    dealt = (
        ranked_deal(job.deck, find.number, job.players)
        if job.seed is None
        else numbered_deal(job.deck, *find.origin, job.players)
    )
    if dealt != find.deal and not (
        job.backward and _share_an_ending(game, replay(dealt, job.max_cards))
    ):
        yield f"{find.deal} is not deal {find.number:,}, nor a relative of it."


def _share_an_ending(game: Game, other: Game) -> bool:
    finish = game.outcome == other.outcome == "finished"
    return finish and meeting_point(game) == meeting_point(other)
