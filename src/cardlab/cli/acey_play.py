"""`cardlab acey play`: the game in a terminal."""

import itertools
from collections.abc import Sequence

from rich.console import Console
from rich.text import Text

from cardlab.acey.events import Called, Ended, Event, Passed, Settled, Turned
from cardlab.acey.game import Game
from cardlab.acey.money import dollars
from cardlab.acey.rules import Rules
from cardlab.cli import screen
from cardlab.cli.tabletop import PlayerLeft, ask, drawn_cards, yes_or_no
from cardlab.core.cards import Card
from cardlab.core.errors import InputError
from cardlab.core.values import counted
from cardlab.display.terminal import show_block
from cardlab.results.estimate import chance_text

_PLEAS = ("odds", "o", "hint", "help", "coach", "?")
_GAUGE_WIDTH = 20


def play(rules: Rules, seed: int, *, coach: bool) -> None:
    game = Game(rules, seed=seed)
    if game.ending:
        raise InputError(
            f"A bankroll of {dollars(rules.bankroll)} covers no bet under these rules."
        )
    table = screen.console()
    table.print(Text("Acey Ducey", style="bold"))
    show_block(_welcome(rules, seed), table)
    try:
        for number in itertools.count(1):
            while game.stage != "over":
                _play_deal(game, table, coach=coach)
            table.print()
            if not ask(table, "Play again? (yes or no)", yes_or_no):
                break
            game = Game(rules, seed=seed, number=number)
    except PlayerLeft:
        if game.stage != "over":
            deals = counted(game.deals, "deal")
            table.print(f"You leave with {dollars(game.bankroll)} after {deals}.")
    table.print("Thanks for playing.")


def _welcome(rules: Rules, seed: int) -> str:
    aim = (
        "Last as long as you can."
        if rules.goal is None
        else f"Reach {dollars(rules.goal)} to break the bank."
    )
    return (
        f"Bet that the third card falls strictly between the first two. {aim} "
        f"Type ? for a hint, or q to quit.\nRules {rules}. Seed {seed}."
    )


def _play_deal(game: Game, table: Console, *, coach: bool) -> None:
    table.print()
    table.print(_status(game))
    events: Sequence[Event] = game.play("deal")
    while True:
        _show(events, game, table)
        if game.stage in ("deal", "over"):
            return
        if coach:
            _show_hint(game, table)
        events = _ask_move(game, table)


def _ask_move(game: Game, table: Console) -> Sequence[Event]:
    def move_or_advise(answer: str) -> Sequence[Event]:
        if answer not in _PLEAS:
            return game.play(answer)
        _show_hint(game, table)
        return ()

    question = {
        "ace": "Is your ace low or high?",
        "pair": "A pair. Will the next card be higher or lower?",
        "bet": f"Your bet? (up to {dollars(game.largest_bet)}, all, half or pass)",
        "raise": f"Double your {dollars(game.rules.ante)} ante? (yes or no)",
    }[game.stage]
    while not (events := ask(table, question, move_or_advise)):
        pass
    return events


def _status(game: Game) -> Text:
    line = Text.assemble(
        (f"Deal {game.deals + 1:,}", "bold"), "   ", (dollars(game.bankroll), "bold green")
    )
    if goal := game.rules.goal:
        filled = _GAUGE_WIDTH * game.bankroll // goal
        line.append("  " + "█" * filled, "green")
        line.append("░" * (_GAUGE_WIDTH - filled) + f"  {dollars(goal)}", "dim")
    if game.cards_left is not None:
        line.append(f"   {counted(game.cards_left, 'card')} in the shoe", "dim")
    return line


def _show(events: Sequence[Event], game: Game, table: Console) -> None:
    """The cards are drawn once, where the last of them is turned."""
    last_turn = max((i for i, event in enumerate(events) if isinstance(event, Turned)), default=-1)
    for place, event in enumerate(events):
        if place == last_turn:
            table.print(drawn_cards(_laid_out(game.cards)))
        elif not isinstance(event, Turned | Called):
            table.print(Text(str(event), style=_style(event)))


def _laid_out(cards: Sequence[Card]) -> list[Card | None]:
    """The third card lies between the other two, face down until it is turned."""
    first, second, third = [*cards, None, None][:3]
    return [first, third, second]


def _style(event: Event) -> str:
    match event:
        case Settled(change=change) if change:
            return "green" if change > 0 else "red"
        case Ended(ending=ending):
            return "bold green" if ending == "goal" else "bold red"
        case Passed():
            return "italic magenta"
    return "dim"


def _show_hint(game: Game, table: Console) -> None:
    hint = game.coach()
    if hint is None:
        return
    text = hint.text
    if odds := hint.odds:
        gain = f"{float(odds.ev):+.2f} per dollar"
        text = f"Win {chance_text(odds.win)}, lose {chance_text(odds.lose)}, {gain}. {text}"
    table.print(Text(text, style="cyan"))
