"""The steps of a calculation, laid out as one would do it by hand."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction

from cardlab.display.report import Formula
from cardlab.results.estimate import Number, fraction_formula

_LATEX_SIGNS = str.maketrans({"×": r"\times", "÷": r"\div", "≈": r"\approx"})


@dataclass(frozen=True)
class Step:
    """A paragraph, and the equation that it leads up to."""

    words: str
    equation: Formula | None = None

    def __str__(self) -> str:
        return f"{self.words} {self.equation}." if self.equation else self.words


def equation(sign: str, terms: Iterable[Fraction], result: Fraction) -> Formula:
    """'1/2 × 1/3 = 1/6 ≈ 0.166667'."""
    return equals(f" {sign} ".join(map(fraction_formula, terms)), result)


def equals(expression: str, result: Number) -> Formula:
    """An expression in plain text, followed by its value as a fraction and as a decimal."""
    text = expression
    if isinstance(result, Fraction):
        text += f" = {fraction_formula(result)}"
    if result != int(result):
        text += f" ≈ {float(result):.6g}"
    latex = re.sub(r"(\d+)/(\d+)", r"\\frac{\1}{\2}", text)
    return Formula(text, latex.translate(_LATEX_SIGNS))
