"""`cardlab acey ...`"""

from typing import Annotated, Any

import typer

from cardlab import acey
from cardlab.acey.rules import PRESETS, read_rules
from cardlab.acey.simulation import DEFAULT_DEALS
from cardlab.acey.systems import SYSTEMS
from cardlab.cli import acey_play
from cardlab.cli.options import (
    AsJson,
    Coach,
    CsvFile,
    Games,
    PlotFile,
    Seed,
    Threads,
    command_group,
    examples,
)
from cardlab.cli.output import respond
from cardlab.cli.rule_flags import CardsCommand, rule_flags
from cardlab.cli.screen import wants_progress
from cardlab.errors import listed
from cardlab.runs.seeds import read_seed

app = command_group(
    "Acey Ducey: will the third card fall between the first two?",
    "acey play",
    "acey odds A K --rules deck",
    "acey plan --deals 100",
)

with_rule_flags = rule_flags(
    {
        "rules": ("NAME|FILE", f"{', '.join(PRESETS)}, or a TOML file. The default is bank."),
        "bankroll": ("N", "Dollars to start with."),
        "goal": ("N|none", "Dollars that break the bank."),
        "decks": ("N|endless", "Real decks, or 13 equally likely ranks."),
        "shuffle": ("deal|empty", "For every deal, or when under three cards remain."),
        "ace": ("low|high|call", "With call, a first ace is the player's choice."),
        "post": ("N", "Stakes lost in all on matching a card."),
    }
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
    coach: Coach = False,
    seed: Seed = None,
    **house: Any,
) -> None:
    """Play in the terminal."""
    acey_play.play(read_rules(house.pop("rules"), house), read_seed(seed), coach=coach)


@app.command(
    cls=CardsCommand, epilog=examples("acey odds", "acey odds 3 Q --rules shoe --seen 7,7,9")
)
@with_rule_flags
def odds(
    cards: TwoCards = None,
    seen: Seen = None,
    call: Call = None,
    as_json: AsJson = False,
    plot: PlotFile = None,
    csv: CsvFile = None,
    **house: Any,
) -> None:
    """Exact odds on two cards, or with no cards the table by spread."""
    respond(
        lambda: acey.odds(*cards or (), seen=seen or (), call=call, **house), as_json, plot, csv
    )


@app.command(epilog=examples("acey plan --deals 300 --plot plan.png"))
@with_rule_flags
def plan(
    deals: Annotated[str, _deals("Deals allowed, passed ones included.")],
    as_json: AsJson = False,
    plot: PlotFile = None,
    csv: CsvFile = None,
    **house: Any,
) -> None:
    """The best possible chance of reaching the goal in time, and how to bet for it."""
    respond(lambda: acey.plan(deals, progress=wants_progress(), **house), as_json, plot, csv)


@app.command(
    cls=CardsCommand,
    epilog=examples("acey advise 3 Q", "acey advise 3 Q --bankroll 800 --deals 20"),
)
@with_rule_flags
def advise(
    cards: TwoCards = None,
    deals: Annotated[str | None, _deals("Deals left, counting this one.")] = None,
    seen: Seen = None,
    call: Call = None,
    as_json: AsJson = False,
    **house: Any,
) -> None:
    """The bet for the cards in front of you: the plan's with --deals, else Kelly's."""
    respond(
        lambda: acey.advise(
            *cards or (),
            deals=deals,
            seen=seen or (),
            call=call,
            progress=wants_progress(),
            **house,
        ),
        as_json,
    )


@app.command(epilog=examples("acey outlook", "acey outlook --player flat --stake 50 --deals 2000"))
@with_rule_flags
def outlook(
    player: Player = "kelly",
    stake: Stake = None,
    deals: Annotated[str | None, _deals("Deals allowed. By default there is no limit.")] = None,
    as_json: AsJson = False,
    plot: PlotFile = None,
    csv: CsvFile = None,
    **house: Any,
) -> None:
    """A betting system's chances of the goal and of ruin, computed without sampling."""
    respond(
        lambda: acey.outlook(player, deals=deals, stake=stake, progress=wants_progress(), **house),
        as_json,
        plot,
        csv,
    )


@app.command(epilog=examples("acey simulate --games 1e5 --rules shoe --plot paths.png"))
@with_rule_flags
def simulate(
    games: Games = "1e5",
    player: Player = "kelly",
    stake: Stake = None,
    deals: Annotated[str, _deals("Stop a game after this many deals.")] = str(DEFAULT_DEALS),
    seed: Seed = None,
    threads: Threads = None,
    as_json: AsJson = False,
    plot: PlotFile = None,
    csv: CsvFile = None,
    **house: Any,
) -> None:
    """Play many games with a betting system. This works for a shoe too."""
    respond(
        lambda: acey.simulate(
            games,
            player,
            deals=deals,
            stake=stake,
            seed=seed,
            threads=threads,
            progress=wants_progress(),
            **house,
        ),
        as_json,
        plot,
        csv,
    )
