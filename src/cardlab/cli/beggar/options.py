"""Arguments that the Beggar-my-neighbour commands share."""

import re
import sys
from typing import Annotated, Any

import typer
from typer.core import TyperCommand

from cardlab.beggar.notation.hands import MAX_DEAL_CHARACTERS, joined
from cardlab.beggar.rules import RULE_BOOK
from cardlab.core.files import read_stream

_DEAL_HELP = (
    "Hands such as --J-Q/K--A-, a name from 'records', rank:N, a link, or - for standard input."
)

DealWords = Annotated[list[str], typer.Argument(metavar="DEAL", help=_DEAL_HELP)]
OptionalDealWords = Annotated[list[str] | None, typer.Argument(metavar="DEAL", help=_DEAL_HELP)]

_DECK_HELP = RULE_BOOK.rules["deck"].help

DeckName = Annotated[str, typer.Option("--deck", metavar="DECK", help=_DECK_HELP)]
OptionalDeckName = Annotated[str | None, typer.Option("--deck", metavar="DECK", help=_DECK_HELP)]
Dealt = Annotated[
    str,
    typer.Option(
        "--dealt",
        metavar="blocks|alternate|face-down",
        help="How to share out a deal written as one run: in blocks, a card each in turn, or a "
        "card each in turn onto the top of the hand.",
    ),
]
MaxCards = Annotated[
    str, typer.Option("--max-cards", metavar="N", help="Call a longer game undecided.")
]

# Every flag has a letter that no deal has, so a misspelt flag is still reported as one.
_FLAG = re.compile(r"-h|--?(?=[a-z-]*[bd-il-pr-z])[a-z]{2,}(-[a-z]+)*(=.*)?", re.DOTALL)


class DealCommand(TyperCommand):
    """Most deals start with a dash; this keeps the parser from taking them for options."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        with_value = {
            flag
            for param in self.params
            if not getattr(param, "is_flag", True)
            for flag in param.opts
        }
        flags: list[str] = []
        deal: list[str] = []
        for word in args:
            is_value = bool(flags) and flags[-1] in with_value
            (flags if is_value or _FLAG.fullmatch(word) else deal).append(word)
        if deal[:1] == ["--"]:
            del deal[0]  # the usual end of options; anywhere later it is two plain cards
        if flags and flags[-1] in with_value:
            return super().parse_args(ctx, flags)  # let the parser ask for the missing value
        return super().parse_args(ctx, [*flags, "--", *deal] if deal else flags)


def deal_text(words: list[str]) -> str:
    if words == ["-"]:
        return read_stream(sys.stdin.buffer, "Standard input", 4 * MAX_DEAL_CHARACTERS)
    return joined(words)
