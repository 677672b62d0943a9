"""`outlook`: a player's chances of the goal and of ruin, computed rather than sampled."""

import math
from dataclasses import dataclass, field
from functools import partial
from typing import TYPE_CHECKING, Any

from cardlab.acey.commands.wording import (
    ROUNDING,
    bankroll_to_goal,
    computed_chance,
    require_no_pot,
)
from cardlab.acey.exact.chain import build_chain, endings_by_deal, final_fates
from cardlab.acey.exact.loops import GOAL, RUIN
from cardlab.acey.exact.offers import spreads
from cardlab.acey.money import dollars
from cardlab.acey.players import KELLY, Player, PlayerSource, read_player
from cardlab.acey.rules import Rules, RulesSource, read_open_rules
from cardlab.core.errors import InputError
from cardlab.core.values import Count, Json, counted, whole_number
from cardlab.display.report import Facts, Report
from cardlab.results.estimate import chance_text, number_json
from cardlab.results.result import Result
from cardlab.runs.progress import Listener, Progress, watching

if TYPE_CHECKING:
    from matplotlib.figure import Figure

MAX_OUTLOOK_BANKROLL = 100_000
MAX_OUTLOOK_DEALS = 1_000_000
# Deals × goal, which the time follows.
MAX_OUTLOOK_WORK = 5 * 10**9

_CURVE_POINTS = 500


@dataclass(frozen=True)
class Outlook(Result):
    """`chance` is that of the goal, and None without one. `deals` is None for unlimited play."""

    rules: Rules
    player: Player
    deals: int | None
    chance: float | None
    ruin: float
    # The most that either chance may be too low by, apart from rounding. It is usually 0.
    error: float
    _curves: dict[str, list[Any]] = field(repr=False, compare=False)

    def to_json(self) -> Json:
        return {
            "rules": self.rules.to_json(),
            **self.player.to_json(),
            "deals": self.deals,
            "chance": number_json(self.chance),
            "ruin": number_json(self.ruin),
            "error": self.error,
            "curves": self.columns(),
        }

    def columns(self) -> dict[str, list[Any]]:
        """The chances against the deals, or for unlimited play against the starting bankroll."""
        return {heading: list(cells) for heading, cells in self._curves.items()}

    def _report(self) -> Report:
        facts = [] if self.chance is None else [("Reaches the goal", computed_chance(self.chance))]
        facts.append(("Ruined", computed_chance(self.ruin)))
        neither = 1 - (self.chance or 0) - self.ruin
        if self.deals is not None and neither > ROUNDING:
            facts.append(("Still playing", computed_chance(neither)))
        elif neither - self.error > ROUNDING:
            facts.append(("Stops betting for good", computed_chance(neither - self.error)))
        accuracy = "Computed from the Markov chain, not sampled"
        if self.error:
            accuracy += f"; a chance may be too low by up to {chance_text(self.error)}"
        return Report(self._title, [Facts(facts), f"{accuracy}. Rules {self.rules}."])

    def _draw(self, figure: "Figure") -> None:
        from cardlab.acey.commands import drawing

        drawing.draw_curves(figure, f"{self._title}\n{self.rules}", self._curves)

    @property
    def _title(self) -> str:
        limit = "no limit on deals" if self.deals is None else counted(self.deals, "deal")
        return f"Acey Ducey, {self.player} from {bankroll_to_goal(self.rules)}, with {limit}"


def outlook(
    player: PlayerSource = "kelly",
    *,
    deals: Count | None = None,
    stake: Count | None = None,
    rules: RulesSource = None,
    progress: Progress = False,
    **house_rules: object,
) -> Outlook:
    """A player's chances of the goal and of ruin, computed without sampling.

    Args:
        player: A built-in player's name, or a betting function. That is asked once about each
            bankroll and spread, so its bet must depend on nothing else.
        deals: The deals allowed. By default there is no limit.
        stake: The bet of the player "flat". By default $1.
        rules: A preset's name, a TOML file or a `Rules`.
        progress: True for a progress bar, or a function to call with the work done and in all.
        **house_rules: Single rules to change, as in `goal=1000`.

    Returns:
        An `Outlook`, with the `chance` of the goal and that of `ruin`.

    Example:
        >>> from cardlab import acey
        >>> round(acey.outlook("bold", bankroll=20, goal=100).chance, 3)
        0.378
    """
    house = read_open_rules(rules, house_rules)
    bettor = read_player(player, stake, house)
    if bettor.makes_calls:
        raise InputError(f"An outlook cannot follow the calls of {bettor}. Simulate it instead.")
    ceiling, limit = _extent(house, deals)
    with watching(progress, "Computing") as tell:
        if limit is None:
            return _unlimited(house, bettor, ceiling, tell)
        return _limited(house, bettor, ceiling, limit, tell)


def can_compute(rules: Rules, deals: int | None) -> bool:
    try:
        _extent(rules, deals)
    except InputError:
        return False
    return True


def _extent(rules: Rules, deals: Count | None) -> tuple[int, int | None]:
    """The chain's ceiling and deals, or an error that says why it cannot be solved."""
    ceiling = _ceiling(rules, limited=deals is not None)
    most_deals = min(MAX_OUTLOOK_DEALS, MAX_OUTLOOK_WORK // ceiling)
    limit = None if deals is None else whole_number(deals, "deals", 1, most_deals)
    return ceiling, limit


def _ceiling(rules: Rules, *, limited: bool) -> int:
    """The bankroll at which the chain stops following a game."""
    require_no_pot(rules, "computed")
    if rules.shuffle == "empty":
        raise InputError(
            "A shoe has no computed outlook: the odds depend on every card left in the shoe, so "
            "the bankroll alone is no Markov chain. Simulate it instead."
        )
    if rules.goal is None and not limited:
        raise InputError(
            f"Unlimited play needs a goal, and {rules.name} has none. Set one, or limit the deals."
        )
    largest = rules.goal or rules.bankroll + 1
    if largest > MAX_OUTLOOK_BANKROLL:
        raise InputError(
            f"That is too large to compute: an outlook follows bankrolls up to the limit of "
            f"{dollars(MAX_OUTLOOK_BANKROLL)}. Simulate it instead."
        )
    return rules.goal or MAX_OUTLOOK_BANKROLL


def _unlimited(rules: Rules, player: Player, goal: int, tell: Listener) -> Outlook:
    chain = build_chain(rules, partial(player.bet, rules), goal, None, _part(tell, 0))
    fates = final_fates(chain, _part(tell, 1))
    # Evenly spaced on a logarithmic scale, since the first few dollars matter most.
    ladder = {round(goal ** (point / _CURVE_POINTS)) for point in range(_CURVE_POINTS + 1)}
    bankrolls = sorted(ladder | {rules.bankroll})
    curves = {
        "bankroll": bankrolls,
        "chance": [fates[GOAL][bankroll] for bankroll in bankrolls],
        "ruin": [fates[RUIN][bankroll] for bankroll in bankrolls],
    }
    fate = [chances[rules.bankroll] for chances in fates]
    missing = 1 - sum(fate)
    error = missing if missing > ROUNDING else 0.0
    return Outlook(rules, player.without_function(), None, fate[GOAL], fate[RUIN], error, curves)


def _limited(rules: Rules, player: Player, ceiling: int, deals: int, tell: Listener) -> Outlook:
    chain = build_chain(rules, partial(player.bet, rules), ceiling, deals, _part(tell, 0))
    marks = sorted({deals * point // _CURVE_POINTS for point in range(_CURVE_POINTS + 1)})
    topped, ruined = map(list, zip(*endings_by_deal(chain, marks, _part(tell, 1)), strict=True))
    if rules.goal is not None:
        curves = {"deals": marks, "chance": topped, "ruin": ruined}
        return Outlook(rules, player.without_function(), deals, topped[-1], ruined[-1], 0.0, curves)
    error = topped[-1] * _ruin_from_ceiling(rules, player, ceiling)
    return Outlook(
        rules,
        player.without_function(),
        deals,
        None,
        ruined[-1],
        error,
        {"deals": marks, "ruin": ruined},
    )


def _ruin_from_ceiling(rules: Rules, player: Player, ceiling: int) -> float:
    """A bound on the chance of ruin, for the games that outgrew the chain.

    While no bet exceeds Kelly's, 1 / bankroll is a supermartingale. So a bankroll falls to k,
    where even the $1 minimum is too much, with a chance of at most k / `ceiling`.
    """
    if rules.ante or player not in (KELLY, Player("half-kelly")):
        return 1.0
    least_share = min((row.offer.kelly for row in spreads(rules) if row.offer.kelly), default=1)
    return min(1.0, math.ceil(1 / least_share) / ceiling)


def _part(tell: Listener, half: int) -> Listener:
    """Building the chain is the first half of the work, and solving it the second."""
    return lambda done, total: tell(500 * half + 500 * done // total, 1000)
