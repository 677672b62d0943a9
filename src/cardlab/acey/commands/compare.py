"""`compare`: players or rules side by side."""

import contextlib
import dataclasses
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from cardlab.acey.accounts import read_limit
from cardlab.acey.commands.outlook import Outlook, can_compute, outlook
from cardlab.acey.commands.simulate import DEFAULT_GAMES, Simulation, simulate
from cardlab.acey.commands.wording import journey
from cardlab.acey.exact.choice import NeedsCompilerError
from cardlab.acey.players import PLAYERS, PlayersSource, read_players, read_seating, split_players
from cardlab.acey.rules import RULE_BOOK, Rules, RulesSource, read_open_rules
from cardlab.core.errors import InputError
from cardlab.core.values import Count, counted
from cardlab.results import comparison
from cardlab.results.comparison import Measure, compared
from cardlab.results.distribution import Distribution
from cardlab.results.estimate import chance_text
from cardlab.results.sweep import Case, listed_rules, sweep, values_of
from cardlab.runs.chunks import read_games, read_threads
from cardlab.runs.engines import has_compiler
from cardlab.runs.progress import Progress
from cardlab.runs.seeds import read_seed

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

# For what runs at Python's speed.
_DEFAULT_PYTHON_GAMES = 1000


@dataclass(frozen=True)
class Comparison(comparison.Comparison[Outlook | Simulation]):
    """`results` are outlooks or simulations, and `labels` says what tells each from the others."""

    title = "Acey Ducey: comparison"

    def _measures(self, result: Outlook | Simulation) -> Sequence[Measure]:
        held = pot = None
        if isinstance(result, Simulation):
            held, pot = result.bankroll, result.largest_pot
        return [
            Measure("chance", "Reaches the goal", result.chance, chance_text, plotted=True),
            Measure("ruin", "Ruin", result.ruin, chance_text, plotted=True),
            Measure("mean_bankroll", "Mean bankroll", held.mean() if held else None),
            Measure("median_bankroll", "Median", held.median() if held else None),
            Measure(
                "mean_largest_pot", "Mean largest pot", pot.mean() if pot else None, plotted=True
            ),
        ]

    def _distributions(self, result: Outlook | Simulation) -> Sequence[Distribution | None]:
        return [result.bankroll, result.largest_pot] if isinstance(result, Simulation) else []

    def _facts(self, result: Outlook | Simulation) -> Sequence[tuple[str, str]]:
        limit = "no limit" if result.deals is None else f"at most {counted(result.deals, 'deal')}"
        facts = [("Rules", f"{result.rules}; {journey(result.rules)}")]
        if isinstance(result, Outlook):
            low = f"; too low by up to {100 * result.error:.2g}%" if result.error else ""
            return [*facts, ("Computed", f"with {limit}{low}")]
        if result.seats:
            facts.append(("Pot", "ruin is anyone's, and the bankroll is the first seat's"))
        games = f"{counted(result.games, 'game')} of {limit}, from seed {result.seed}"
        return [*facts, ("Simulated", f"where ± shows an error: {games}")]

    def _overlay(self, figure: "Figure") -> None:
        """An outlook has no distribution, so its chances are drawn as bars."""
        from cardlab.acey.commands import drawing

        if all(isinstance(result, Simulation) for result in self.results):
            super()._overlay(figure)
        else:
            chances = [(result.chance or 0, result.ruin) for result in self.results]
            drawing.draw_fates(figure, self.labels, chances)

    def _draw_tails(self, ax: "Axes", overlaid: Mapping[int, Distribution]) -> None:
        from cardlab.acey.commands import drawing

        super()._draw_tails(ax, overlaid)
        if any(map(drawing.is_wide, overlaid.values())):
            drawing.use_log_dollars(ax)


class _LineUp(tuple[Any, ...]):
    """A player for each seat, as one value to compare."""

    def __str__(self) -> str:
        return ",".join(
            player
            if isinstance(player, str)
            else getattr(player, "__name__", type(player).__name__)
            for player in self
        )


def compare(
    player: PlayersSource | Iterable[PlayersSource] | None = None,
    rules: RulesSource | Iterable[RulesSource] = None,
    *,
    deals: Count | Iterable[Count] | None = None,
    stake: Count | None = None,
    games: Count | None = None,
    seed: Count | None = None,
    threads: Count | None = None,
    progress: Progress = False,
    **house_rules: object,
) -> Comparison:
    """Every combination of the players, rules and deals given, each one value or a list.

    A result is an `outlook` where one can be computed for a built-in player, or else a simulation.

    Args:
        player: Names or betting functions. At a pot each takes every seat, unless it is itself a
            list with one for each seat. By default Kelly or, if nothing else differs, all five;
            at a pot each of those then sits first, against Kelly.
        rules: Presets' names, TOML files or `Rules`.
        deals: The deals allowed. By default, as in `outlook` and `simulate`.
        stake: The bet of any "flat" player. By default $1.
        games: Simulate everything, with this many games, which also gives the final bankrolls.
        seed: Repeats the simulations, which all share it. By default one is drawn.
        threads: By default, one for each core.
        progress: True for a progress bar, or a function to call with the work done and in all.
        **house_rules: Single rules to change or to compare, as in `decks=[1, 2, 8]`.
    """
    # Read once, since any of them may be an iterator.
    sources, limits = values_of(rules), values_of(deals)
    changes = listed_rules(RULE_BOOK, house_rules)

    def cases_for(players: object) -> list[Case[Rules]]:
        return sweep(RULE_BOOK, sources, changes, read_open_rules, player=players, deals=limits)

    players = _players_to_compare(player, cases_for("kelly"))
    # Every case is read before any is answered, so that a mistake wastes no work.
    cases = [_seated(case, keeps_seats="seats" in changes) for case in cases_for(players)]
    stakes = {case.label: _read_case(case, stake) for case in cases}
    if stake is not None and not any(stakes.values()):
        raise InputError("A stake is for the player 'flat', where there is no ante.")
    count = None if games is None else read_games(games)
    sampling: dict[str, Any] = {"seed": read_seed(seed), "threads": read_threads(threads)}

    def answer(case: Case[Rules]) -> Outlook | Simulation:
        arguments = {"rules": case.rules, "stake": stakes[case.label], **case.arguments}
        is_built_in = not any(map(callable, split_players(case.arguments["player"])))
        limit = read_limit(case.arguments["deals"], case.rules)
        if count is None and is_built_in and can_compute(case.rules, limit):
            with contextlib.suppress(NeedsCompilerError):
                return outlook(progress=progress, **arguments)
        usual = DEFAULT_GAMES if is_built_in and has_compiler() else _DEFAULT_PYTHON_GAMES
        return simulate(count or usual, progress=progress, **sampling, **arguments)

    return compared(Comparison, cases, answer)


def _players_to_compare(
    player: PlayersSource | Iterable[PlayersSource] | None, cases: Sequence[Case[Rules]]
) -> Sequence[object]:
    """`cases` holds the other things that are compared."""
    seats = max(case.rules.seats or 0 for case in cases)
    given = values_of(player)
    if given != [None]:
        line_ups = list(map(split_players, given))
    elif len(cases) > 1:
        line_ups = [["kelly"]]
    else:
        # Against copies of itself, every player would break even.
        line_ups = [[name, *["kelly"] * (seats - 1)] for name in PLAYERS]
    if not seats:
        return [each for line_up in line_ups for each in line_up]
    return [line_up[0] if len(line_up) == 1 else _LineUp(line_up) for line_up in line_ups]


def _seated(case: Case[Rules], *, keeps_seats: bool) -> Case[Rules]:
    kept = {"seats": case.rules.seats} if keeps_seats else {}
    house, _ = read_seating(case.arguments["player"], case.rules, kept)
    return dataclasses.replace(case, rules=house)


def _read_case(case: Case[Rules], stake: Count | None) -> Count | None:
    """Check a case, and return the stake if one of its players takes it."""
    given = split_players(case.arguments["player"])
    read_limit(case.arguments["deals"], case.rules)
    if not any(player.stake for player in read_players(given, None, case.rules)):
        return None
    read_players(given, stake, case.rules)
    return stake
