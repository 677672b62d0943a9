"""Playing slices of a run with both the fastest engine and the plain one, which share no code.

Recomputing a chunk on the engine that wrote it finds edits and faulty machines. Only another
engine can find that engine's own faults.
"""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from cardlab.beggar.catalogue import published
from cardlab.beggar.engines import plain
from cardlab.beggar.engines.choice import choose_engine
from cardlab.beggar.hunt.stored import SeedRun
from cardlab.beggar.job import Job
from cardlab.beggar.rules import STANDARD, Rules
from cardlab.beggar.tally import Tally
from cardlab.runs.chunks import MAX_GAMES

# About a second of the plain engine in all, which is 3,744 standard games.
_RANDOM_SLICES, _SLICE_SECONDS = 12, 1 / 12
# Playing a long game backwards is slow in plain Python, so few are chosen.
_LONGEST_GAMES, _GAMES_AROUND = 2, 16
_RECORDS_PLAYED = 4
# Their longest relatives join them only after 8 and after 10 tricks, which is rare.
_JOINED_LATE = (
    "---JJ-----Q--K-Q-K-J-QK--A/A---A-----A------Q----J--K",
    "K--JJ-Q-AQA---QJQ--K------/---A-----K-------A-----J-K",
)


@dataclass(frozen=True)
class Slice:
    """Some deals of a run, with the plain engine's tally and the other engine's."""

    run: SeedRun
    numbers: range
    by_plain_engine: Tally
    by_fast_engine: Tally


def has_fast_engine(job: Job) -> bool:
    return choose_engine(job, MAX_GAMES).name != "plain"


def known_long_games(job: Job) -> Iterator[tuple[Tally, Tally]]:
    """The plain engine's tally and the other's, for long games that no engine had to find.

    They are the records of the job's deck. Backward play is the same for every deck, so a search
    plays the standard deck's too.
    """
    decks = [job.deck] * (job.rules == Rules(deck=job.deck)) + [STANDARD.deck] * bool(job.backward)
    for deck in dict.fromkeys(decks):
        deals = tuple(entry.deal for entry in published(deck)[:_RECORDS_PLAYED])
        if deals := deals + _JOINED_LATE * (deck == STANDARD.deck):
            backward = job.backward and replace(job.backward, over_cards=0)
            known = replace(job, rules=Rules(deck=deck), backward=backward, given_deals=deals)
            numbers, engine = range(len(deals)), choose_engine(known, MAX_GAMES)
            yield plain.play(known, numbers), engine.play(known, numbers)


def cross_check(chunks: Sequence[tuple[SeedRun, range]], runs: Sequence[SeedRun]) -> list[Slice]:
    """Random slices of `chunks`, and slices round the best games of `runs`. None overlap."""
    if not chunks:
        return []
    chosen = [*_random_slices(chunks), *_round_best_games(runs)]
    slices = []
    for run in runs:
        engine, reached = choose_engine(run.job, MAX_GAMES), 0
        own = [numbers for owner, numbers in chosen if owner is run]
        for wanted in sorted(own, key=lambda numbers: numbers.start):
            if numbers := range(max(wanted.start, reached), min(wanted.stop, run.row.games)):
                tallies = plain.play(run.job, numbers), engine.play(run.job, numbers)
                slices.append(Slice(run, numbers, *tallies))
                reached = numbers.stop
    return slices


def _random_slices(chunks: Sequence[tuple[SeedRun, range]]) -> list[tuple[SeedRun, range]]:
    size = max(1, round(_SLICE_SECONDS / plain.seconds_for(chunks[0][0].job, 1)))
    sizes = [len(numbers) for _, numbers in chunks]
    if sum(sizes) <= _RANDOM_SLICES * size:
        return list(chunks)
    slices = []
    for run, numbers in random.choices(chunks, sizes, k=_RANDOM_SLICES):
        first = random.randrange(max(1, len(numbers) - size + 1))
        slices.append((run, numbers[first : first + size]))
    return slices


def _round_best_games(runs: Sequence[SeedRun]) -> list[tuple[SeedRun, range]]:
    """The longest games, the one with most tricks, and an endless one."""
    longest = [(run, find) for run in runs for find in run.tally.longest]
    most_tricks = [(run, find) for run in runs for find in run.tally.most_tricks]
    finds = [
        *sorted(longest, key=lambda each: -each[1].cards)[:_LONGEST_GAMES],
        *sorted(most_tricks, key=lambda each: -each[1].tricks)[:1],
        *[(run, find) for run in runs for find in run.tally.endless][:1],
    ]
    return [
        (run, range(find.number - _GAMES_AROUND, find.number + _GAMES_AROUND))
        for run, find in finds
    ]
