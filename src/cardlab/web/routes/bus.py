"""Ride the Bus's routes."""

from functools import partial
from http import HTTPStatus

from fastapi import APIRouter, Request, Response
from fastapi.concurrency import run_in_threadpool
from pydantic import Field

from cardlab import bus
from cardlab.bus.game import Game
from cardlab.bus.players import PLAYERS
from cardlab.bus.rules import RULE_BOOK, Rules, read_rules
from cardlab.core.cards import Card, read_cards
from cardlab.web import adviser, limits
from cardlab.web.forms import Amount, Amounts, Form, Seeded, house_rules
from cardlab.web.house import house_of, quickly, slowly
from cardlab.web.refusals import RefusedError, blaming, hold_to
from cardlab.web.replies import reply
from cardlab.web.routes.tables import add_table_routes, seat
from cardlab.web.worker import Allowance

router = APIRouter(prefix="/bus", tags=["bus"])


class BusRules(Form):
    rules: str = Field("classic", description="A preset's name. The other rules are laid over it.")
    ranks: Amount | None = None
    ties: str | None = None
    shuffle: str | None = None
    ace: str | None = None
    drinks: Amounts | None = None
    decks: Amount | None = None
    payouts: Amounts | None = None

    def read_rules(self, usual_shuffle: str = "empty") -> Rules:
        preset = RULE_BOOK.presets[self.one_of("rules", RULE_BOOK.presets)]
        flags = self.model_dump(include=set(BusRules.model_fields) - {"rules"}, exclude_none=True)
        rules = house_rules(partial(read_rules, preset, usual_shuffle=usual_shuffle), flags)
        hold_to(limits.MAX_DECKS, rules.decks, "decks", "decks")
        hold_to(limits.MAX_DRINKS, max(rules.drinks), "drinks for a miss", "drinks")
        return rules


class BusGame(BusRules, Seeded):
    pass


class BusOdds(BusRules):
    player: str = "dumb"


class BusSimulation(BusOdds, Seeded):
    games: Amount


class BusPosition(BusRules):
    table: list[str] | str = Field("", description="This attempt's cards, in the order dealt.")
    seen: list[str] | str = Field("", description="The cards of earlier attempts.")
    guess: str | None = Field(None, description="With `card`: advise on the position after them.")
    card: str | None = None

    def cards(self, field: str) -> tuple[Card, ...]:
        with blaming(field):
            return read_cards(getattr(self, field))


@router.post("/games", status_code=HTTPStatus.CREATED)
async def new_game(form: BusGame, request: Request) -> Response:
    """Start a game, and return its state."""
    game = Game(form.read_rules(), seed=form.read_seed())
    return seat(request, game, lambda: None if game.outcome else game.hint())


add_table_routes(router, Game)


@router.get("/games/{id}/summary")
async def summary(id: str, request: Request) -> Response:
    """Where a finished game stands in the exact distribution, and what its poor guesses cost."""
    game = house_of(request).room.find(id, Game).game
    if not (isinstance(game, Game) and game.outcome):
        raise RefusedError("This game is not over yet.", status=HTTPStatus.CONFLICT)
    # A finished game never changes, so another thread may read it.
    return await run_in_threadpool(lambda: reply(game.summary().to_json()))


@router.post("/advise")
async def advise(form: BusPosition, request: Request) -> Response:
    """The best guess at a real table, as `cardlab bus advise --json`.

    It adds the `seen` cards to send next time, the cards `gone` from the deck, the deck's
    `pack`, and the `verdict` on `guess`: right, wrong, won or redrawn.
    """
    position = adviser.Position(form.read_rules(), form.cards("table"), form.cards("seen"))
    if form.card is None and form.guess is None:
        return await quickly(request, position.advice)
    return await quickly(request, partial(position.advice_after, form.guess or "", form.card or ""))


@router.post("/odds")
async def odds(form: BusOdds, request: Request) -> Response:
    """Exact odds with their working, as `cardlab bus odds --explain --json`."""
    rules, player = form.read_rules("attempt"), form.one_of("player", PLAYERS)
    return await quickly(request, partial(bus.odds, rules, player=player, explain=True))


@router.post("/simulate")
async def simulate(form: BusSimulation, request: Request) -> Response:
    """Sampled odds, as `cardlab bus simulate --json`."""
    call = partial(
        bus.simulate,
        form.count("games", limits.MAX_BUS_GAMES),
        rules=form.read_rules(),
        player=form.one_of("player", PLAYERS),
        seed=form.read_seed(),
        threads=1,
        progress=Allowance("games"),
    )
    return await slowly(request, call)
