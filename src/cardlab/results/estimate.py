"""Numbers that say how well they are known: exact fractions, and estimates with an error."""

import math
import re
from decimal import Decimal
from fractions import Fraction
from typing import Self

from cardlab.core.values import Json
from cardlab.display.report import Formula

_LONGEST_FRACTION_SHOWN = 24
# Far below this a float loses its digits, and then rounds to zero.
_LEAST_CHANCE_SHOWN = 1e-100
# Below this a percentage would begin with four zeros after the point.
_LEAST_PERCENTAGE = 1e-6


class Estimate(float):
    """A sampled value. It works as a float, and `stderr` is its standard error."""

    stderr: float
    # The size of the sample, for a chance that it saw never or every time.
    _trials: int | None = None

    def __new__(cls, value: float, stderr: float = 0.0) -> Self:
        estimate = super().__new__(cls, value)
        estimate.stderr = stderr
        return estimate

    def __repr__(self) -> str:
        return f"{self:,.{self._decimals()}f} ± {self.stderr:,.{self._decimals()}f}"

    def _decimals(self) -> int:
        """Enough to show two digits of the error."""
        return max(0, 1 - math.floor(math.log10(self.stderr))) if self.stderr > 0 else 2


# A Fraction is exact, an Estimate is sampled, and a plain float is computed to rounding error.
Number = Fraction | float


def share(hits: int, trials: int) -> Estimate:
    """The chance of something that happened in `hits` of `trials` independent trials."""
    # None or all of a sample proves no certainty, so the error is then that of one exception.
    doubted = min(max(hits, 1), trials - 1) / trials if trials > 1 else 0.5
    estimate = Estimate(hits / trials, math.sqrt(doubted * (1 - doubted) / trials))
    if hits in (0, trials):
        estimate._trials = trials
    return estimate


def fraction_text(fraction: Fraction) -> str:
    """As `str`, which fails past 4,300 digits."""
    top, bottom = (f"{Decimal(part):f}" for part in fraction.as_integer_ratio())
    return top if bottom == "1" else f"{top}/{bottom}"


def fraction_formula(fraction: Fraction) -> Formula:
    """'197/3315', as a cell that Markdown and LaTeX typeset."""
    text = fraction_text(fraction)
    return Formula(text, re.sub(r"(\d+)/(\d+)", r"\\frac{\1}{\2}", text))


def number_json(number: Number | None) -> Json | None:
    if number is None:
        return None
    if isinstance(number, Estimate):
        trials = {"trials": number._trials} if number._trials else {}
        return {"value": float(number), "stderr": number.stderr, **trials}
    if isinstance(number, Fraction | int):
        return {"value": float(number), "exact": fraction_text(Fraction(number))}
    return {"value": float(number)}


def number_text(number: Number | None) -> str:
    """'35.3325 (13921/394)' or '254.70 ± 0.07'."""
    if number is None:
        return "none"
    if isinstance(number, Estimate):
        return repr(number)
    decimal = f"{float(number):,.0f}" if abs(float(number)) >= 1e5 else f"{float(number):,.6g}"
    return _with_fraction(_power_of_ten(number, 6) if "e" in decimal else decimal, number)


def chance_text(chance: Number | None) -> str:
    """'5.943% (197/3315)', '49.802% ± 0.016%', or '1.784 × 10^-51', which is no percentage."""
    if chance is None:
        return "none"
    if isinstance(chance, Estimate):
        return repr(Estimate(100 * chance, 100 * chance.stderr)).replace(" ±", "% ±") + "%"
    if 0 < chance < _LEAST_CHANCE_SHOWN:
        return f"under {_power_of_ten(_LEAST_CHANCE_SHOWN, 1)}"
    if 0 < chance < _LEAST_PERCENTAGE:
        return _with_fraction(_power_of_ten(chance, 4), chance)
    # Near-certainty must not be rounded up to 100%.
    digits = 4 if chance >= 1 else min(15, 3 + max(1, -math.floor(math.log10(1 - chance) + 1)))
    return _with_fraction(f"{100 * float(chance):.{digits}g}%", chance)


def _power_of_ten(number: Number, digits: int) -> str:
    factor, exponent = f"{float(number):.{digits - 1}e}".split("e")
    return f"{float(factor):g} × 10^{int(exponent)}".removeprefix("1 × ")


def _with_fraction(decimal: str, number: Number) -> str:
    if isinstance(number, Fraction) and number.denominator > 1:
        exact = fraction_text(number)
        if len(exact) <= _LONGEST_FRACTION_SHOWN:
            return f"{decimal} ({exact})"
    return decimal
