"""`odds`: exact chances, and the whole distributions of cards and drinks."""

import logging
import math
from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING

from cardlab.bus.answer import Answer
from cardlab.bus.attempt import Attempt, follow, total
from cardlab.bus.casino import BestPlay
from cardlab.bus.cheatsheet import Chart, chart
from cardlab.bus.players import Player, is_built_in, memory_warning, read_player
from cardlab.bus.renewal import Renewal
from cardlab.bus.rules import STAGES, SUIT, Rules, RulesSource, read_rules, times_the_stake
from cardlab.bus.working import Working, work_out
from cardlab.core.errors import InputError
from cardlab.core.values import Count, Json, counted, whole_number
from cardlab.display.report import Facts, Report, Table
from cardlab.results.distribution import Distribution, histogram
from cardlab.results.estimate import Number, chance_text, number_json

if TYPE_CHECKING:
    from matplotlib.figure import Figure

MAX_AT_LEAST = 10**18

_ONLY_CLOSE = (
    "On a running deck attempts are not independent, so these figures, which assume a full deck "
    "for each attempt, are only close. Use simulate for the running deck."
)
_LARGE_NUMBERS = {6: "million", 9: "billion", 12: "trillion"}
_log = logging.getLogger("cardlab")


@dataclass(frozen=True)
class Tail:
    """The chance of at least so many `cards`. `log10` holds it where a float would be zero."""

    cards: int
    chance: Number
    log10: float | None

    def __str__(self) -> str:
        if self.log10 is None:
            return "never"
        if self.log10 > -3:
            return chance_text(self.chance)
        digits = -self.log10
        if digits < 6:
            return f"1 in {10**digits:,.0f}"
        if name := _LARGE_NUMBERS.get(power := 3 * int(digits // 3)):
            return f"1 in {10 ** (digits - power):.1f} {name}"
        if digits < 1e9:  # beyond this, rounding error reaches the leading digits
            return f"1 in {10 ** (digits % 1):.2f} × 10^{int(digits):,}"
        return f"1 in 10^({digits:.6g})"

    def to_json(self) -> Json:
        chance = number_json(self.chance)
        return {"cards": self.cards, "chance": chance, "log10": self.log10, "text": str(self)}


@dataclass(frozen=True)
class Odds(Answer):
    """With payouts, `policy` is best play and `returns` the chance of each payout under it."""

    at_least: Tail | None = None
    working: Working | None = None
    policy: Chart | None = None
    returns: tuple[tuple[Fraction, Fraction], ...] = ()

    @property
    def approximate(self) -> bool:
        return self.rules.running

    def to_json(self) -> Json:
        shape = {**super().to_json(), "approximate": self.approximate}
        if self.at_least:
            shape["at_least"] = self.at_least.to_json()
        if self.working:
            shape["working"] = self.working.to_json()
        if self.policy:
            shape["policy"] = self.policy.to_json()["lines"]
            shape["returns"] = [
                {"payout": number_json(payout), "chance": number_json(chance)}
                for payout, chance in self.returns
            ]
        return shape

    def _report(self) -> Report:
        blocks = self._figures()
        if tail := self.at_least:
            blocks.append(Facts([(f"{counted(tail.cards, 'card')} or more", str(tail))]))
        if self.policy:
            rows = [[times_the_stake(paid), chance_text(chance)] for paid, chance in self.returns]
            blocks.append(Table(["Payout", "Chance"], rows, "Under best play", "rl"))
            blocks += self.policy.blocks()
        elif not self.working and not tail:
            blocks.append(histogram(self.cards))
        if self.working:
            blocks += self.working.blocks()
        kind = "approximate" if self.approximate else "exact"
        return Report(f"Ride the Bus: {kind} odds", blocks)

    def _draw(self, figure: "Figure") -> None:
        if self.policy:
            self.policy.plot(figure)
        else:
            super()._draw(figure)


class _Close(Distribution):
    """A full deck's distribution standing in for a running deck's: it offers no fractions."""

    def mean(self) -> float:
        return float(super().mean())

    def var(self) -> float:
        return float(super().var())

    def _with_error(self, chance: Number) -> float:
        return float(chance)

    def __repr__(self) -> str:
        return super().__repr__().replace("exact", "approximate")


def odds(
    rules: RulesSource = None,
    *,
    player: str | Player = "dumb",
    explain: bool = False,
    at_least: Count | None = None,
    **house_rules: object,
) -> Odds:
    """Exact odds, by default with a shuffle before each attempt.

    `explain` adds the working, and `at_least` the chance of a ride of so many cards or more.
    """
    resolved = read_rules(rules, house_rules, "attempt")
    name, guesser = read_player(player)
    if not is_built_in(guesser):
        raise InputError("Exact odds are for the built-in players. Use simulate for your own.")
    length = None if at_least is None else whole_number(at_least, "at-least", 0, MAX_AT_LEAST)
    notes = [_ONLY_CLOSE] * resolved.running + memory_warning(guesser, running=False)
    for note in notes:
        _log.warning(note)

    attempt = follow(resolved, guesser)
    cards, drinks = _laws(resolved, attempt)
    number, distribution = (float, _Close) if resolved.running else (Fraction, Distribution)
    returns = _returns(resolved) if resolved.payouts else ()
    lengths = distribution(cards, "cards")
    return Odds(
        rules=resolved,
        player=name,
        stages=tuple(number(attempt.passed(stage) / attempt.asked(stage)) for stage in STAGES),
        win=number(attempt.passed(SUIT)),
        cards=lengths,
        drinks=distribution(drinks, "drinks"),
        payout=total(payout * chance for payout, chance in returns) if returns else None,
        notes=tuple(notes),
        at_least=None if length is None else _tail(lengths, cards, length),
        working=work_out(resolved, attempt, drinks.mean) if explain else None,
        policy=chart(resolved) if resolved.payouts else None,
        returns=returns,
    )


def _laws(rules: Rules, attempt: Attempt) -> tuple[Renewal, Renewal]:
    """The laws of cards and of drinks."""

    def law(cost_of_a_miss: tuple[int, ...], cost_of_a_win: int) -> Renewal:
        misses = [(cost_of_a_miss[stage], attempt.missed(stage)) for stage in STAGES]
        win = [(cost_of_a_win, attempt.passed(SUIT))]
        return Renewal([], misses + win) if rules.payouts else Renewal(misses, win)

    return law((1, 2, 3, 4), 4), law(rules.drinks, 0)


def _returns(rules: Rules) -> tuple[tuple[Fraction, Fraction], ...]:
    chances: dict[Fraction, Fraction] = {}
    for right_answers, chance in enumerate(follow(rules, BestPlay()).banked()):
        if chance:
            payout = rules.payout_after(right_answers)
            chances[payout] = chances.get(payout, 0) + chance
    return tuple(sorted(chances.items()))


def _tail(lengths: Distribution, law: Renewal, cards: int) -> Tail:
    chance = lengths.sf(cards - 1)
    if law.most is None and cards > law.least:
        return Tail(cards, chance, law.log10_above(cards - 1))
    return Tail(cards, chance, math.log10(chance) if chance else None)
