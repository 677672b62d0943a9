"""This game's part of `cardlab bench`."""

from cardlab.beggar.decks import NAMED
from cardlab.beggar.engines.choice import choose_engine
from cardlab.beggar.engines.job import Job
from cardlab.beggar.rules import Rules
from cardlab.runs.chunks import run_chunks
from cardlab.runs.timing import Workload

_GAMES = 6_000_000
_BASELINE_GAMES = 250_000


def baseline() -> Workload:
    from cardlab.beggar.engines.baseline import cards_played

    label = "Baseline: compiled, card by card"
    return Workload("baseline", label, lambda: cards_played(_BASELINE_GAMES), _BASELINE_GAMES)


def workload(deck: str) -> Workload:
    def run() -> object:
        work = choose_engine(Job(Rules(deck=NAMED[deck]), seed=1), _GAMES)
        tally = run_chunks(work, _GAMES, size=_GAMES // 4, threads=1).tally
        return [sorted(tally.cards.items()), sorted(tally.tricks.items()), tally.wins, tally.loops]

    return Workload(f"beggar-{deck}", f"Beggar-my-neighbour, {deck}", run, _GAMES)
