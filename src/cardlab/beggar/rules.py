"""The rules of Beggar-my-neighbour. Every compiled path is tested against this file.

A hand is a string with its top card at the left. Only a card's penalty matters, so all plain
cards are written alike.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

from cardlab.beggar.decks import NAMED, PENALTY, PLAIN, Deck, read_deck
from cardlab.core.errors import InputError, RuleError
from cardlab.core.files import FilePath
from cardlab.core.rules import HouseRules, RuleBook, documented, number_from, rule
from cardlab.core.values import Count, whole_number

MAX_PLAYERS = 6


@documented
@dataclass(frozen=True, kw_only=True)
class Rules(HouseRules):
    """House rules of Beggar-my-neighbour. The defaults are those of the `standard` preset."""

    deck: Deck = rule(
        NAMED["standard"],
        read=read_deck,
        is_list=True,
        label="Deck",
        metavar="DECK",
        help=f"{', '.join(NAMED)}, or counts: plain cards, then penalty 1, 2, ... (36,4,4,4,4).",
        brief=lambda rules: f"deck {rules.deck}",
        sentence=lambda rules: (
            f"The deck has {rules.deck.size:,} cards, "
            f"{rules.deck.size - rules.deck.counts[0]:,} of which make the next player pay."
        ),
    )
    players: int = rule(
        2,
        read=number_from(2, MAX_PLAYERS),
        label="Players",
        help=f"From 2 to {MAX_PLAYERS}.",
        brief=lambda rules: f"{rules.players} players",
        sentence=lambda rules: f"{rules.players} players lay cards in turn.",
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.deck.size < self.players:
            raise RuleError(
                f"{self.players} <players> cannot share a deck of {self.deck.size} cards.",
                "players",
            )


RULE_BOOK = RuleBook(
    {
        Rules(name="standard"): "Standard: 52 cards",
        Rules(name="camicia", deck=NAMED["camicia"]): "Camicia: the 40-card Italian game",
    }
)

# What a caller may pass for the rules: a preset's name, a TOML file or the rules themselves.
RulesSource = Rules | FilePath | None


def read_players(players: Count, deck: Deck | None = None) -> int:
    count = whole_number(players, "players", 2, MAX_PLAYERS)
    if deck and deck.size < count:
        raise InputError(f"{count} players cannot share a deck of {deck.size} cards.")
    return count


@dataclass(frozen=True, slots=True)
class Position:
    """The table between tricks. Seats count from 0, and a seat with no cards is out."""

    hands: tuple[str, ...]
    leader: int = 0

    @classmethod
    def of(cls, deal: str) -> Self:
        """From a deal in standard form: hands joined by `/`, the first one leading."""
        return cls(tuple(deal.split("/")))

    @property
    def is_over(self) -> bool:
        return self.hands.count("") >= len(self.hands) - 1

    def __str__(self) -> str:
        return "/".join(self.hands)


@dataclass(frozen=True, slots=True)
class Trick:
    """`pile` is the cards in the order laid, and `seats` is who laid each.

    The last trick of a game is not `finished` if a player had to lay a card and could not.
    """

    pile: str
    seats: tuple[int, ...]
    winner: int
    finished: bool
    after: Position


def play_trick(position: Position) -> Trick:
    hands = list(position.hands)
    # The players who are still in, in turn order; the first is the one to lay.
    turn = [seat for seat in range(len(hands)) if hands[seat]]
    while turn[0] != position.leader:
        turn.append(turn.pop(0))
    pile, seats = "", []
    challenger, owed = None, 0

    while len(turn) > 1 and (challenger is None or owed):
        seat = turn[0]
        if not hands[seat]:
            turn.pop(0)  # out; the next player takes over whatever is still owed
            continue
        card, hands[seat] = hands[seat][0], hands[seat][1:]
        pile += card
        seats.append(seat)
        if card != PLAIN:
            challenger, owed = seat, PENALTY[card]
        elif owed:
            owed -= 1
            continue
        turn.append(turn.pop(0))

    finished = len(turn) > 1
    winner = challenger if finished and challenger is not None else turn[0]
    hands[winner] += pile
    return Trick(pile, tuple(seats), winner, finished, Position(tuple(hands), winner))


def tricks_from(position: Position) -> Iterator[Trick]:
    """Every trick to the end of the game, which may never come."""
    while not position.is_over:
        trick = play_trick(position)
        yield trick
        position = trick.after


def hand_sizes(cards: int, players: int) -> list[int]:
    """Earlier seats get the odd cards."""
    return [cards // players + (seat < cards % players) for seat in range(players)]


def dealt(cards: str, players: int) -> Position:
    """The first player gets the first block of `cards`, and so on."""
    hands = []
    for size in hand_sizes(len(cards), players):
        hands.append(cards[:size])
        cards = cards[size:]
    return Position(tuple(hands))
