"""`simulate`: sampled answers, each with its error, for any deck and any player."""

import dataclasses
import math
from collections import Counter
from dataclasses import dataclass
from typing import Any, NamedTuple, Self, cast

from cardlab.bus.commands.figures import Figures, Tail, read_at_least, warn
from cardlab.bus.engines.choice import choose_engine
from cardlab.bus.engines.job import Job
from cardlab.bus.engines.tally import Tally
from cardlab.bus.exact.best_play import from_a_full_deck
from cardlab.bus.players import PlayerSource, is_built_in, memory_notes, read_player
from cardlab.bus.rules import Rules, RulesSource, read_rules
from cardlab.core.values import Count, Json
from cardlab.display.report import Report
from cardlab.results.distribution import Distribution, histogram
from cardlab.results.estimate import Estimate
from cardlab.runs.chunks import Run, read_games, read_threads
from cardlab.runs.engines import Engine, has_compiler
from cardlab.runs.progress import Progress
from cardlab.runs.seeds import read_seed

DEFAULT_GAMES = 1_000_000
# For what runs at Python's speed.
_DEFAULT_PYTHON_GAMES = 10_000


@dataclass(frozen=True, kw_only=True)
class Simulation(Figures):
    """The answer of `simulate`. Each figure is an `Estimate`, from `games` games."""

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
        blocks = self._figure_blocks(
            ("Games", f"{self.games:,}, at {self.games_per_second:,.0f} a second"),
            ("Seed", str(self.seed)),
        )
        bars = None if self.rules.payouts else histogram(self.cards)
        return Report("Ride the Bus: simulated odds", [*blocks, bars])


class _Tallies(NamedTuple):
    """The player's games and, where there are payouts, the same cards under best play."""

    own: Tally
    best: Tally | None

    def merge(self, other: Self) -> Self:
        best = self.best.merge(other.best) if self.best and other.best else None
        return type(self)(self.own.merge(other.own), best)


def simulate(
    games: Count | None = None,
    player: PlayerSource = "dumb",
    *,
    rules: RulesSource = None,
    at_least: Count | None = None,
    seed: Count | None = None,
    threads: Count | None = None,
    progress: Progress = False,
    **house_rules: object,
) -> Simulation:
    """Play many games, and give each figure with its standard error.

    Args:
        games: By default a million, or 10,000 for your own player.
        player: dumb, observant, smart, random, or your own function of a `View`, which runs in
            Python on one thread.
        rules: A preset's name, a TOML file or a `Rules`. The default shuffle is "empty".
        at_least: Also give the chance of a ride of this many cards or more.
        seed: Repeats a run. By default one is drawn, and kept in the result.
        threads: By default, one for each core. The result does not depend on it.
        progress: True for a progress bar, or a function to call with the games done and in all.
        **house_rules: Single rules to change; `help(bus.Rules)` lists them.

    Returns:
        A `Simulation`, with the figures of `odds` as estimates that each have a `stderr`.

    Example:
        >>> from cardlab import bus
        >>> bus.simulate(200, "smart", seed=1).cards.mean()
        27.7 ± 1.5
    """
    house = read_rules(rules, house_rules, "empty")
    name, chooser = read_player(player)
    job = Job(house, chooser, read_seed(seed), is_built_in(chooser))
    if games is None:
        games = DEFAULT_GAMES if job.built_in and has_compiler() else _DEFAULT_PYTHON_GAMES
    games, threads, length = read_games(games), read_threads(threads), read_at_least(at_least)
    notes = warn(*memory_notes(chooser, house))
    run = _run(job, games, threads, progress)
    return run.deliver(_simulation(job, run, name, length, notes))


def _run(job: Job, games: int, threads: int, progress: Progress) -> Run[_Tallies]:
    best_job = Job(job.rules, from_a_full_deck(job.rules), job.seed) if job.rules.payouts else None
    engine = choose_engine(job, games)

    def play_both(own_job: Job, numbers: range) -> _Tallies:
        own = engine.play(own_job, numbers)
        best = choose_engine(best_job, games).play(best_job, numbers) if best_job else None
        return _Tallies(own, best)

    both: Engine[Job, _Tallies] = dataclasses.replace(cast(Any, engine), play=play_both)
    return both.run(job, games, threads, progress)


def _simulation(
    job: Job, run: Run[_Tallies], player: str, at_least: int | None, notes: tuple[str, ...]
) -> Simulation:
    own, best = run.tally
    cards, win = Distribution.from_counts(own.cards, "cards"), own.wins.estimate(run.games)
    assert win is not None  # every game makes an attempt
    return Simulation(
        rules=job.rules,
        player=player,
        stages=tuple(stage.estimate(run.games) for stage in own.stages),
        win=win,
        cards=cards,
        drinks=Distribution.from_counts(own.drinks, job.rules.units),
        payout=_mean_payout(job.rules, best.banked) if best else None,
        player_payout=_mean_payout(job.rules, own.banked) if best else None,
        at_least=None if at_least is None else Tail.of(cards, at_least),
        notes=notes,
        games=run.games,
        seed=job.seed,
        games_per_second=run.games_per_second,
    )


def _mean_payout(rules: Rules, banked: Counter[int]) -> Estimate:
    games = banked.total()
    mean = sum(n * rules.payout_after(answers) for answers, n in banked.items()) / games
    scatter = sum(n * (rules.payout_after(answers) - mean) ** 2 for answers, n in banked.items())
    return Estimate(float(mean), math.sqrt(scatter / max(1, games - 1) / games))
