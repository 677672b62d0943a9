"""A cycle that the forge has found, and the reasons for which a run stops."""

from dataclasses import asdict, dataclass, field
from typing import Literal

from cardlab.beggar.game import Game
from cardlab.beggar.loops import Length
from cardlab.core.values import Json

Stop = Literal["time", "steps", "full", "exhausted", "gaps", "interrupted"]

PERIOD_HEADINGS = ("Period cards", "Period tricks")


@dataclass(frozen=True)
class Cycle:
    """`position` is on the cycle, leader first, and `deals` are the even splits that reach it.

    `known` names the catalogue's entries, and the user's known files, that have this cycle. The
    deals are not `complete` if their tree was cut off. Cycles have the same `family` if they are
    the same once all penalties above 1 are made alike.
    """

    position: str
    period: Length
    known: tuple[str, ...]
    deals: tuple[Game, ...] = field(repr=False)
    family: str
    complete: bool = True

    @property
    def example(self) -> str:
        """The deal that is soonest on the cycle, or with none, the position."""
        return self.deals[-1].deal if self.deals else self.position

    def to_json(self) -> Json:
        return {
            "position": self.position,
            "period": asdict(self.period),
            "family": self.family,
            "known": list(self.known),
            "complete": self.complete,
            "deals": [game.to_json() for game in self.deals],
        }
