"""The built-in players, and the protocol for a user's own."""

from collections.abc import Iterable, Sequence
from typing import Protocol

from cardlab.bus.rules import RANK_STAGES, SUIT
from cardlab.bus.view import View, best_of, chances_among
from cardlab.core.cards import SUITS, Card
from cardlab.core.errors import InputError, listed, quoted
from cardlab.core.values import choice


class Player(Protocol):
    """Any function of a `View` that returns a guess, or several for chance to choose between."""

    def __call__(self, view: View, /) -> str | Sequence[str]: ...


def dumb(view: View) -> tuple[str, ...]:
    """Colour and suit at random; ranks as if the deck were full less the table."""
    if view.stage not in RANK_STAGES:
        return view.guesses
    rules, showing = view.rules, [card.rank for card in view.table]
    deck = ((Card(rank), len(SUITS) * rules.decks - showing.count(rank)) for rank in rules.ladder)
    return best_of(chances_among(rules, view.table, deck))


def observant(view: View) -> tuple[str, ...]:
    """As `dumb`, but names a suit that is not on the table."""
    if view.stage != SUIT:
        return dumb(view)
    return tuple(suit for suit in SUITS if all(card.suit != suit for card in view.table))


def smart(view: View) -> tuple[str, ...]:
    """Remembers every card since the last shuffle."""
    return best_of(view.chances())


def at_random(view: View) -> tuple[str, ...]:
    return view.guesses


PLAYERS: dict[str, Player] = {
    "dumb": dumb,
    "observant": observant,
    "smart": smart,
    "random": at_random,
}


def read_player(player: str | Player) -> tuple[str, Player]:
    """The player's name, and the player."""
    if isinstance(player, type):
        raise InputError(f"player must be a function or an instance, such as {player.__name__}().")
    if callable(player):
        return str(getattr(player, "__name__", type(player).__name__)), player
    name = choice(player, "player", PLAYERS)
    return name, PLAYERS[name]


def is_built_in(player: Player) -> bool:
    return any(player is each for each in PLAYERS.values())


def guesses_of(player: Player, view: View) -> tuple[str, ...]:
    """Ask a player, and check the answer."""
    answer = player(view)
    several = isinstance(answer, Iterable) and not isinstance(answer, str)
    guesses = tuple(answer) if several else (str(answer),)
    if not guesses or any(guess not in view.guesses for guess in guesses):
        raise InputError(
            f"The player must answer {listed(view.guesses, 'or')} here, not {quoted(answer)}."
        )
    # A set's order changes from run to run, which would defeat the seed.
    return tuple(sorted(guesses, key=view.guesses.index))


def memory_warning(player: Player, running: bool) -> list[str]:
    if player is not smart or running:
        return []
    return [
        "Shuffling for each attempt, or more often, takes away smart's memory, so it does no "
        "better than observant. To let it count cards, simulate a deck that is shuffled when empty."
    ]
