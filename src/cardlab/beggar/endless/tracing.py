"""Where many games end up, playing only once what they have in common. Seats are ignored."""

import math
from collections import Counter
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from typing import NamedTuple

from cardlab.beggar.backward.meeting import leader_first
from cardlab.beggar.loops import Length
from cardlab.beggar.rules import Position, Rules, tricks_from
from cardlab.core.values import Json

_MEMORY_BYTES = 200_000_000
# What it costs to remember a position, beside a byte for each card.
_BYTES_A_POSITION = 200


class Destination(NamedTuple):
    """A cycle, by its position that is first in ASCII order; or with no `period`, the position
    before a game's last trick. These are the texts that `meeting_point` gives."""

    position: str
    period: Length | None


@dataclass(frozen=True)
class CycleCount:
    """A cycle, with its `position` and `period` as in `forge`. `count` deals reach it."""

    position: str
    period: Length
    count: int

    def to_json(self) -> Json:
        return asdict(self)


class Tracer:
    """Follows deals by the plain rules, and remembers the positions that lead to a cycle."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._most_positions = _MEMORY_BYTES // (rules.deck.size + _BYTES_A_POSITION)
        self._endless: dict[str, Destination] = {}

    @property
    def is_full(self) -> bool:
        return len(self._endless) >= self._most_positions

    def destination(self, deal: str) -> Destination | None:
        """None if the game is too long to follow."""
        if self.is_full:
            self._endless.clear()
        start = Position.of(deal)
        position, cards = leader_first(start), 0
        # For each position met: the cards and tricks before it, and the leader's seat.
        path = {position: (0, 0, start.leader)}
        for trick in tricks_from(start, self._rules):
            if trick.after.is_over:
                break
            position, cards = leader_first(trick.after), cards + len(trick.pile)
            found = self._endless.get(position)
            if position in path:
                found = _cycle(path, position, cards, trick.after)
            if found:
                self._endless.update(dict.fromkeys(path, found))
                return found
            if len(path) >= self._most_positions:
                return None
            path[position] = cards, len(path), trick.winner
        return Destination(position, None)


def _cycle(
    path: dict[str, tuple[int, int, int]], repeated: str, cards: int, now: Position
) -> Destination:
    """If a lap moves the hands round the table, a period is the laps that bring them home."""
    cards_before, tricks_before, leader = path[repeated]
    seats = [seat for seat, hand in enumerate(now.hands) if hand]
    laps = len(seats) // math.gcd(len(seats), seats.index(now.leader) - seats.index(leader))
    period = Length(laps * (cards - cards_before), laps * (len(path) - tricks_before))
    return Destination(min(list(path)[tricks_before:]), period)


def count_cycles(endless_deals: Iterable[str], rules: Rules) -> tuple[CycleCount, ...]:
    """Most deals first. It stops early if the cycles are too long, so check the counts' sum."""
    tracer, counts = Tracer(rules), Counter[Destination]()
    for deal in endless_deals:
        if tracer.is_full or not (found := tracer.destination(deal)):
            break
        counts[found] += 1
    cycles = [CycleCount(at, period, count) for (at, period), count in counts.items() if period]
    return tuple(sorted(cycles, key=lambda cycle: (-cycle.count, cycle.position)))
