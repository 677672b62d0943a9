"""A lesson, its link and its description, and reading the setup of any game."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self
from urllib.parse import parse_qsl, urlencode

from cardlab.api.house_rules import in_words
from cardlab.api.lesson.acey import AceySetup
from cardlab.api.lesson.bus import BusSetup
from cardlab.api.lesson.setup import Setup
from cardlab.api.refusals import RefusedError
from cardlab.core.errors import InputError, listed
from cardlab.core.values import Json, choice, counted
from cardlab.runs.seeds import read_seed

SETUPS: dict[str, type[AceySetup] | type[BusSetup]] = {"acey": AceySetup, "bus": BusSetup}


def read_setup(settings: Json) -> Setup[Any]:
    """From a `game`, and the fields of the request that starts it."""
    fields = dict(settings)
    try:
        return SETUPS[choice(fields.pop("game", ""), "The game", SETUPS)].read(fields)
    except RefusedError as refused:
        raise InputError(refused.message) from None


@dataclass(frozen=True)
class Lesson:
    """Everyone gets the cards of `seed`, or their own if it is None."""

    setup: Setup[Any]
    seed: int | None

    @classmethod
    def read(cls, text: str) -> Self:
        """From what `str` gives."""
        settings = dict(parse_qsl(text))
        seed = settings.pop("seed", None)
        return cls(read_setup(settings), None if seed is None else read_seed(seed))

    @classmethod
    def of_games(cls, setup: Setup[Any], seeds: Sequence[int]) -> Self:
        """The lesson that games with these seeds came from. It has one seed if most of them do."""
        [(seed, games)] = Counter(sorted(seeds)).most_common(1)
        return cls(setup, seed if 2 * games > len(seeds) else None)

    def __str__(self) -> str:
        return urlencode({"game": self.setup.kind, **self.settings}, safe=",/")

    @property
    def settings(self) -> Json:
        return self.setup.settings | ({} if self.seed is None else {"seed": str(self.seed)})

    def has(self, setup: Setup[Any], seed: int) -> bool:
        """Whether a game belongs to this lesson."""
        return setup == self.setup and self.seed in (None, seed)

    def difference(self, other: Setup[Any]) -> str:
        """Why a game with the `other` setup does not belong to this lesson."""
        own = self.setup
        if other == own:
            return "This link is from other cards than the class's."
        if other.kind != own.kind:
            return f"This link is from another game, {other.title}."
        # The values stay out, since one may be a unit that this lesson avoids.
        names = [
            f"“{rule.label}”"
            for name, rule in own.book.rules.items()
            if getattr(own.rules, name) != getattr(other.rules, name)
        ]
        if names:
            return f"This link is from other rules. They differ in {listed(names)}."
        if other.length != own.length:
            return f"This link is from other rules: {_length(other)}, not {_length(own)}."
        return "This link is from other rules: it has other players at the table."

    def to_json(self) -> Json:
        setup = self.setup
        return {
            "lesson": str(self),
            "game": setup.kind,
            "title": f"{setup.title}, {_length(setup)}",
            "seed": None if self.seed is None else str(self.seed),
            "rules_in_words": in_words(setup.rules, setup.book),
        }


def _length(setup: Setup[Any]) -> str:
    return counted(setup.length, setup.round_name) if setup.length else "no limit on deals"
