"""`simulate`: a betting system's chances, from games that are really dealt."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from cardlab.acey.money import MAX_BANKROLL, dollars
from cardlab.acey.rules import Rules, RulesSource, read_open_rules
from cardlab.acey.systems import BettingFunction, System, read_system
from cardlab.acey.tally import run_compiled, run_plainly
from cardlab.acey.wording import journey
from cardlab.core.values import Count, Json, counted, whole_number
from cardlab.display.report import Facts, Report
from cardlab.results.distribution import Distribution, histogram, summary_table
from cardlab.results.estimate import Estimate, chance_text, number_json, share
from cardlab.results.result import Result
from cardlab.runs.chunks import read_games, read_threads
from cardlab.runs.progress import Progress
from cardlab.runs.seeds import read_seed

if TYPE_CHECKING:
    from matplotlib.figure import Figure

DEFAULT_DEALS = 10_000
MAX_SIMULATED_DEALS = 1_000_000

_POINTS_PER_PATH = 200


@dataclass(frozen=True)
class Simulation(Result):
    """`chance` is that of the goal, and None without one. `length` counts every game's deals."""

    rules: Rules
    player: System
    games: int
    seed: int
    deals: int
    chance: Estimate | None
    ruin: Estimate
    # Games that were stopped unfinished, by the limit on deals or the ceiling on the bankroll.
    at_limit: int
    at_ceiling: int
    length: Distribution
    # The first games' bankrolls, deal by deal.
    paths: tuple[tuple[int, ...], ...] = field(repr=False)
    games_per_second: float = field(compare=False)

    def to_json(self) -> Json:
        return {
            "rules": self.rules.to_json(),
            **self.player.to_json(),
            "games": self.games,
            "seed": str(self.seed),
            "games_per_second": self.games_per_second,
            "deals": self.deals,
            "ceiling": MAX_BANKROLL,
            "chance": number_json(self.chance),
            "ruin": number_json(self.ruin),
            "at_limit": self.at_limit,
            "at_ceiling": self.at_ceiling,
            "length": self.length.to_json(),
            "paths": list(map(_thinned, self.paths)),
        }

    def columns(self) -> dict[str, list[Any]]:
        return self.length.columns()

    def _report(self) -> Report:
        facts = [] if self.chance is None else [("Reaches the goal", chance_text(self.chance))]
        facts.append(("Ruined", chance_text(self.ruin)))
        facts.append((f"Stopped at {counted(self.deals, 'deal')}", counted(self.at_limit, "game")))
        if self.rules.goal is None:
            facts.append((f"Stopped at {dollars(MAX_BANKROLL)}", counted(self.at_ceiling, "game")))
        return Report(
            self._title,
            [
                Facts(facts),
                summary_table(self.length),
                histogram(self.length),
                f"Seed {self.seed}; {self.games_per_second:,.0f} games a second. "
                f"Rules {self.rules}.",
            ],
        )

    def _draw(self, figure: "Figure") -> None:
        from cardlab.acey import charts

        title = f"{self._title} ({self.rules.name})"
        charts.draw_games(figure, title, self.rules, self.paths, self.length)

    @property
    def _title(self) -> str:
        games = counted(self.games, "game")
        return f"Acey Ducey, {games} of {self.player} from {journey(self.rules)}"


def simulate(
    games: Count = 100_000,
    player: str | BettingFunction = "kelly",
    *,
    deals: Count | None = None,
    stake: Count | None = None,
    rules: RulesSource = None,
    seed: Count | None = None,
    threads: Count | None = None,
    progress: Progress = False,
    **flags: object,
) -> Simulation:
    """Play `games` games, each for at most `deals` deals (by default 10,000).

    A function as `player` gets the same cards as a built-in system, at Python's speed and on one
    thread. `flags` change single rules, as in `decks=6`.
    """
    house = read_open_rules(rules, flags)
    system = read_system(player, stake, house)
    count, workers, chosen_seed = read_games(games), read_threads(threads), read_seed(seed)
    limit = whole_number(DEFAULT_DEALS if deals is None else deals, "deals", 1, MAX_SIMULATED_DEALS)
    if system.function:
        run = run_plainly(house, system, count, limit, chosen_seed, progress)
    else:
        run = run_compiled(house, system, count, limit, chosen_seed, workers, progress)
    stops = run.tally.stops
    return run.deliver(
        Simulation(
            house,
            system,
            run.games,
            chosen_seed,
            limit,
            chance=None if house.goal is None else share(stops["goal"], run.games),
            ruin=share(stops["ruin"], run.games),
            at_limit=stops["limit"],
            at_ceiling=stops["ceiling"],
            length=Distribution.from_counts(run.tally.lengths, "deals"),
            paths=run.tally.paths,
            games_per_second=run.games_per_second,
        )
    )


def _thinned(path: tuple[int, ...]) -> list[list[int]]:
    last = len(path) - 1
    deals = {last * point // _POINTS_PER_PATH for point in range(_POINTS_PER_PATH + 1)}
    return [[deal, path[deal]] for deal in sorted(deals)]
