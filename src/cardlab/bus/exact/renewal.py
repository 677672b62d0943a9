"""The exact law of a total that grows with each failed attempt until one attempt is the last."""

import math
from array import array
from collections.abc import Iterable
from fractions import Fraction
from functools import cached_property

from cardlab.results.distribution import LARGEST_UNLISTED_TAIL
from cardlab.results.estimate import Number

# What an attempt adds to the total, and the chance that it does.
Costs = Iterable[tuple[int, Fraction]]

# The work of a fraction grows as outcome² × cost, so this gives fractions up to 2,000 cards.
_WORK_FOR_FRACTIONS = 2000**2 * 4
_LOG_OF_LEAST_FLOAT = -746


class Renewal:
    """Independent attempts: one in `again` is followed by another, and one in `last` is not.

    The chance S(k) of a total above k follows from the first attempt:
    S(k) = Σ again(cost) × S(k - cost) + the chance of a last attempt that costs more than k.
    """

    def __init__(self, again: Costs, last: Costs) -> None:
        self._again, self._last = _merged(again), _merged(last)
        # A failure that costs nothing might as well not have happened.
        counts = 1 - self._again.pop(0, Fraction(0))
        for costs in (self._again, self._last):
            costs.update({cost: chance / counts for cost, chance in costs.items()})
        self.least = min(self._last)
        self.most = None if self._again else max(self._last)

        ends = _moment(self._last, 0)
        failures, ending = _moment(self._again, 1) / ends, _moment(self._last, 1) / ends
        self.mean = failures + ending
        squares = (_moment(self._again, 2) + _moment(self._last, 2)) / ends
        self.variance = squares + failures**2 - ending**2

        self._exact_up_to = math.isqrt(_WORK_FOR_FRACTIONS // max([4, *self._again]))
        chances = [*self._again.values(), *self._last.values()]
        self._base = math.lcm(*(chance.denominator for chance in chances))
        self._scaled_tails: list[int] = []
        self._float_tails = array("d")

    def above(self, outcome: int) -> Number:
        if self.most is not None and outcome >= self.most:
            return Fraction(0)
        if outcome <= self._exact_up_to:
            return Fraction(self._scaled_tail(outcome), self._base ** (outcome + 1))
        if outcome - max(self._last) > _LOG_OF_LEAST_FLOAT / self._log_decay:
            return 0.0
        return self._float_tail(outcome)

    def log10_above(self, outcome: int) -> float:
        """For an endless law. Far out, each step multiplies the tail by the decay rate."""
        anchor = min(outcome, self._exact_up_to)
        known = math.log(self._scaled_tail(anchor)) - (anchor + 1) * math.log(self._base)
        return min(0.0, (known + (outcome - anchor) * self._log_decay) / math.log(10))

    def listing(self) -> tuple[list[tuple[int, float]], float]:
        end = self.least
        while (tail := self._float_tail(end)) > (LARGEST_UNLISTED_TAIL if self._again else 0):
            end += 1
        again = _as_floats(self._again)
        chances = [float(self._last.get(outcome, 0)) for outcome in range(end + 1)]
        for k in range(end + 1):
            chances[k] += sum(chance * chances[k - cost] for cost, chance in again if cost <= k)
        return [pair for pair in enumerate(chances) if pair[1]], tail

    @cached_property
    def _log_decay(self) -> float:
        """The logarithm of the rate r with Σ again(cost) / r^cost = 1, by bisection."""
        again = _as_floats(self._again)
        low, high = max(math.log(chance) / cost for cost, chance in again), 0.0
        while low < (middle := (low + high) / 2) < high:
            too_fast = sum(chance * math.exp(-middle * cost) for cost, chance in again) > 1
            low, high = (middle, high) if too_fast else (low, middle)
        return low

    def _first_attempt_above(self, outcome: int) -> Fraction:
        costs = (*self._again.items(), *self._last.items())
        return sum((chance for cost, chance in costs if cost > outcome), Fraction(0))

    # Both tables grow as a copy, so that threads may share a result.

    def _scaled_tail(self, outcome: int) -> int:
        """S(outcome) × base^(outcome + 1), which is whole, so that no step needs a gcd."""
        tails, base = self._scaled_tails, self._base
        if outcome >= len(tails):
            tails = tails[:]
            weights = [(cost, int(chance * base**cost)) for cost, chance in self._again.items()]
            for k in range(len(tails), outcome + 1):
                at_once = self._first_attempt_above(k)
                later = sum(weight * tails[k - cost] for cost, weight in weights if cost <= k)
                tails.append(later + (int(at_once * base ** (k + 1)) if at_once else 0))
            self._scaled_tails = tails
        return tails[outcome]

    def _float_tail(self, outcome: int) -> float:
        tails = self._float_tails
        if outcome >= len(tails):
            tails, again = tails[:], _as_floats(self._again)
            dearest = max([*self._again, *self._last])
            for k in range(len(tails), outcome + outcome // 8 + 1):
                later = sum([chance * tails[k - cost] for cost, chance in again if cost <= k])
                tails.append(later + float(self._first_attempt_above(k)) if k < dearest else later)
            self._float_tails = tails
        return tails[outcome]


def _merged(costs: Costs) -> dict[int, Fraction]:
    merged: dict[int, Fraction] = {}
    for cost, chance in costs:
        if chance:
            merged[cost] = merged.get(cost, 0) + chance
    return merged


def _moment(costs: dict[int, Fraction], power: int) -> Fraction:
    return sum((chance * cost**power for cost, chance in costs.items()), Fraction(0))


def _as_floats(costs: dict[int, Fraction]) -> list[tuple[int, float]]:
    return [(cost, float(chance)) for cost, chance in costs.items()]
