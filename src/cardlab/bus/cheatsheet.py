"""`chart`: the best move at every table, on one page."""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from cardlab.bus.advice import Option, best_options, in_words, options_at
from cardlab.bus.casino import BestPlay
from cardlab.bus.rules import (
    CASH_OUT,
    COLOUR,
    HIGHER_OR_LOWER,
    INSIDE_OR_OUTSIDE,
    QUESTIONS,
    SUIT,
    Rules,
    RulesSource,
    read_rules,
    times_the_stake,
)
from cardlab.bus.view import View
from cardlab.core.cards import SUITS, Card
from cardlab.core.values import Json
from cardlab.display.report import Block, Facts, Report, Table
from cardlab.results.estimate import number_json
from cardlab.results.result import Result

if TYPE_CHECKING:
    from matplotlib.figure import Figure

CASE_HEADINGS = {HIGHER_OR_LOWER: "First card", INSIDE_OR_OUTSIDE: "Gap"}


@dataclass(frozen=True)
class Line:
    """`case` is the first card's rank, the gap between the first two ranks, or 'any'."""

    stage: int
    case: str
    best: tuple[str, ...]
    # The best guess, even where it is better still to cash out.
    playing_on: Option

    @property
    def move(self) -> str:
        new_suit = self.stage == SUIT and self.best[0] in SUITS and len(self.best) < len(SUITS)
        return "a suit not on the table" if new_suit else in_words(self.best)

    def to_json(self) -> Json:
        return {
            "stage": self.stage + 1,
            "case": self.case,
            "move": self.move,
            "chance": number_json(self.playing_on.chance),
            "payout": number_json(self.playing_on.payout),
        }


@dataclass(frozen=True)
class Chart(Result):
    rules: Rules
    lines: tuple[Line, ...]

    def at(self, stage: int) -> list[Line]:
        return [line for line in self.lines if line.stage == stage]

    def to_json(self) -> Json:
        return {"rules": self.rules.to_json(), "lines": [line.to_json() for line in self.lines]}

    def columns(self) -> dict[str, list[Any]]:
        table: dict[str, list[Any]] = {
            "question": [QUESTIONS[line.stage] for line in self.lines],
            "case": [line.case for line in self.lines],
            "move": [line.move for line in self.lines],
            "chance": [float(line.playing_on.chance) for line in self.lines],
        }
        if self.rules.payouts:
            table["payout"] = [float(line.playing_on.value) for line in self.lines]
        return table

    def blocks(self) -> list[Block]:
        """The first and last questions in a line each, and the middle two side by side."""
        sides = [[self._cells(line) for line in self.at(stage)] for stage in CASE_HEADINGS]
        figures = ["Chance", "Return"] if self.rules.payouts else ["Chance"]
        left, right = ([heading, "Move", *figures] for heading in CASE_HEADINGS.values())
        rows = [
            [*by_rank, "", *by_gap]
            for by_rank, by_gap in itertools.zip_longest(*sides, fillvalue=[""] * len(left))
        ]
        align = "rl" + "r" * len(figures)
        legend = "The gap is the difference in rank: 1 for neighbours."
        if self.rules.payouts:
            legend += " Chance and mean return are for playing on."
        title = f"2. {QUESTIONS[HIGHER_OR_LOWER]}, then 3. {QUESTIONS[INSIDE_OR_OUTSIDE].lower()}"
        return [
            self._sentence(COLOUR),
            Table([*left, "  ", *right], rows, title, f"{align}l{align}"),
            self._sentence(SUIT),
            legend,
        ]

    def _cells(self, line: Line) -> list[str]:
        payout = line.playing_on.payout
        cells = [line.case, line.move, f"{float(line.playing_on.chance):.1%}"]
        return cells if payout is None else [*cells, f"{float(payout):,.3f}×"]

    def _sentence(self, stage: int) -> str:
        (line,) = self.at(stage)
        figures = f"{float(line.playing_on.chance):.1%}"
        if line.playing_on.payout is not None:
            figures += f", returning {times_the_stake(line.playing_on.payout)}"
        return f"{stage + 1}. {QUESTIONS[stage]}: {line.move} ({figures})."

    def _report(self) -> Report:
        return Report(
            "Ride the Bus: cheat sheet", [Facts([("Rules", str(self.rules))]), *self.blocks()]
        )

    def _draw(self, figure: "Figure") -> None:
        from cardlab.bus import drawing

        footer = f"{self._sentence(COLOUR)}    {self._sentence(SUIT)}"
        panels = {heading: self.at(stage) for stage, heading in CASE_HEADINGS.items()}
        drawing.draw_chart(figure, str(self.rules), panels, footer)


def chart(rules: RulesSource = None, **house_rules: object) -> Chart:
    """The best move at every table, for a player who does not count earlier cards."""
    resolved = read_rules(rules, house_rules, "attempt")
    best_play = BestPlay()
    lines = []
    for case, view in _cases(resolved):
        options = options_at(view, best_play)
        guesses = tuple(option for option in options if option.guess != CASH_OUT)
        best = tuple(option.guess for option in best_options(options))
        lines.append(Line(view.stage, case, best, best_options(guesses)[0]))
    return Chart(resolved, tuple(lines))


def _cases(rules: Rules) -> Iterator[tuple[str, View]]:
    """One table for each case; all others of that case have the same odds."""
    start = View.of(rules)
    yield "any", start
    for rank in rules.ladder:
        yield Card(rank).label, start.after(Card(rank, SUITS[0]))
    lowest = start.after(Card(rules.ladder[0], SUITS[0]))
    for gap, rank in enumerate(rules.ladder):
        if rules.right_guesses(lowest.table, second := Card(rank, SUITS[1])):
            yield str(gap), (pair := lowest.after(second))
    yield "any", pair.after(Card(rules.ladder[0], SUITS[2]))
