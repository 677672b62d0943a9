"""Where games meet: on a cycle, or in the position before the last trick. Seats are ignored."""

import functools
import hashlib
from collections.abc import Iterable, Iterator

from cardlab.beggar.catalogue import entries, forged_families
from cardlab.beggar.decks import CARDS, Deck
from cardlab.beggar.game import Game, by_cards
from cardlab.beggar.rules import Position, Trick, play_trick, tricks_from

_ALIKE = str.maketrans(dict.fromkeys(CARDS[2:], CARDS[2]))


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


def family_name(lap: Iterable[Trick]) -> str:
    """The same for cycles whose positions are the same once all penalties above 1 are alike."""
    positions = {leader_first(trick.after).translate(_ALIKE) for trick in lap}
    return f"family-{hashlib.blake2b(' '.join(sorted(positions)).encode()).hexdigest()[:12]}"


def family_of(game: Game) -> str | None:
    """None unless it is endless."""
    return family_name(_lap_of(game)) if game.loop else None


def _lap_of(game: Game) -> Iterator[Trick]:
    return lap_from(position_after(game.deal, game.loop.lead_in.tricks if game.loop else 0))


def meeting_point(game: Game) -> str | None:
    """The same text for all games that join, and for no others. None for an undecided game."""
    if game.loop:
        return cycle_name(_lap_of(game))
    if game.outcome == "finished":
        return leader_first(position_after(game.deal, game.tricks - 1))
    return None


@functools.lru_cache(maxsize=16)
def catalogued(deck: Deck) -> dict[str | None, tuple[str, ...]]:
    """The names of a deck's entries, by their meeting points."""
    own = [each for each in (*entries().records, *entries().cycles) if Deck.of(each.deal) == deck]
    names: dict[str | None, tuple[str, ...]] = {}
    for entry in sorted(own, key=lambda entry: by_cards(entry.game)):
        point = meeting_point(entry.game)
        names[point] = (*names.get(point, ()), entry.name)
    # These are stored as their meeting points, so that none need be played.
    return names | {each.deal: (each.name,) for family in forged_families(deck) for each in family}


@functools.lru_cache(maxsize=16)
def catalogued_families(deck: Deck) -> dict[str, tuple[str, ...]]:
    """For each of a deck's families, the names of its published cycles and of its first other."""
    own = [entry for entry in entries().cycles if Deck.of(entry.deal) == deck]
    names: dict[str, tuple[str, ...]] = {}
    for entry in (*own, *(family[0] for family in forged_families(deck))):
        family = family_name(_lap_of(entry.game))
        names[family] = (*names.get(family, ()), entry.name)
    return names
