"""Ride the Bus's routes."""

from functools import partial
from http import HTTPStatus

from cardlab import bus
from cardlab.api import adviser, limits
from cardlab.api.forms import AMOUNT, GAMES, SEED, TEXT, Field, Values
from cardlab.api.house_rules import in_words, page_form, preset_and_changes, rules_form
from cardlab.api.playing import MOVES, PlayableKind
from cardlab.api.refusals import RefusedError, check_limit, errors_at, stating_limits
from cardlab.api.requests import Computation, Request, Route
from cardlab.api.rides import RIDES, Rides, read_rides
from cardlab.bus import Game
from cardlab.bus.commands.odds import has_working, usual_shuffle
from cardlab.bus.players import PLAYER_LABELS, PLAYERS
from cardlab.bus.rules import RULE_BOOK, Rules, read_rules
from cardlab.core.cards import Card, read_cards
from cardlab.core.rules import HouseRules
from cardlab.core.values import Json

RULES = rules_form("BusRules", RULE_BOOK)
GAME = RULES.extended("BusGame", seed=SEED, rides=RIDES, moves=MOVES)
ODDS = RULES.extended(
    "BusOdds",
    player=Field(TEXT, "A built-in player.", "dumb"),
    games=Field(AMOUNT, "How many games to simulate, if the deck is a running one.", 100_000),
    seed=SEED,
)
SIMULATION = ODDS.extended("BusSimulation", games=GAMES)
POSITION = RULES.extended(
    "BusPosition",
    table=Field(TEXT, "This attempt's cards, in the order dealt.", "", is_list=True),
    seen=Field(TEXT, "The cards of earlier attempts.", "", is_list=True),
    turns=Field(TEXT, "What followed: each like `red 5h`, `? 5h` or `cash-out`.", is_list=True),
    guess=Field(TEXT, "With `card`: advise on the position after them."),
    card=Field(TEXT, "The card that was turned after `guess`."),
)


def summary(request: Request) -> Computation:
    """Where a finished game stands among all games, and what its poor guesses cost."""
    opened = request.games.find(request.game_id, "bus")
    if not opened.game.outcome:
        raise RefusedError("This game is not over yet.", status=HTTPStatus.CONFLICT)
    return Computation(partial(_summary, opened.request, opened.moves[:]))


def rules(request: Request) -> Json:
    """The rules in words: the preset's `title`, the `changes` to it, and `sentences`.

    It adds the `unit` of a miss, as the words for `one` and for `many`.
    """
    rules = _read_rules(request.values)
    return in_words(rules, RULE_BOOK) | _unit(rules)


def advise(request: Request) -> Computation:
    """The best guess at a real table, as `cardlab bus advise --json`.

    It adds the `seen` cards to send next time, the cards `gone` from the deck, the deck's `pack`,
    what came of all the `turns`, and the `verdict` on the last: right, wrong, won, redrawn or
    cashed-out. It is unknown if the guess is `?`, or is not among that question's `guesses`.
    """
    values = request.values
    position = _read_rules(values), _read_cards(values, "table"), _read_cards(values, "seen")
    turns = [values["turns"]] if isinstance(values["turns"], str) else values["turns"] or []
    check_limit(len(turns), limits.MAX_ADVISER_TURNS, "turns", "turns", is_value=False)
    return Computation(partial(adviser.advice, *position, turns, values["guess"], values["card"]))


def odds(request: Request) -> Computation:
    """The odds, with their working if they are exact, as `cardlab bus odds --explain --json`."""
    values = request.values
    player = values.one_of("player", PLAYERS)
    rules = _read_rules(values, usual_shuffle(player))
    if not rules.running:
        explain = has_working(player, rules)
        return Computation(partial(bus.odds, rules, player=player, explain=explain))
    games = values.count("games", limits.MAX_BUS_GAMES)
    call = partial(bus.odds, rules, player=player, games=games, seed=values.seed(), threads=1)
    return Computation(call, "games", games)


def simulate(request: Request) -> Computation:
    """Sampled odds, as `cardlab bus simulate --json`."""
    values = request.values
    games = values.count("games", limits.MAX_BUS_GAMES)
    rules, player = _read_rules(values), values.one_of("player", PLAYERS)
    call = partial(bus.simulate, games, player=player, rules=rules, seed=values.seed(), threads=1)
    return Computation(call, "games", games)


def _start(values: Values) -> Game | Rides:
    rules, seed, rides = _read_rules(values), values.seed(), read_rides(values)
    return Rides(rules, seed, rides) if rides > 1 else bus.start(rules, seed=seed)


def _summary(request: Json, moves: list[str]) -> Json:
    """It plays the game again, since this may run in another process."""
    game = _start(Values(request))
    for move in moves:
        game.play(move)
    return game.summary().to_json()


def _read_rules(values: Values, default_shuffle: str = "empty") -> Rules:
    with stating_limits({"decks": limits.MAX_DECKS, "drinks": limits.MAX_DRINKS}):
        rules = read_rules(*preset_and_changes(values, RULE_BOOK), default_shuffle)
    check_limit(rules.decks, limits.MAX_DECKS, "decks", "decks")
    check_limit(max(rules.drinks), limits.MAX_DRINKS, "for a miss", "drinks", is_value=False)
    return rules


def _unit(rules: HouseRules) -> Json:
    assert isinstance(rules, Rules)
    return {"unit": {"one": rules.unit.partition("/")[0], "many": rules.units}}


def _read_cards(values: Values, field: str) -> tuple[Card, ...]:
    with errors_at(field):
        return read_cards(values[field])


PLAYABLE = PlayableKind("bus", RULE_BOOK, GAME, _start, lambda opened: _unit(opened.game.rules))
PAGE_FORM = page_form(RULE_BOOK) | {
    "players": {name: {"label": label} for name, label in PLAYER_LABELS.items()},
    "max_games": limits.MAX_BUS_GAMES,
}
ROUTES = [
    *PLAYABLE.routes,
    Route("GET", "/api/bus/games/{id}/summary", summary),
    Route("POST", "/api/bus/rules", rules, RULES),
    Route("POST", "/api/bus/advise", advise, POSITION),
    Route("POST", "/api/bus/odds", odds, ODDS, "bus odds"),
    Route("POST", "/api/bus/simulate", simulate, SIMULATION, "bus simulate"),
]
