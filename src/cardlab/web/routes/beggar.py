"""Beggar-my-neighbour's routes."""

from functools import partial

from fastapi import APIRouter, Request, Response
from pydantic import Field

from cardlab import beggar
from cardlab.beggar.dealer import numbered_deal
from cardlab.beggar.decks import Deck, read_deck
from cardlab.beggar.rules import read_players
from cardlab.web import beggar_answers, limits
from cardlab.web.forms import Amount, Form, Seeded
from cardlab.web.house import quickly, slowly
from cardlab.web.refusals import blaming, hold_to

router = APIRouter(prefix="/beggar", tags=["beggar"])


class BeggarDeal(Form):
    deal: str = Field(description="In any notation, or a name from the catalogue.")


class BeggarShuffle(Seeded):
    deck: str | list[int] = "standard"
    players: Amount = 2

    def read_table(self) -> tuple[Deck, int]:
        with blaming("deck"):
            deck = read_deck(self.deck)
        hold_to(limits.MAX_BEGGAR_DECK_CARDS, deck.size, "cards", "deck")
        with blaming("players"):
            return deck, read_players(self.players, deck)


class BeggarOdds(BeggarShuffle):
    games: Amount = 100_000


@router.get("/records")
async def records(request: Request) -> Response:
    """The published long games and cycles, as `cardlab beggar records --json`."""
    return await quickly(request, beggar.records)


@router.post("/shuffle")
async def shuffle(form: BeggarShuffle) -> dict[str, str]:
    """A random `deal`, with its `seed`."""
    (deck, players), seed = form.read_table(), form.read_seed()
    return {"deal": numbered_deal(deck, seed, players=players), "seed": str(seed)}


@router.post("/play")
async def play(form: BeggarDeal, request: Request) -> Response:
    """A game trick by trick, as `cardlab beggar play --tricks --json`.

    It adds `known`, as from `identify`, and `notes`, such as a warning about an unusual deck.
    """
    return await quickly(request, partial(beggar_answers.replay, form.deal))


@router.post("/odds")
async def odds(form: BeggarOdds, request: Request) -> Response:
    """As `cardlab beggar census --json` for a small two-player deck, or else as `simulate`.

    It adds the deck's `counts`, and its number of `distinct_deals` as a string.
    """
    games = form.count("games", limits.MAX_BEGGAR_GAMES)
    (deck, players), seed = form.read_table(), form.read_seed()
    if players == 2 and deck.deals * deck.size**2 <= limits.MAX_CENSUS_WORK:
        return await slowly(request, partial(beggar_answers.census, deck))
    return await slowly(request, partial(beggar_answers.sample, deck, players, games, seed))
