"""Following a real game of Ride the Bus turn by turn, so that the page need know no rules."""

from collections.abc import Sequence

from cardlab import bus
from cardlab.api.refusals import errors_at
from cardlab.bus.real_table import RealTable
from cardlab.bus.rules import CASH_OUT, GUESSES, Rules
from cardlab.core.cards import Card
from cardlab.core.values import Json

_EVERY_GUESS = {guess for guesses in GUESSES for guess in guesses}


def advice(
    rules: Rules,
    table: tuple[Card, ...],
    seen: tuple[Card, ...],
    turns: Sequence[str],
    guess: str | None,
    card: str | None,
) -> Json:
    """The advice once `turns` have been played from a position, and then any `guess` and `card`."""
    position, played = RealTable(rules, table, seen), []
    for turn in turns:
        with errors_at("turns"):
            position, outcome = _replayed(position, turn)
        played.append(outcome)
    if guess is not None or card is not None:
        with errors_at("card"):
            turned = position.read_card(card or "")
        with errors_at("guess"):
            position, outcome = _guessed(position, guess or "", turned)
        played.append(outcome)
    return {
        **bus.advise(position.table, seen=position.seen, rules=rules).to_json(),
        "seen": list(map(str, position.seen)),
        "gone": list(map(str, position.gone)),
        "pack": list(map(str, rules.pack)),
        "verdict": played[-1]["verdict"] if played else None,
        "turns": played,
    }


def _replayed(position: RealTable, turn: str) -> tuple[RealTable, Json]:
    guess, _, card = turn.strip().partition(" ")
    if guess == CASH_OUT and not card:
        return _guessed(position, guess)
    turned, fitting = position.read_card(card), GUESSES[len(position.table)]
    if guess in _EVERY_GUESS and guess not in fitting:
        # An earlier card or a rule was corrected. This card was still seen, so it must count.
        after, outcome = _guessed(position, _likeliest(position), turned)
        return after, outcome | {"assumed": True}
    return _guessed(position, guess, turned)


def _guessed(position: RealTable, guess: str, card: Card | None = None) -> tuple[RealTable, Json]:
    turn = position.after(guess, card or "")
    is_running = position.rules.shuffle == "empty"
    return turn.next, {
        "guess": guess,
        "card": card and str(card),
        "verdict": turn.verdict,
        "events": [event.to_json() for event in turn.events],
        "reshuffled": is_running and len(turn.next.gone) < len(position.gone),
    }


def _likeliest(position: RealTable) -> str:
    options = bus.advise(position.table, seen=position.seen, rules=position.rules).options
    guesses = (option for option in options if option.guess != CASH_OUT)
    return max(guesses, key=lambda option: option.chance).guess
