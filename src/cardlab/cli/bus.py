"""`cardlab bus ...`"""

from typing import Annotated, Any

import typer

from cardlab import bus
from cardlab.bus.game import Game
from cardlab.cli import bus_play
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
from cardlab.cli.rule_flags import CardsCommand, rule_flags, rule_option
from cardlab.cli.screen import wants_progress

app = command_group(
    "Ride the Bus: exact odds, simulation, advice and a game to play.",
    "bus odds --explain",
    "bus advise 3d 9s",
    "bus play",
)

_RULES_HELP = "classic (the default), schedule-1, or a TOML file."
_PLAYER_HELP = "dumb, observant, smart or random."

with_rule_flags = rule_flags(
    {
        "rules": ("NAME|FILE", _RULES_HELP),
        "ties": ("RULE", "lose, win, higher-inside or redraw."),
        "shuffle": ("WHEN", "attempt (before each), empty, or card (after each)."),
        "ace": ("low|high", "Where the ace ranks."),
        "drinks": ("1,1,1,1", "Drinks for a miss at each question."),
        "decks": ("N", "Decks shuffled together."),
        "ranks": ("N", "Ranks in a deck; 8 is 32 cards, 7 to ace."),
        "payouts": ("2,3,4,20", "Total payout after each right answer, or none."),
    }
)
Player = Annotated[str, typer.Option("--player", metavar="NAME", help=_PLAYER_HELP)]


@app.command(epilog=examples("bus odds --at-least 676", "bus odds --rules schedule-1"))
@with_rule_flags
def odds(
    explain: Annotated[bool, typer.Option("--explain", help="Show the working.")] = False,
    at_least: Annotated[
        str | None, typer.Option(metavar="N", help="The chance of N cards or more.")
    ] = None,
    player: Player = "dumb",
    as_json: AsJson = False,
    plot: PlotFile = None,
    csv: CsvFile = None,
    **house: Any,
) -> None:
    """Exact odds, by default with a shuffle before each attempt."""
    respond(
        lambda: bus.odds(player=player, explain=explain, at_least=at_least, **house),
        as_json,
        plot,
        csv,
    )


@app.command(epilog=examples("bus simulate --games 1e7 --player smart --plot smart.png"))
@with_rule_flags
def simulate(
    games: Games = "1e6",
    player: Player = "dumb",
    seed: Seed = None,
    threads: Threads = None,
    as_json: AsJson = False,
    plot: PlotFile = None,
    csv: CsvFile = None,
    **house: Any,
) -> None:
    """Play many games, by default on a deck that is shuffled when empty."""
    respond(
        lambda: bus.simulate(
            games, player=player, seed=seed, threads=threads, progress=wants_progress(), **house
        ),
        as_json,
        plot,
        csv,
    )


@app.command(
    epilog=examples(
        "bus compare --player dumb --player smart", "bus compare --rules classic --rules ours.toml"
    )
)
@with_rule_flags
def compare(
    player: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help=f"Repeat: {_PLAYER_HELP}")
    ] = None,
    games: Annotated[
        str | None, typer.Option(metavar="N", help="Simulate, even where odds are exact.")
    ] = None,
    seed: Seed = None,
    threads: Threads = None,
    rules: Annotated[
        list[str] | None, rule_option("rules", "NAME|FILE", f"Repeat: {_RULES_HELP}")
    ] = None,
    as_json: AsJson = False,
    plot: PlotFile = None,
    csv: CsvFile = None,
    **house: Any,
) -> None:
    """Players or rule sets side by side: exact where possible, else simulated."""
    respond(
        lambda: bus.compare(
            player,
            rules,
            games=games,
            seed=seed,
            threads=threads,
            progress=wants_progress(),
            **house,
        ),
        as_json,
        plot,
        csv,
    )


@app.command(
    cls=CardsCommand,
    epilog=examples('bus advise 3d 9s --seen "Kh 10c"', "bus advise 9 --rules schedule-1"),
)
@with_rule_flags
def advise(
    table: Annotated[
        list[str] | None,
        typer.Argument(metavar="CARD", help="The table, in order: 10h, q♠, 7, ace of spades."),
    ] = None,
    seen: Annotated[
        list[str] | None,
        typer.Option(metavar="CARDS", help="Earlier cards, not those on the table."),
    ] = None,
    as_json: AsJson = False,
    plot: PlotFile = None,
    csv: CsvFile = None,
    **house: Any,
) -> None:
    """The best move, and the exact chance of each option."""
    respond(lambda: bus.advise(table or (), seen=seen or (), **house), as_json, plot, csv)


@app.command(epilog=examples("bus chart --ace high --plot chart.pdf"))
@with_rule_flags
def chart(
    as_json: AsJson = False, plot: PlotFile = None, csv: CsvFile = None, **house: Any
) -> None:
    """A one-page cheat sheet."""
    respond(lambda: bus.chart(**house), as_json, plot, csv)


@app.command(epilog=examples("bus play", "bus play --rules schedule-1 --coach"))
@with_rule_flags
def play(coach: Coach = False, seed: Seed = None, **house: Any) -> None:
    """Play in the terminal."""
    bus_play.play(Game(seed=seed, **house), coach=coach)
