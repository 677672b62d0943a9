"""The library's answers on Beggar-my-neighbour, with what the pages need beside them."""

from cardlab import beggar
from cardlab.beggar.decks import Deck, deck_warning
from cardlab.beggar.notation.deal import read_deal
from cardlab.core.values import Json
from cardlab.web import limits
from cardlab.web.refusals import blaming, hold_to
from cardlab.web.worker import Allowance


def replay(typed: str) -> Json:
    with blaming("deal"):
        deal = read_deal(typed)
        hold_to(limits.MAX_BEGGAR_DECK_CARDS, Deck.of(deal).size, "cards", "deal")
        game = beggar.play(deal, tricks=True, max_cards=limits.MAX_BEGGAR_GAME_CARDS)
    known = () if game.outcome == "undecided" else beggar.identify(deal).known
    warning = deck_warning(deal)
    return {**game.to_json(), "known": list(known), "notes": [warning] if warning else []}


def census(deck: Deck) -> Json:
    return beggar.census(deck, threads=1, progress=Allowance("deck")).to_json() | _about(deck)


def sample(deck: Deck, players: int, games: int, seed: int) -> Json:
    lengths = beggar.simulate(
        games,
        deck=deck,
        players=players,
        max_cards=limits.MAX_BEGGAR_GAME_CARDS,
        seed=seed,
        threads=1,
        progress=Allowance("games"),
    )
    return lengths.to_json() | _about(deck)


def _about(deck: Deck) -> Json:
    return {"counts": list(deck.counts), "distinct_deals": str(deck.deals)}
