"""A game in progress: the one shape that the terminal, the web app and bots all play."""

from collections.abc import Sequence
from typing import Protocol

from cardlab.core.rules import HouseRules
from cardlab.core.values import Json

# A word such as "higher", or an amount to bet.
Move = str | int


class Event(Protocol):
    """Something that a move made happen."""

    @property
    def text(self) -> str:
        """What happened, in a sentence."""

    def to_json(self) -> Json: ...


class Hint(Protocol):
    """The coach's advice."""

    @property
    def move(self) -> Move:
        """A move that `Playable.play` accepts."""

    def to_json(self) -> Json: ...


class Playable(Protocol):
    """What `bus.start()` and `acey.start()` return."""

    @property
    def rules(self) -> HouseRules: ...

    @property
    def moves(self) -> Sequence[Move]:
        """The legal moves, each of which `play` accepts. Empty once the game is over."""

    @property
    def view(self) -> object:
        """What a player may see. Later moves do not change it."""

    @property
    def outcome(self) -> str | None:
        """How the game ended, or None until it is over."""

    def play(self, move: Move) -> Sequence[Event]:
        """Make a move. An illegal one raises `InputError` and changes nothing."""

    def hint(self) -> Hint:
        """The coach's advice. It raises `InputError` once the game is over."""

    def to_json(self) -> Json:
        """The state, with no undealt card."""
