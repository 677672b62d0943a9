import json
from fractions import Fraction

import pytest

from cardlab import InputError, bus
from cardlab.bus import ride
from cardlab.bus.game import Game


def finished(game):
    events = []
    while game.moves:
        events += game.play(game.hint().best)
    return events


def test_the_events_account_for_the_game():
    game = Game(seed=1, drinks="1,2,3,4", ties="redraw", ranks=3)
    events = finished(game)
    turned = [event for event in events if event.kind in ("right", "wrong")]
    assert (game.outcome, game.cards) == ("won", len(turned))
    assert game.drinks == sum(len(event.table) + 1 for event in turned if event.kind == "wrong")
    assert {event.kind for event in events} == {"right", "wrong", "redrawn", "shuffled"}
    assert game.view.table == tuple(event.card for event in turned[-4:])


def test_a_running_deck_deals_every_card_before_any_twice():
    game, cards = Game(seed=2), []
    while not cards or game.view.seen:
        cards += [event.card for event in game.play(game.moves[0]) if event.card]
    assert sorted(cards, key=game.rules.pack.index) == list(game.rules.pack)


def test_a_seed_repeats_a_game():
    assert finished(Game(seed=1)) == finished(Game(seed=1)) != finished(Game(seed=2))


def test_illegal_moves_change_nothing():
    game = Game("schedule-1", seed=1)
    before = game.to_json()
    for move in ("higher", "cash-out", "", None):
        with pytest.raises(InputError, match="red or black"):
            game.play(move)
    assert game.to_json() == before
    finished(game)
    with pytest.raises(InputError, match="over"):
        game.play("red")


def test_nothing_foretells_the_cards():
    games = [Game(seed=seed) for seed in (123456, 654321)]
    shown = [json.dumps([g.to_json(), g.hint().to_json(), g.summary().to_json()]) for g in games]
    assert shown[0] == shown[1]
    finished(games[0])
    assert games[0].to_json()["seed"] == "123456"


def test_the_summary_places_the_ride():
    game = Game(seed=3)
    finished(game)
    summary = game.summary()
    assert summary.luckier_than == 1 - bus.odds().cards.cdf(game.cards)
    assert summary.poor_guesses == ()


def test_a_poor_guess_is_priced():
    games = (Game(seed=seed) for seed in range(500))
    game = next(game for game in games if str(game.play("red")[0].card) == "2♥")
    game.play("Lower")
    (poor,) = game.summary().poor_guesses
    assert (poor.turn, poor.best.guess, poor.cost) == (2, "higher", Fraction(44 - 4, 51))


def test_the_casino():
    payouts = {}
    for seed in range(8):
        game = Game("schedule-1", seed=seed)
        if game.play("red")[0].kind == "right":
            assert game.to_json()["cash_out"]["value"] == 2
            game.play("cash out")
        payouts[game.outcome] = game.payout
    assert payouts == {"lost": 0, "cashed-out": 2}


def test_a_ride_has_a_longest_length(monkeypatch):
    monkeypatch.setattr(ride, "MAX_RIDE_CARDS", 3)
    game = Game(seed=1)
    finished(game)
    assert (game.outcome, game.cards, game.summary().luckier_than) == ("abandoned", 3, None)
