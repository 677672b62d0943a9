"""Acey Ducey's routes."""

from functools import partial
from http import HTTPStatus
from typing import Any

from fastapi import APIRouter, Request, Response
from pydantic import Field

from cardlab import acey
from cardlab.acey.game import Game
from cardlab.acey.rules import RULE_BOOK, Rules, read_open_rules
from cardlab.acey.systems import SYSTEMS, read_system
from cardlab.web import limits
from cardlab.web.forms import Amount, Amounts, Form, Seeded, house_rules
from cardlab.web.house import quickly, slowly
from cardlab.web.refusals import blaming, hold_to
from cardlab.web.routes.tables import add_table_routes, seat
from cardlab.web.worker import Allowance

router = APIRouter(prefix="/acey", tags=["acey"])


class AceyRules(Form):
    rules: str = Field("bank", description="A preset's name. The other rules are laid over it.")
    bankroll: Amount | None = None
    goal: Amount | None = None
    decks: Amount | None = None
    shuffle: str | None = None
    ace: str | None = None
    post: Amount | None = None
    pair: str | None = None
    pair_post: Amount | None = None
    pair_payout: Amount | None = None
    adjacent: str | None = None
    payouts: Amounts | None = None
    ante: Amount | None = None

    def read_rules(self) -> Rules:
        preset = RULE_BOOK.presets[self.one_of("rules", RULE_BOOK.presets)]
        flags = self.model_dump(include=set(AceyRules.model_fields) - {"rules"}, exclude_none=True)
        rules = house_rules(partial(read_open_rules, preset), flags)
        hold_to(limits.MAX_DECKS, rules.decks, "decks", "decks")
        hold_to(limits.MAX_ACEY_GOAL, rules.goal, "dollars", "goal")
        hold_to(limits.MAX_ACEY_GOAL, rules.bankroll, "dollars", "bankroll")
        return rules


class AceyGame(AceyRules, Seeded):
    pass


class AceyPlan(AceyRules):
    deals: Amount

    def arguments(self) -> dict[str, Any]:
        deals = self.count("deals", limits.MAX_ACEY_DEALS)
        return {"rules": self.read_rules(), "deals": deals, "progress": Allowance("deals")}


class AceyOutlook(AceyPlan):
    player: str = "kelly"
    stake: Amount | None = None

    def arguments(self) -> dict[str, Any]:
        arguments, player = super().arguments(), self.one_of("player", SYSTEMS)
        with blaming("stake"):
            stake = read_system(player, self.stake, arguments["rules"]).stake
        return {**arguments, "player": player, "stake": stake}


class AceySimulation(AceyOutlook, Seeded):
    games: Amount

    def arguments(self) -> dict[str, Any]:
        games = self.count("games", limits.MAX_ACEY_GAMES)
        sampling = {"seed": self.read_seed(), "threads": 1, "progress": Allowance("games")}
        return {**super().arguments(), "games": games, **sampling}


@router.post("/games", status_code=HTTPStatus.CREATED)
async def new_game(form: AceyGame, request: Request) -> Response:
    """Start a game, and return its state."""
    game = Game(form.read_rules(), seed=form.read_seed())
    return seat(request, game, game.coach)


add_table_routes(router, Game)


@router.post("/odds")
async def odds(form: AceyRules, request: Request) -> Response:
    """The exact odds of every spread, as `cardlab acey odds --json`."""
    return await quickly(request, partial(acey.odds, rules=form.read_rules()))


@router.post("/plan")
async def plan(form: AceyPlan, request: Request) -> Response:
    """The best chance of the goal within `deals`, as `cardlab acey plan --json`."""
    arguments = form.arguments()
    if goal := arguments["rules"].goal:
        most = limits.MAX_ACEY_PLAN_WORK // goal**2
        hold_to(most, arguments["deals"], "deals in a plan for this goal", "deals")
    return await slowly(request, partial(acey.plan, **arguments))


@router.post("/outlook")
async def outlook(form: AceyOutlook, request: Request) -> Response:
    """A betting system's computed chances, as `cardlab acey outlook --json`."""
    return await slowly(request, partial(acey.outlook, **form.arguments()))


@router.post("/simulate")
async def simulate(form: AceySimulation, request: Request) -> Response:
    """A betting system's sampled chances, as `cardlab acey simulate --json`."""
    return await slowly(request, partial(acey.simulate, **form.arguments()))
