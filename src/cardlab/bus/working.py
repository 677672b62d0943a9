"""The working behind the exact odds, laid out as one would do it by hand."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction

from cardlab.bus.advice import in_words
from cardlab.bus.attempt import Attempt, Spot, total
from cardlab.bus.rules import COLOUR, HIGHER_OR_LOWER, INSIDE_OR_OUTSIDE, STAGES, SUIT, Rules
from cardlab.core.cards import SUITS
from cardlab.core.values import Json
from cardlab.display.report import Block, Table
from cardlab.results.estimate import chance_text, fraction_text, number_json, number_text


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
    # A paragraph for each question, then the conclusions.
    steps: tuple[str, ...]

    def to_json(self) -> Json:
        return {
            "by_rank": [row.to_json() for row in self.by_rank],
            "by_gap": [row.to_json() for row in self.by_gap],
            "cases": number_json(total(row.cases for row in self.by_gap)),
            "cards_per_attempt": number_json(self.cards_per_attempt),
            "steps": list(self.steps),
        }

    def blocks(self) -> list[Block]:
        ranks = [[row.case, row.guess, chance_text(row.chance)] for row in self.by_rank]
        gaps = [
            [row.case, fraction_text(row.cases), row.guess, chance_text(row.chance)]
            for row in self.by_gap
        ]
        colour, by_rank, by_gap, *rest = self.steps
        return [
            colour,
            by_rank,
            Table(["First card", "Guess", "Chance"], ranks, align="rll"),
            by_gap,
            Table(["Gap", "Cases", "Guess", "Chance"], gaps, align="rrll"),
            *rest,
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

    stages = [attempt.passed(stage) / attempt.asked(stage) for stage in STAGES]
    win, asked = attempt.passed(SUIT), [attempt.asked(stage) for stage in STAGES]
    suit_rule = "a suit named at random"
    if len(attempt.spots[SUIT][0].moves) < len(SUITS):
        suit_rule = "a suit that is not on the table"
    steps = [
        f"1. Half of the deck is red, so either colour is right {chance_text(stages[COLOUR])} "
        "of the time.",
        "2. Every first rank is as likely as another, so higher or lower is the mean of these "
        f"chances: {chance_text(stages[HIGHER_OR_LOWER])}.",
        "3. A case is a first and a second rank that passed question 2. It counts in part when "
        "it needed a lucky guess, or has fewer cards than the others. Over the "
        f"{fraction_text(total(row.cases for row in by_gap))} cases, inside or outside is right "
        f"{chance_text(stages[INSIDE_OR_OUTSIDE])} of the time.",
        f"4. The last card matches {suit_rule} {chance_text(stages[SUIT])} of the time.",
        f"An attempt wins with chance {' × '.join(map(fraction_text, stages))} = "
        f"{chance_text(win)}. It turns a card for each question that it reaches: "
        f"{' + '.join(map(fraction_text, asked))} = {number_text(total(asked))} cards an attempt.",
    ]
    if not rules.payouts:
        steps.append(
            f"A ride takes {number_text(1 / win)} attempts on average, which makes "
            f"{number_text(total(asked) / win)} cards. Every attempt but the last is a miss, "
            f"and the misses cost {number_text(mean_drinks)} drinks."
        )
    return Working(by_rank, by_gap, total(asked), tuple(steps))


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
