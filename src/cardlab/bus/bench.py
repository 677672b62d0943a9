"""Ride the Bus in `cardlab bench`."""

from cardlab.bus.commands.simulate import simulate
from cardlab.runs.timing import Workload

_GAMES = 1_500_000


def workload() -> Workload:
    from cardlab.bus.engines import compiled

    compiled.warm_up()  # before any clock starts

    def run() -> object:
        result = simulate(_GAMES, player="smart", seed=1, threads=1)
        return [sorted((each.counts or {}).items()) for each in (result.cards, result.drinks)]

    return Workload("bus", "Ride the Bus, smart player", run, _GAMES)
