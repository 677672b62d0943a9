"""What `odds` and `simulate` both answer, and how it is shown."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from cardlab.bus.rules import QUESTIONS, Rules
from cardlab.core.values import Json
from cardlab.display.report import Block, Facts
from cardlab.results.distribution import (
    Distribution,
    draw_distributions,
    stacked_columns,
    summary_table,
)
from cardlab.results.estimate import Number, chance_text, number_json, number_text
from cardlab.results.result import Result

if TYPE_CHECKING:
    from matplotlib.figure import Figure


@dataclass(frozen=True)
class Answer(Result):
    """`stages` holds each question's chance once it is asked, and `win` an attempt's.

    With payouts a game is one attempt. `payout` is then the return on a stake of 1 under best
    play, and everything else is for `player` playing on.
    """

    rules: Rules
    player: str
    stages: tuple[Number | None, ...]
    win: Number
    cards: Distribution
    drinks: Distribution
    payout: Number | None
    notes: tuple[str, ...]

    def to_json(self) -> Json:
        shape = {
            "rules": self.rules.to_json(),
            "player": self.player,
            "stages": [number_json(chance) for chance in self.stages],
            "win": number_json(self.win),
            "cards": self.cards.to_json(),
            "drinks": self.drinks.to_json(),
            "notes": list(self.notes),
        }
        return shape if self.payout is None else {**shape, "payout": number_json(self.payout)}

    def columns(self) -> dict[str, list[Any]]:
        return stacked_columns(self.cards, self.drinks)

    def _figures(self, *more_facts: tuple[str, str]) -> list[Block | None]:
        player = f"{self.player}, never cashing out" if self.rules.payouts else self.player
        facts = Facts([("Rules", str(self.rules)), ("Player", player), *more_facts])
        chances = [*zip(QUESTIONS, map(chance_text, self.stages), strict=True)]
        chances.append(("All four", chance_text(self.win)))
        if self.payout is None:
            return [facts, Facts(chances), summary_table(self.cards, self.drinks)]
        chances.append(("Best play returns", f"{number_text(self.payout)} times the stake"))
        return [facts, Facts(chances)]

    def _draw(self, figure: "Figure") -> None:
        title = f"Ride the Bus, {self.player} player\n{self.rules}"
        draw_distributions(figure, title, self.cards, self.drinks)
