"""`cardlab acey ...`"""

from typing import Annotated

import typer

from cardlab import acey
from cardlab.acey.simulation import DEFAULT_DEALS
from cardlab.acey.systems import SYSTEMS
from cardlab.cli import acey_table
from cardlab.cli.acey_flags import with_rule_flags
from cardlab.cli.options import (
    AsJson,
    CsvFile,
    Games,
    PlotFile,
    Seed,
    Threads,
    command_group,
    examples,
)
from cardlab.cli.output import respond
from cardlab.cli.screen import wants_progress
from cardlab.errors import listed
from cardlab.runs.seeds import read_seed

app = command_group(
    "Acey Ducey: will the third card fall between the first two?",
    "acey play",
    "acey odds A K --rules deck",
    "acey plan --deals 100",
)

TwoCards = Annotated[
    list[str] | None,
    typer.Argument(metavar="CARD CARD", help="The two cards face up, in the order dealt."),
]
Seen = Annotated[
    list[str] | None,
    typer.Option("--seen", metavar="CARDS", help="Other cards gone from the deck: '7,9,Kh'."),
]
Call = Annotated[
    str | None,
    typer.Option(
        "--call", metavar="CALL", help="On a first ace, low or high; on a pair, higher or lower."
    ),
]
Player = Annotated[
    str, typer.Option("--player", metavar="NAME", help=f"The system: {listed(SYSTEMS, 'or')}.")
]
Stake = Annotated[
    str | None, typer.Option("--stake", metavar="N", help="The flat player's bet. Default: $1.")
]


def _deals(summary: str) -> object:
    return typer.Option("--deals", metavar="N", help=summary)


@app.command(epilog=examples("acey play", "acey play --rules in-between --coach"))
@with_rule_flags
def play(
    rules: acey.Rules,
    coach: Annotated[
        bool, typer.Option("--coach", help="Show the odds and a suggested bet on every deal.")
    ] = False,
    seed: Seed = None,
) -> None:
    """Play in the terminal."""
    acey_table.play(rules, read_seed(seed), coach=coach)


@app.command(epilog=examples("acey odds", "acey odds 3 Q --rules shoe --seen 7,7,9"))
@with_rule_flags
def odds(
    rules: acey.Rules,
    cards: TwoCards = None,
    seen: Seen = None,
    call: Call = None,
    as_json: AsJson = False,
    plot: PlotFile = None,
    csv: CsvFile = None,
) -> None:
    """Exact odds on two cards, or with no cards the table by spread."""
    respond(
        lambda: acey.odds(*cards or (), seen=seen or (), call=call, rules=rules), as_json, plot, csv
    )


@app.command(epilog=examples("acey plan --deals 300 --plot plan.png"))
@with_rule_flags
def plan(
    rules: acey.Rules,
    deals: Annotated[str, _deals("Deals allowed, passed ones included.")],
    as_json: AsJson = False,
    plot: PlotFile = None,
    csv: CsvFile = None,
) -> None:
    """The best possible chance of reaching the goal in time, and how to bet for it."""
    respond(lambda: acey.plan(deals, rules=rules, progress=wants_progress()), as_json, plot, csv)


@app.command(epilog=examples("acey advise 3 Q", "acey advise 3 Q --bankroll 800 --deals 20"))
@with_rule_flags
def advise(
    rules: acey.Rules,
    cards: TwoCards = None,
    deals: Annotated[str | None, _deals("Deals left, counting this one.")] = None,
    seen: Seen = None,
    call: Call = None,
    as_json: AsJson = False,
) -> None:
    """The bet for the cards in front of you: the plan's with --deals, else Kelly's."""
    respond(
        lambda: acey.advise(
            *cards or (),
            deals=deals,
            seen=seen or (),
            call=call,
            rules=rules,
            progress=wants_progress(),
        ),
        as_json,
    )


@app.command(epilog=examples("acey outlook", "acey outlook --player flat --stake 50 --deals 2000"))
@with_rule_flags
def outlook(
    rules: acey.Rules,
    player: Player = "kelly",
    stake: Stake = None,
    deals: Annotated[str | None, _deals("Deals allowed. By default there is no limit.")] = None,
    as_json: AsJson = False,
    plot: PlotFile = None,
    csv: CsvFile = None,
) -> None:
    """A betting system's chances of the goal and of ruin, computed without sampling."""
    respond(
        lambda: acey.outlook(
            player, deals=deals, stake=stake, rules=rules, progress=wants_progress()
        ),
        as_json,
        plot,
        csv,
    )


@app.command(epilog=examples("acey simulate --games 1e5 --rules shoe --plot paths.png"))
@with_rule_flags
def simulate(
    rules: acey.Rules,
    games: Games,
    player: Player = "kelly",
    stake: Stake = None,
    deals: Annotated[str, _deals("Stop a game after this many deals.")] = str(DEFAULT_DEALS),
    seed: Seed = None,
    threads: Threads = None,
    as_json: AsJson = False,
    plot: PlotFile = None,
    csv: CsvFile = None,
) -> None:
    """Play many games with a betting system. This works for a shoe too."""
    respond(
        lambda: acey.simulate(
            games,
            player,
            deals=deals,
            stake=stake,
            rules=rules,
            seed=seed,
            threads=threads,
            progress=wants_progress(),
        ),
        as_json,
        plot,
        csv,
    )
