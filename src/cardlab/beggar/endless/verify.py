"""Every find passes through here, and is kept only once the plain rules have replayed it."""

import itertools

from cardlab.beggar.backward.ancestors import joining_cycle
from cardlab.beggar.backward.meeting import catalogued, cycle_name, lap_from, leader_first
from cardlab.beggar.decks import Deck
from cardlab.beggar.endless.cycle import Cycle
from cardlab.beggar.game import Game, by_cards
from cardlab.beggar.loops import Length, fate
from cardlab.beggar.rules import Position, Trick, tricks_from

MAX_FORGED_DEALS = 50_000
MAX_CYCLES_WITHOUT_DEALS = 5_000
MAX_POSITIONS_A_CYCLE = 200_000

_LONGEST_LAP = 200_000


class VerifiedCycles:
    """Each cycle once. A cycle whose deals would pass the limit is left out whole."""

    def __init__(self, deck: Deck) -> None:
        self._deck = deck
        self._dealt: set[str] = set()
        self.cycles: dict[str, Cycle] = {}
        self.without_deals = 0
        self.overflowed = False

    @property
    def deals(self) -> int:
        return len(self._dealt)

    @property
    def has_room_without_deals(self) -> bool:
        return self.without_deals < MAX_CYCLES_WITHOUT_DEALS

    def add_deal(self, deal: str) -> None:
        """A deal that is said to be endless."""
        if deal not in self._dealt:
            found = fate(Position.of(deal))
            _require(found.loop is not None, deal)
            self.add_position(leader_first(found.end or Position.of(deal)))

    def add_position(self, position: str) -> None:
        """A position that is said to lie on a cycle."""
        lap = list(itertools.islice(lap_from(Position.of(position)), _LONGEST_LAP))
        _require(leader_first(lap[-1].after) == position, position)
        _require(Deck.of(position) == self._deck, position)
        name = cycle_name(lap)
        if name in self.cycles:
            return
        laps = 1 if lap[-1].after == Position.of(position) else 2
        period = Length(laps * sum(len(trick.pile) for trick in lap), laps * len(lap))
        games, complete = joining_cycle(lap, period, MAX_FORGED_DEALS + 1, MAX_POSITIONS_A_CYCLE)
        if self.deals + len(games) > MAX_FORGED_DEALS:
            self.overflowed = True
        elif games or self.has_room_without_deals:
            _replay_lead_ins(games, lap)
            known = catalogued(self._deck).get(name, ())
            deals = tuple(sorted(games, key=by_cards))
            self.cycles[name] = Cycle(name, period, known, deals, complete)
            self._dealt.update(game.deal for game in games)
            self.without_deals += not games


def _replay_lead_ins(games: list[Game], lap: list[Trick]) -> None:
    """Each deal is played as far as a position whose distance from the cycle is already known."""
    distances = {leader_first(trick.after): Length(0, 0) for trick in lap} if games else {}
    for game in games:
        position, path = game.deal, []
        for trick in itertools.islice(tricks_from(Position.of(game.deal)), game.tricks):
            if position in distances:
                break
            path.append((position, len(trick.pile)))
            position = leader_first(trick.after)
        _require(position in distances, game.deal)
        distance = distances[position]
        for earlier, cards in reversed(path):
            distances[earlier] = distance = Length(distance.cards + cards, distance.tricks + 1)
        _require(game.loop is not None and game.loop.lead_in == distance, game.deal)


def _require(holds: bool, find: str) -> None:
    if not holds:
        raise RuntimeError(f"The plain rules do not confirm {find}. This is a fault in cardlab.")
