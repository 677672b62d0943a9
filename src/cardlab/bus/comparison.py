"""`compare`: players or rule sets side by side."""

import itertools
import os
from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from cardlab.bus.answer import Answer
from cardlab.bus.exact import odds
from cardlab.bus.players import PLAYERS, Player, is_built_in, read_player, smart
from cardlab.bus.rules import RulesSource, read_rules
from cardlab.bus.simulation import Simulation, simulate
from cardlab.core.errors import InputError, Interrupted
from cardlab.core.values import Count, Json
from cardlab.display.report import Facts, Report, Table
from cardlab.results.estimate import Estimate, Number, chance_text, number_text
from cardlab.results.result import Result
from cardlab.runs.chunks import read_threads
from cardlab.runs.progress import Progress
from cardlab.runs.seeds import read_seed

if TYPE_CHECKING:
    from matplotlib.figure import Figure

MAX_COMPARED = 24


@dataclass(frozen=True)
class Comparison(Result):
    results: tuple[Answer, ...]

    @property
    def labels(self) -> list[str]:
        """What tells each result from the others."""
        if len({each.rules for each in self.results}) == 1:
            return [each.player for each in self.results]
        if len({each.player for each in self.results}) == 1:
            return [each.rules.name for each in self.results]
        return [f"{each.rules.name}, {each.player}" for each in self.results]

    def to_json(self) -> Json:
        return {"results": [each.to_json() for each in self.results], "labels": self.labels}

    def columns(self) -> dict[str, list[Any]]:
        table: dict[str, list[Any]] = {
            "rules": [each.rules.name for each in self.results],
            "player": [each.player for each in self.results],
        }
        measures: dict[str, list[Number | None]] = {
            "win": [each.win for each in self.results],
            "mean_cards": [each.cards.mean() for each in self.results],
            "mean_drinks": [each.drinks.mean() for each in self.results],
            "payout": [each.payout for each in self.results],
        }
        for heading, numbers in measures.items():
            table[heading] = [None if number is None else float(number) for number in numbers]
            table[f"{heading}_stderr"] = [getattr(number, "stderr", None) for number in numbers]
        table["median_cards"] = [each.cards.median() for each in self.results]
        table["median_drinks"] = [each.drinks.median() for each in self.results]
        return table

    def _report(self) -> Report:
        headings = ["", "All four", "Mean cards", "Mean drinks", "Medians"]
        rows = [
            [label, chance_text(_decimal(each.win)), *_lengths(each)]
            for label, each in zip(self.labels, self.results, strict=True)
        ]
        returns = [
            (each.rules.name, number_text(each.payout))
            for each in self.results
            if each.payout is not None
        ]
        facts = [("Rules", str(each.rules)) for each in self.results]
        if len({each.player for each in self.results}) == 1:
            facts.append(("Player", self.results[0].player))
        facts += [
            ("Games", f"{each.games:,} where ± shows an error, from seed {each.seed}")
            for each in self.results
            if isinstance(each, Simulation)
        ]
        casinos = Table(["With payouts", "Best play returns"], [*dict.fromkeys(returns)])
        return Report(
            "Ride the Bus: comparison",
            [Table(headings, rows), casinos if returns else None, Facts([*dict.fromkeys(facts)])],
        )

    def _draw(self, figure: "Figure") -> None:
        from cardlab.bus import drawing

        drawing.draw_comparison(figure, self.labels, self.results)


def _lengths(result: Answer) -> list[str]:
    if result.rules.payouts:
        return ["one attempt", "", ""]
    both = (result.cards, result.drinks)
    means = [number_text(_decimal(each.mean())) for each in both]
    return [*means, " / ".join(f"{each.median():,}" for each in both)]


def _decimal(number: Number) -> float:
    """Without its fraction, for which the table has no room."""
    return number if isinstance(number, Estimate) else float(number)


def compare(
    player: str | Player | Iterable[str | Player] | None = None,
    rules: RulesSource | Iterable[RulesSource] = None,
    *,
    games: Count | None = None,
    seed: Count | None = None,
    threads: Count | None = None,
    progress: Progress = False,
    **house_rules: object,
) -> Comparison:
    """Each player under each rule set; with neither given, the built-in players.

    Answers are exact where they can be, unless `games` is given. The deck is by default a
    running one if `games` is given or a player could count cards, as in `simulate`.
    """
    sources: list[RulesSource] = _several(rules)
    players: list[str | Player] = _several(player) or (["dumb"] if sources[1:] else [*PLAYERS])
    if len(players) * max(1, len(sources)) > MAX_COMPARED:
        raise InputError(f"A comparison holds at most {MAX_COMPARED} results.")
    guessers = [read_player(each)[1] for each in players]
    remembers = any(each is smart or not is_built_in(each) for each in guessers)
    usual_shuffle = "empty" if games is not None or remembers else "attempt"
    rule_sets = [read_rules(source, house_rules, usual_shuffle) for source in sources or [None]]
    seed, threads = read_seed(seed), read_threads(threads)

    results: list[Answer] = []
    try:
        for rule_set, each in itertools.product(rule_sets, players):
            if games is None and not rule_set.running and is_built_in(read_player(each)[1]):
                results.append(odds(rule_set, player=each))
            else:
                results.append(
                    simulate(
                        games,
                        rules=rule_set,
                        player=each,
                        seed=seed,
                        threads=threads,
                        progress=progress,
                    )
                )
    except KeyboardInterrupt as interruption:
        results += [interruption.partial] if isinstance(interruption, Interrupted) else []
        if not results:
            raise
        raise Interrupted(Comparison(tuple(results))) from None
    return Comparison(tuple(results))


def _several(given: Any) -> list[Any]:
    if isinstance(given, Iterable) and not isinstance(given, str | os.PathLike):
        return list(itertools.islice(given, MAX_COMPARED + 1))
    return [] if given is None else [given]
