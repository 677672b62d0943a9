"""The working behind the exact odds, laid out as one would do it by hand."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction

from cardlab.bus.commands.advise import in_words
from cardlab.bus.exact.attempt import Attempt, Spot, total
from cardlab.bus.rules import COLOUR, HIGHER_OR_LOWER, INSIDE_OR_OUTSIDE, STAGES, SUIT, Rules
from cardlab.core.cards import SUITS
from cardlab.core.values import Json
from cardlab.display.report import Block, Formula, Table
from cardlab.results.estimate import chance_text, fraction_formula, number_json, number_text
from cardlab.results.working import Step, equation


@dataclass(frozen=True)
class Row:
    """`case` is a first rank or a gap, and `cases` the equally likely ways to reach it."""

    case: str
    cases: Fraction
    guess: str
    chance: Fraction

    def to_json(self) -> Json:
        return {
            "case": self.case,
            "cases": number_json(self.cases),
            "guess": self.guess,
            "chance": number_json(self.chance),
        }


@dataclass(frozen=True)
class Working:
    by_rank: tuple[Row, ...]
    by_gap: tuple[Row, ...]
    cards_per_attempt: Fraction
    # One for each question, then the conclusions.
    _steps: tuple[Step, ...]

    @property
    def steps(self) -> tuple[str, ...]:
        return tuple(map(str, self._steps))

    def to_json(self) -> Json:
        return {
            "by_rank": [row.to_json() for row in self.by_rank],
            "by_gap": [row.to_json() for row in self.by_gap],
            "cases": number_json(total(row.cases for row in self.by_gap)),
            "cards_per_attempt": number_json(self.cards_per_attempt),
            "steps": list(self.steps),
        }

    def blocks(self) -> list[Block | None]:
        ranks = [[row.case, row.guess, chance_text(row.chance)] for row in self.by_rank]
        gaps = [
            [row.case, fraction_formula(row.cases), row.guess, chance_text(row.chance)]
            for row in self.by_gap
        ]
        tables = {
            HIGHER_OR_LOWER: Table(["First card", "Guess", "Chance"], ranks, align="rll"),
            INSIDE_OR_OUTSIDE: Table(["Gap", "Cases", "Guess", "Chance"], gaps, align="rrll"),
        }
        return [
            block
            for place, step in enumerate(self._steps)
            for block in (step.words, tables.get(place), step.equation)
        ]


def work_out(rules: Rules, attempt: Attempt, mean_drinks: Fraction) -> Working:
    firsts, pairs = attempt.spots[HIGHER_OR_LOWER], attempt.spots[INSIDE_OR_OUTSIDE]

    def gap(spot: Spot) -> int:
        first, second = (rules.heights[card.rank] for card in spot.view.table)
        return abs(first - second)

    view = firsts[0].view
    drawable = sum(n for c, n in view.unseen() if rules.right_guesses(view.table, c) is not None)
    one_pair = firsts[0].reached * len(SUITS) * rules.decks / drawable
    by_rank = _rows(firsts, lambda spot: spot.view.table[0].label, firsts[0].reached)
    by_gap = _rows(tuple(sorted(pairs, key=gap)), lambda spot: str(gap(spot)), one_pair)

    stages = [attempt.passed[stage] / attempt.asked[stage] for stage in STAGES]
    names_any_suit = len(attempt.spots[SUIT][0].moves) == len(SUITS)
    suit = "a suit named at random" if names_any_suit else "a suit that is not on the table"
    steps = [
        Step(
            f"1. Half of the deck is red, so either colour is right {chance_text(stages[COLOUR])} "
            "of the time."
        ),
        Step(
            "2. Every first rank is as likely as another, so the chance at higher or lower is the "
            "sum of their chances, divided by the number of ranks:",
            _weighted_mean(by_rank),
        ),
        Step(
            "3. A case is a first and a second rank that passed question 2. It counts in part when "
            "it needed a lucky guess, or has fewer cards than the others. The chance at inside or "
            "outside is the sum of cases times chance, divided by the number of cases:",
            _weighted_mean(by_gap),
        ),
        Step(f"4. The last card matches {suit} {chance_text(stages[SUIT])} of the time."),
        Step("An attempt wins if all four guesses are right:", equation("×", stages, attempt.win)),
        Step(
            "It turns a card for each question that it reaches, which on average makes:",
            equation("+", attempt.asked, cards_per_attempt := total(attempt.asked)),
        ),
    ]
    if not rules.payouts:
        steps += _steps_for_a_ride(
            attempt.win, cards_per_attempt, f"{number_text(mean_drinks)} {rules.units}"
        )
    return Working(by_rank, by_gap, cards_per_attempt, tuple(steps))


def _steps_for_a_ride(win: Fraction, cards_per_attempt: Fraction, cost: str) -> list[Step]:
    return [
        Step(
            f"A ride takes {number_text(1 / win)} attempts on average, so its mean cards are:",
            equation("×", [1 / win, cards_per_attempt], cards_per_attempt / win),
        ),
        Step(f"Every attempt but the last is a miss, and they cost {cost}."),
    ]


def _weighted_mean(rows: tuple[Row, ...]) -> Formula:
    right, cases = total(row.cases * row.chance for row in rows), total(row.cases for row in rows)
    return equation("÷", [right, cases], right / cases)


def _rows(
    spots: tuple[Spot, ...], case_of: Callable[[Spot], str], unit: Fraction
) -> tuple[Row, ...]:
    """Spots of one case share their guess and its chance."""
    rows: dict[str, Row] = {}
    for spot in spots:
        case = case_of(spot)
        cases = spot.reached / unit + (rows[case].cases if case in rows else 0)
        rows[case] = Row(case, cases, in_words(spot.moves), spot.chance)
    return tuple(rows.values())
