"""This game's part of `cardlab bench`."""

from cardlab.beggar.lengths import Lengths
from cardlab.beggar.simulation import simulate
from cardlab.runs.timing import Workload

SEED = 1
_GAMES = 6_000_000
_BASELINE_GAMES = 250_000


def baseline() -> Workload:
    from cardlab.beggar.fast.baseline import cards_played

    label = "Card by card, compiled"
    return Workload("baseline", label, lambda: cards_played(_BASELINE_GAMES), _BASELINE_GAMES)


def workload(deck: str = "standard") -> Workload:
    return Workload(
        f"beggar-{deck}",
        f"Beggar-my-neighbour, {deck}",
        lambda: signed(simulate(_GAMES, deck=deck, seed=SEED, threads=1)),
        _GAMES,
    )


def signed(result: Lengths) -> object:
    counts = [
        sorted(each.counts.items())
        for each in (result.cards, result.tricks)
        if each and each.counts
    ]
    return [counts, result.loops, float(result.first_player_wins or 0)]
