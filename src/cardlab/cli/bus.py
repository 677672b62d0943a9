"""`cardlab bus ...`"""

import os
from pathlib import Path
from typing import Annotated, Any, cast

import typer

from cardlab import bus
from cardlab.bus.settings import READERS, HouseRules
from cardlab.cli import bus_play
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

app = command_group(
    "Ride the Bus: exact odds, simulation, advice and a game to play.",
    "bus odds --explain",
    "bus advise 3d 9s",
    "bus play",
)

_RULES_HELP = "classic (the default), schedule-1, or a TOML file."
_PLAYER_HELP = "dumb, observant, smart or random."


def _rule(flag: str, metavar: str, meaning: str) -> Any:
    return typer.Option(flag, metavar=metavar, help=meaning, rich_help_panel="House rules")


Text = str | None
Rules = Annotated[Text, _rule("--rules", "NAME|FILE", _RULES_HELP)]
Ties = Annotated[Text, _rule("--ties", "RULE", "lose, win, higher-inside or redraw.")]
Shuffle = Annotated[
    Text, _rule("--shuffle", "WHEN", "attempt (before each), empty, or card (after each).")
]
Ace = Annotated[Text, _rule("--ace", "low|high", "Where the ace ranks.")]
Drinks = Annotated[Text, _rule("--drinks", "1,1,1,1", "Drinks for a miss at each question.")]
Decks = Annotated[Text, _rule("--decks", "N", "Decks shuffled together.")]
Ranks = Annotated[Text, _rule("--ranks", "N", "Ranks in a deck; 8 is 32 cards, 7 to ace.")]
Payouts = Annotated[
    Text, _rule("--payouts", "2,3,4,20", "Total payout after each right answer, or none.")
]
Player = Annotated[str, typer.Option("--player", metavar="NAME", help=_PLAYER_HELP)]


def _house_rules(context: typer.Context) -> HouseRules:
    """Typer wants each rule flag in a command's signature; this gathers them up again."""
    return cast(HouseRules, {rule: context.params[rule] for rule in READERS})


def _rule_file(rules: Text) -> Path | None:
    """So that no output replaces it."""
    return Path(rules) if rules and os.path.isfile(rules) else None  # noqa: PTH113


# The signatures keep the flags in groups, which a line for each would bury.
# fmt: off

@app.command(epilog=examples("bus odds --at-least 676", "bus odds --rules schedule-1"))
def odds(
    context: typer.Context,
    explain: Annotated[bool, typer.Option("--explain", help="Show the working.")] = False,
    at_least: Annotated[
        Text, typer.Option("--at-least", metavar="N", help="The chance of N cards or more.")
    ] = None,
    player: Player = "dumb",
    rules: Rules = None, ties: Ties = None, shuffle: Shuffle = None, ace: Ace = None,
    drinks: Drinks = None, decks: Decks = None, ranks: Ranks = None, payouts: Payouts = None,
    as_json: AsJson = False, plot: PlotFile = None, csv: CsvFile = None,
) -> None:
    """Exact odds, by default with a shuffle before each attempt."""
    house = _house_rules(context)
    respond(
        lambda: bus.odds(rules, player=player, explain=explain, at_least=at_least, **house),
        as_json, plot, csv, reads=_rule_file(rules),
    )


@app.command(epilog=examples("bus simulate --games 1e7 --player smart --plot smart.png"))
def simulate(
    context: typer.Context,
    games: Games = "1e6", player: Player = "dumb", seed: Seed = None, threads: Threads = None,
    rules: Rules = None, ties: Ties = None, shuffle: Shuffle = None, ace: Ace = None,
    drinks: Drinks = None, decks: Decks = None, ranks: Ranks = None, payouts: Payouts = None,
    as_json: AsJson = False, plot: PlotFile = None, csv: CsvFile = None,
) -> None:
    """Play many games, by default on a deck that is shuffled when empty."""
    respond(
        lambda: bus.simulate(
            games, rules=rules, player=player, seed=seed, threads=threads,
            progress=wants_progress(), **_house_rules(context),
        ),
        as_json, plot, csv, reads=_rule_file(rules),
    )


@app.command(
    epilog=examples(
        "bus compare --player dumb --player smart", "bus compare --rules classic --rules ours.toml"
    )
)
def compare(
    context: typer.Context,
    player: Annotated[
        list[str] | None, typer.Option("--player", metavar="NAME", help=f"Repeat: {_PLAYER_HELP}")
    ] = None,
    games: Annotated[
        Text, typer.Option("--games", metavar="N", help="Simulate, even where odds are exact.")
    ] = None,
    seed: Seed = None, threads: Threads = None,
    rules: Annotated[
        list[str] | None, _rule("--rules", "NAME|FILE", f"Repeat: {_RULES_HELP}")
    ] = None,
    ties: Ties = None, shuffle: Shuffle = None, ace: Ace = None, drinks: Drinks = None,
    decks: Decks = None, ranks: Ranks = None, payouts: Payouts = None,
    as_json: AsJson = False, plot: PlotFile = None, csv: CsvFile = None,
) -> None:
    """Players or rule sets side by side: exact where possible, else simulated."""
    respond(
        lambda: bus.compare(
            player, rules, games=games, seed=seed, threads=threads,
            progress=wants_progress(), **_house_rules(context),
        ),
        as_json, plot, csv,
    )


@app.command(epilog=examples('bus advise 3d 9s --seen "Kh 10c"', "bus advise 9 --rules schedule-1"))
def advise(
    context: typer.Context,
    table: Annotated[
        list[str] | None,
        typer.Argument(metavar="[CARD]...", help="The table, in order: 10h, q♠, 7, ace of spades."),
    ] = None,
    seen: Annotated[
        list[str] | None,
        typer.Option("--seen", metavar="CARDS", help="Earlier cards, not those on the table."),
    ] = None,
    rules: Rules = None, ties: Ties = None, shuffle: Shuffle = None, ace: Ace = None,
    drinks: Drinks = None, decks: Decks = None, ranks: Ranks = None, payouts: Payouts = None,
    as_json: AsJson = False, plot: PlotFile = None, csv: CsvFile = None,
) -> None:
    """The best move, and the exact chance of each option."""
    respond(
        lambda: bus.advise(table or (), seen=seen or (), rules=rules, **_house_rules(context)),
        as_json, plot, csv, reads=_rule_file(rules),
    )


@app.command(epilog=examples("bus chart --ace high --plot chart.pdf"))
def chart(
    context: typer.Context,
    rules: Rules = None, ties: Ties = None, shuffle: Shuffle = None, ace: Ace = None,
    drinks: Drinks = None, decks: Decks = None, ranks: Ranks = None, payouts: Payouts = None,
    as_json: AsJson = False, plot: PlotFile = None, csv: CsvFile = None,
) -> None:
    """A one-page cheat sheet."""
    house = _house_rules(context)
    respond(lambda: bus.chart(rules, **house), as_json, plot, csv, reads=_rule_file(rules))


@app.command(epilog=examples("bus play", "bus play --rules schedule-1"))
def play(
    context: typer.Context,
    seed: Seed = None,
    rules: Rules = None, ties: Ties = None, shuffle: Shuffle = None, ace: Ace = None,
    drinks: Drinks = None, decks: Decks = None, ranks: Ranks = None, payouts: Payouts = None,
) -> None:
    """Ride the bus yourself, with hints on request."""
    bus_play.play(bus.Game(rules, seed=seed, **_house_rules(context)))
