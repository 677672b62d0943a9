"""`cardlab beggar relatives` and `identify`"""

import os
import sys
from pathlib import Path
from typing import Annotated, Any

import typer

from cardlab import beggar
from cardlab.beggar.loops import DEFAULT_MAX_CARDS
from cardlab.beggar.rules import RULE_BOOK
from cardlab.cli.beggar.options import (
    DealCommand,
    Dealt,
    DealWords,
    MaxCards,
    OptionalDealWords,
    deal_text,
)
from cardlab.cli.options import examples
from cardlab.cli.output import shows_result
from cardlab.cli.rule_flags import rule_flags
from cardlab.core.errors import InputError
from cardlab.results.result import Result

app = typer.Typer()

Known = Annotated[
    list[Path] | None,
    typer.Option(
        "--known", metavar="FILE", help="Earlier finds, to add to the catalogue. Repeatable."
    ),
]


@app.command(
    cls=DealCommand,
    epilog=examples(
        "beggar relatives casella-2024 --plot tree.pdf",
        "beggar relatives nessler-2012 --csv kin.csv",
    ),
)
@shows_result("plot", "csv")
@rule_flags(RULE_BOOK)
def relatives(
    deal: DealWords,
    max_cards: MaxCards = f"{DEFAULT_MAX_CARDS:,}",
    dealt: Dealt = "blocks",
    **house_rules: Any,
) -> Result:
    """List the evenly split deals that reach the same cycle or ending."""
    return beggar.relatives(deal_text(deal), max_cards=max_cards, dealt=dealt, **house_rules)


@app.command(
    cls=DealCommand,
    epilog=examples(
        "beggar identify ----Q------A--K--A-A--QJK-/-Q--J--J---QK---K----JA---",
        "beggar identify --deals theirs.txt --known ours.csv",
    ),
)
@shows_result()
@rule_flags(RULE_BOOK)
def identify(
    deal: OptionalDealWords = None,
    deals: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Identify each deal of a file, or - for standard input."),
    ] = None,
    known: Known = None,
    max_cards: MaxCards = f"{DEFAULT_MAX_CARDS:,}",
    dealt: Dealt = "blocks",
    **house_rules: Any,
) -> Result:
    """Say whether a deal is legal, beats the record, or is already known."""
    if deal and _is_file_name(deal[0]):
        raise InputError(f"{deal[0]} is a file's name, not a deal. Give it as --deals {deal[0]}.")
    given: dict[str, Any] = {
        "deal": deal_text(deal) if deal else None,
        "deals": sys.stdin.buffer if str(deals) == "-" else deals,
    }
    result: Result = beggar.identify(
        **given, known=known, max_cards=max_cards, dealt=dealt, **house_rules
    )
    return result


def _is_file_name(word: str) -> bool:
    """No deal or record's name has a suffix, though a link may."""
    has_suffix = Path(word).suffix[1:].isalpha()
    return word.lower().endswith((".csv", ".txt")) or (has_suffix and os.path.isfile(word))  # noqa: PTH113
