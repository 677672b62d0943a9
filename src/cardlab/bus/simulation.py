"""`simulate`: sampled answers, each with its error, for any deck and any player."""

import logging
import math
from collections import Counter
from dataclasses import dataclass

from cardlab.bus.answer import Answer
from cardlab.bus.players import Player, is_built_in, memory_warning, read_player
from cardlab.bus.rules import COLOUR, STAGES, SUIT, Rules, RulesSource, read_rules
from cardlab.core.values import Count, Json
from cardlab.display.report import Report
from cardlab.results.distribution import Distribution, histogram
from cardlab.results.estimate import Estimate
from cardlab.runs.chunks import read_games, read_threads, run_chunks
from cardlab.runs.progress import Progress
from cardlab.runs.seeds import read_seed

_USUAL_GAMES, _USUAL_PYTHON_GAMES = 1_000_000, 10_000
_CHUNK, _PYTHON_CHUNK = 1 << 15, 50
_log = logging.getLogger("cardlab")


@dataclass(frozen=True)
class Simulation(Answer):
    games: int
    seed: int
    games_per_second: float

    def to_json(self) -> Json:
        return {
            **super().to_json(),
            "games": self.games,
            "seed": str(self.seed),
            "games_per_second": self.games_per_second,
        }

    def _report(self) -> Report:
        blocks = self._figures(
            ("Games", f"{self.games:,}, at {self.games_per_second:,.0f} a second"),
            ("Seed", str(self.seed)),
        )
        bars = None if self.rules.payouts else histogram(self.cards)
        return Report("Ride the Bus: simulated odds", [*blocks, bars])


def simulate(
    games: Count | None = None,
    *,
    rules: RulesSource = None,
    player: str | Player = "dumb",
    seed: Count | None = None,
    threads: Count | None = None,
    progress: Progress = False,
    **house_rules: object,
) -> Simulation:
    """Play games, by default a million on a deck that is shuffled when empty.

    Your own player runs in Python, on one thread, and by default for 10,000 games.
    """
    resolved = read_rules(rules, house_rules, "empty")
    name, guesser = read_player(player)
    built_in = is_built_in(guesser)
    if games is None:
        games = _USUAL_GAMES if built_in else _USUAL_PYTHON_GAMES
    games, seed, threads = read_games(games), read_seed(seed), read_threads(threads)
    notes = memory_warning(guesser, resolved.running)
    for note in notes:
        _log.warning(note)

    from cardlab.bus.tally import chunk_player

    run = run_chunks(
        chunk_player(resolved, guesser, seed),
        games,
        size=_CHUNK if built_in else _PYTHON_CHUNK,
        threads=threads if built_in else 1,
        progress=progress,
    )
    tally = run.tally
    win = tally.chance(passing=SUIT, asked=COLOUR)
    assert win is not None  # every game asks the first question
    return run.deliver(
        Simulation(
            rules=resolved,
            player=name,
            stages=tuple(tally.chance(passing=stage, asked=stage) for stage in STAGES),
            win=win,
            cards=Distribution.from_counts(tally.cards, "cards"),
            drinks=Distribution.from_counts(tally.drinks, "drinks"),
            payout=_mean_payout(resolved, tally.banked) if resolved.payouts else None,
            notes=tuple(notes),
            games=run.games,
            seed=seed,
            games_per_second=run.games_per_second,
        )
    )


def _mean_payout(rules: Rules, banked: Counter[int]) -> Estimate:
    games = banked.total()
    mean = sum(n * rules.payout_after(answers) for answers, n in banked.items()) / games
    scatter = sum(n * (rules.payout_after(answers) - mean) ** 2 for answers, n in banked.items())
    return Estimate(float(mean), math.sqrt(scatter / max(1, games - 1) / games))
