"""Where games meet: on a cycle, or in the position before the last trick. Seats are ignored."""

import functools
from collections.abc import Iterable, Iterator

from cardlab.beggar.catalogue import entries_by_name
from cardlab.beggar.decks import Deck
from cardlab.beggar.game import Game, by_cards
from cardlab.beggar.rules import Position, Trick, play_trick, tricks_from


def leader_first(position: Position) -> str:
    hands = position.hands[position.leader :] + position.hands[: position.leader]
    return "/".join(filter(None, hands))


def position_after(deal: str, tricks: int) -> Position:
    position = Position.of(deal)
    for _ in range(tricks):
        position = play_trick(position).after
    return position


def lap_from(entry: Position) -> Iterator[Trick]:
    """Once round a cycle. If the hands come back in each other's seats, this is half a period."""
    home = leader_first(entry)
    for trick in tricks_from(entry):
        yield trick
        if leader_first(trick.after) == home:
            return


def cycle_name(lap: Iterable[Trick]) -> str:
    """The position that is first in ASCII order stands for its cycle."""
    return min(leader_first(trick.after) for trick in lap)


def meeting_point(game: Game) -> str | None:
    """The same text for all games that join, and for no others. None for an undecided game."""
    if game.loop:
        return cycle_name(lap_from(position_after(game.deal, game.loop.lead_in.tricks)))
    if game.outcome == "finished":
        return leader_first(position_after(game.deal, game.tricks - 1))
    return None


@functools.lru_cache(maxsize=16)
def catalogued(deck: Deck) -> dict[str | None, tuple[str, ...]]:
    """The names of a deck's entries, by their meeting points."""
    entries = [entry for entry in entries_by_name().values() if Deck.of(entry.deal) == deck]
    names: dict[str | None, tuple[str, ...]] = {}
    for entry in sorted(entries, key=lambda entry: by_cards(entry.game)):
        point = meeting_point(entry.game)
        names[point] = (*names.get(point, ()), entry.name)
    return names
