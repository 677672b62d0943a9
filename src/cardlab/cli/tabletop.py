"""What the terminal games share: drawn cards, and questions that are asked until answered."""

import sys
from collections.abc import Callable, Sequence
from typing import TypeVar

from rich.console import Console
from rich.text import Text

from cardlab.core.cards import SUIT_SIGNS, Card
from cardlab.core.errors import InputError
from cardlab.display.terminal import printable

Parsed = TypeVar("Parsed")

_LONGEST_ANSWER = 1000


class PlayerLeft(Exception):  # noqa: N818
    """The player typed quit, or the input ended."""


def drawn_cards(cards: Sequence[Card | None]) -> Text:
    """Cards side by side; None is a card face down."""
    faces = [_face(card) for card in cards]
    return Text("\n").join(Text(" ").join(row) for row in zip(*faces, strict=True))


def _face(card: Card | None) -> list[Text]:
    if card is None:
        inside, style = ["░" * 7] * 3, "blue"
    else:
        sign = SUIT_SIGNS[card.suit] if card.suit else " "
        inside = [f" {card.label:<6}", f"{sign:^7}", f"{card.label:>6} "]
        style = "bold red" if card.is_red else "bold"
    middle = [Text.assemble("│", (row, style), "│") for row in inside]
    return [Text("╭───────╮"), *middle, Text("╰───────╯")]


def ask(console: Console, question: str, read: Callable[[str], Parsed]) -> Parsed:
    """`read` gets the answer in lower case, and raises `InputError` to have it asked again."""
    while True:
        console.print(Text(f"{question} ", style="bold"), end="", soft_wrap=True)
        console.file.flush()
        try:
            line = sys.stdin.readline()
        except UnicodeDecodeError:
            line = "?"
        answer = line[:_LONGEST_ANSWER].strip().lstrip("\ufeff").lower()
        if not line or not sys.stdin.isatty():
            console.print(printable(answer))  # no terminal echoed it
        if not line or answer in ("q", "quit", "exit"):
            raise PlayerLeft
        try:
            return read(answer)
        except InputError as error:
            console.print(Text(str(error), style="yellow"))


def wants_another_game(console: Console) -> bool:
    return ask(console, "Play again? (yes or no)", _yes_or_no)


def _yes_or_no(answer: str) -> bool:
    if answer not in ("y", "yes", "n", "no"):
        raise InputError("Answer yes or no.")
    return answer.startswith("y")
