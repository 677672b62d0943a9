"""The games in progress. Only the event loop touches them, so no move can overlap another."""

import secrets
import time
from collections import Counter, OrderedDict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from http import HTTPStatus
from typing import Any, Protocol

from cardlab.core.values import Json, spoken_duration
from cardlab.web import limits
from cardlab.web.refusals import RefusedError, blaming


class HasJson(Protocol):
    def to_json(self) -> Json: ...


class Playable(HasJson, Protocol):
    def play(self, move: str) -> Sequence[HasJson]: ...


@dataclass
class Table:
    game: Playable
    coach: Callable[[], HasJson | None]
    # The player's network address.
    owner: str
    id: str = field(default_factory=lambda: secrets.token_urlsafe(16))
    turn: int = 0
    events: Sequence[HasJson] = ()
    last_used: float = 0.0

    def play(self, move: str, turn: int) -> None:
        """A move names the turn that it answers, so sending it twice cannot play it twice."""
        if turn != self.turn:
            message = f"That move was for another turn: this game is at turn {self.turn:,}."
            raise RefusedError(message, "turn", HTTPStatus.CONFLICT)
        with blaming("move"):
            self.events = self.game.play(move)
        self.turn += 1

    def to_json(self) -> Json:
        hint = self.coach()
        return {
            "id": self.id,
            "turn": self.turn,
            "game": self.game.to_json(),
            "events": [event.to_json() for event in self.events],
            "coach": hint.to_json() if hint else None,
        }


class Room:
    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        # The longest idle comes first.
        self._tables: OrderedDict[str, Table] = OrderedDict()

    def seat(self, table: Table) -> Table:
        self._clear_idle()
        if len(self._tables) >= limits.MAX_OPEN_GAMES:
            self._make_space()
        self._tables[table.id] = table
        return self._used(table)

    def find(self, table_id: str, kind: type[Any]) -> Table:
        self._clear_idle()
        table = self._tables.get(table_id)
        if table is None or not isinstance(table.game, kind):
            raise RefusedError(
                "That game has gone. The server forgets a game after "
                f"{spoken_duration(limits.MAX_IDLE_SECONDS)} without a visit, when it is full, "
                "and when it stops.",
                status=HTTPStatus.NOT_FOUND,
            )
        return self._used(table)

    def _used(self, table: Table) -> Table:
        table.last_used = self._clock()
        self._tables.move_to_end(table.id)
        return table

    def _clear_idle(self) -> None:
        cutoff = self._clock() - limits.MAX_IDLE_SECONDS
        while self._tables and next(iter(self._tables.values())).last_used < cutoff:
            self._tables.popitem(last=False)

    def _make_space(self) -> None:
        """Whoever holds most games gives one up, so that one player cannot evict a class."""
        [(owner, _)] = Counter(table.owner for table in self._tables.values()).most_common(1)
        del self._tables[next(key for key, table in self._tables.items() if table.owner == owner)]
