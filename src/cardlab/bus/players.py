"""The built-in players, and the protocol for a user's own."""

from collections.abc import Iterable, Sequence
from typing import Protocol

from cardlab.bus.rules import RANK_STAGES, SUIT, Rules
from cardlab.bus.view import View, best_of, count_winners
from cardlab.core.cards import SUITS, Card
from cardlab.core.errors import InputError, listed, quoted
from cardlab.core.values import choice


class Player(Protocol):
    """Any function of a `View` that returns a move, or several for chance to choose between."""

    def __call__(self, view: View, /) -> str | Sequence[str]: ...


# A built-in player's name, or a user's own.
PlayerSource = str | Player


def dumb(view: View) -> tuple[str, ...]:
    """Colour and suit at random; ranks as if the deck were full less the table."""
    if view.stage not in RANK_STAGES:
        return view.guesses
    rules, showing = view.rules, [card.rank for card in view.table]
    deck = ((Card(rank), len(SUITS) * rules.decks - showing.count(rank)) for rank in rules.ladder)
    winners, _ = count_winners(rules, view.table, deck)
    return best_of(winners)


def observant(view: View) -> tuple[str, ...]:
    """As `dumb`, but names a suit that is not on the table."""
    if view.stage != SUIT:
        return dumb(view)
    return tuple(suit for suit in SUITS if all(card.suit != suit for card in view.table))


def smart(view: View) -> tuple[str, ...]:
    """Remembers every card since the last shuffle, or as many as the rule `memory` allows."""
    winners, _ = count_winners(view.rules, view.table, view.remembered().unseen_by_kind())
    return best_of(winners)


def at_random(view: View) -> tuple[str, ...]:
    return view.guesses


PLAYERS: dict[str, Player] = {
    "dumb": dumb,
    "observant": observant,
    "smart": smart,
    "random": at_random,
}
PLAYER_LABELS = {
    "dumb": "Dumb: counts no cards",
    "observant": "Observant: minds the suits",
    "smart": "Smart: counts the cards",
    "random": "Random: guesses anything",
}


def read_player(player: PlayerSource) -> tuple[str, Player]:
    """The player's name, and the player."""
    if isinstance(player, type):
        raise InputError(f"player must be a function or an instance, such as {player.__name__}().")
    if callable(player):
        return str(getattr(player, "__name__", type(player).__name__)), player
    name = choice(player, "player", PLAYERS)
    return name, PLAYERS[name]


def is_built_in(player: Player) -> bool:
    return any(player is each for each in PLAYERS.values())


def counts_cards(player: PlayerSource, rules: Rules) -> bool:
    """Whether the cards of earlier attempts may change a player's moves."""
    _, chooser = read_player(player)
    return rules.running and (chooser is smart or not is_built_in(chooser))


def moves_of(player: Player, view: View) -> tuple[str, ...]:
    """Ask a player, and check the answer."""
    answer, legal = player(view), view.moves
    several = isinstance(answer, Iterable) and not isinstance(answer, str)
    moves = tuple(answer) if several else (str(answer),)
    if not moves or any(move not in legal for move in moves):
        raise InputError(
            f"The player must answer {listed(legal, 'or')} here, not {quoted(answer)}."
        )
    # A set's order changes from run to run, which would defeat the seed.
    return tuple(sorted(moves, key=legal.index))


def memory_notes(player: Player, rules: Rules) -> list[str]:
    """A warning where the player and the rules on memory do not go together."""
    if player is smart and not rules.running:
        return [
            "Shuffling for each attempt, or more often, takes away smart's memory, so it does no "
            "better than observant. To let it count cards, set shuffle to empty."
        ]
    if player is not smart and rules.memory is not None and rules.shuffle == "empty":
        return ["The rule memory limits only the smart player, so it changes nothing here."]
    return []
