"""The contract that every game in progress keeps."""

import copy
import json
import pickle
import random

import pytest

from cardlab import InputError, acey, bus
from cardlab.acey.rules import RULE_BOOK as ACEY
from cardlab.bus.rules import RULE_BOOK as BUS

STARTS = {
    **{preset: (bus.start, {"rules": preset}) for preset in BUS.presets},
    "redraw": (bus.start, {"ties": "redraw", "ranks": 4}),
    **{preset: (acey.start, {"rules": preset, "deals": 25}) for preset in ACEY.presets},
    "home": (acey.start, {"rules": "pot", "adjacent": "call", "empty_pot": "end", "max_bet": 3}),
    "rich": (acey.start, {"bankroll": 10**12, "goal": None, "deals": 5}),
}


@pytest.fixture(params=STARTS)
def start(request):
    function, arguments = STARTS[request.param]
    return lambda seed: function(seed=seed, **arguments)


@pytest.mark.parametrize("seed", range(3))
def test_any_legal_move_or_hint_is_accepted_until_the_game_is_over(start, seed):
    game, twin, lots = start(seed), start(seed), random.Random(seed)
    while game.moves:
        assert game.outcome is None
        hint, view, state = game.hint(), game.view, repr(game.view)
        assert hint.move in game.moves
        move = lots.choice([hint.move, lots.choice(game.moves)])
        events = game.play(move)
        assert events
        assert [event.to_json() for event in events] == [e.to_json() for e in twin.play(move)]
        assert all(isinstance(event.text, str) for event in events)
        assert repr(view) == state
        json.dumps([game.to_json(), hint.to_json()], allow_nan=False)
    assert isinstance(game.outcome, str)
    assert game.to_json()["outcome"] == game.outcome
    for call in (game.hint, lambda: game.play(move)):
        with pytest.raises(InputError, match="over"):
            call()


def test_an_illegal_move_changes_nothing(start):
    game, twin = start(1), start(1)
    while game.moves:
        for move in ("sideways", "", -1, 10**15, 0.5, None, ["red"]):
            with pytest.raises(InputError):
                game.play(move)
        assert (game.to_json(), game.view) == (twin.to_json(), twin.view)
        for each in (game, twin):
            each.play(each.hint().move)
    assert game.to_json() == twin.to_json()


@pytest.mark.parametrize(
    "copy_of",
    [copy.copy, copy.deepcopy, lambda game: pickle.loads(pickle.dumps(game))],
    ids=["copy", "deepcopy", "pickle"],
)
def test_a_copy_plays_the_same_cards_and_leaves_the_game_as_it_was(start, copy_of):
    def played_out(game):
        events = []
        while game.moves:
            events += [event.to_json() for event in game.play(game.hint().move)]
        return events, game.to_json()

    game, untouched = start(4), start(4)
    for each in (game, untouched):
        each.play(each.hint().move)
    assert played_out(copy_of(game)) == played_out(game) == played_out(untouched)
    assert copy_of(game).to_json() == game.to_json()


def test_games_that_have_shown_the_same_cards_look_alike(start):
    """So neither the state, the view nor the hint can tell of an undealt card."""
    looks, alike = {}, 0
    for seed in range(250):
        game = start(seed)
        game.play(game.moves[0])
        if game.moves and not game.to_json().get("deals"):
            shown = game.view.seen, getattr(game.view, "cards", None), game.to_json().get("events")
            look = game.to_json(), game.view, game.hint().to_json()
            alike += repr(shown) in looks
            assert looks.setdefault(repr(shown), look) == look
    assert alike
