import json
from collections import Counter
from fractions import Fraction

import pytest

from cardlab import InputError
from cardlab.acey.events import Ended, Passed, Redealt, Settled, Shuffled, Turned
from cardlab.acey.game import MAX_HISTORY, Game
from cardlab.acey.rules import RULE_BOOK
from cardlab.acey.systems import KELLY, System


def game_at(stage, rules, **flags):
    """A game whose first deal stops at `stage`."""
    for seed in range(1000):
        game = Game(rules, seed=seed, **flags)
        game.play("deal")
        if game.stage == stage:
            return game
    raise AssertionError(f"no deal stops at {stage}")


def events_of(game, system, moves):
    for _ in range(moves):
        if game.stage != "over":
            yield from game.play(game.system_move(system))


@pytest.mark.parametrize("preset", RULE_BOOK.presets)
def test_every_preset_plays_to_an_end_and_accounts_for_each_dollar(preset):
    game = Game(preset, seed=3, bankroll=10, goal=30)
    events = list(events_of(game, System("always"), 10_000))
    assert events[-1] == Ended(game.ending, game.bankroll, game.deals)
    assert 10 + sum(e.change for e in events if isinstance(e, Settled)) == game.bankroll
    assert sum(isinstance(e, Settled | Passed) for e in events) == game.deals
    assert (game.history[0], game.history[-1]) == (10, game.bankroll)
    assert all(json.loads(json.dumps(event.to_json()))["text"] for event in events)
    assert (game.moves, game.coach()) == ((), None)
    with pytest.raises(InputError, match="over"):
        game.play("deal")


@pytest.mark.parametrize(
    ("stage", "preset", "move"),
    [
        ("bet", "bank", -5),
        ("bet", "bank", "2.5"),
        ("bet", "bank", 101),
        ("bet", "bank", "deal"),
        ("bet", "in-between", 51),
        ("ace", "in-between", 5),
        ("pair", "in-between", "pass"),
        ("raise", "red-dog", 2),
    ],
)
def test_an_illegal_move_changes_nothing(stage, preset, move):
    game = game_at(stage, preset)
    before = game.to_json()
    with pytest.raises(InputError):
        game.play(move)
    assert game.to_json() == before


def test_an_ace_is_called_before_the_second_card_is_seen():
    game = game_at("ace", "in-between")
    assert (len(game.cards), game.moves, game.odds()) == (1, ("low", "high"), None)
    game.play("H")
    assert (len(game.cards), game.to_json()["ace_call"]) == (2, "high")


def test_a_bet_on_a_pair_must_be_covered_three_times():
    game = game_at("pair", "in-between")
    game.play("lower")
    assert game.largest_bet == 33


def test_a_raise_doubles_the_ante():
    stakes = [game_at("raise", "red-dog").play(move)[1].stake for move in ("stand", "raise")]
    assert stakes == [1, 2]


def test_a_shoe_runs_down_and_the_coach_counts_it():
    game, seen, shuffles, redeals = Game("shoe", seed=1), [], 0, 0
    for _ in range(400):
        for event in game.play("deal" if game.stage == "deal" else "pass"):
            if isinstance(event, Shuffled):
                assert len(seen) == len(set(seen)) == 50
                seen, shuffles = [], shuffles + 1
            elif isinstance(event, Turned):
                seen.append(event.card)
            redeals += isinstance(event, Redealt)
        assert game.cards_left == 52 - len(seen)
        if game.stage == "bet":
            low, high = sorted(card.rank for card in game.cards)
            gone = Counter(card.rank for card in seen)
            winners = sum(4 - gone[rank] for rank in range(low + 1, high))
            assert game.coach().odds.win == Fraction(winners, game.cards_left)
    assert game.deals == 200
    assert 50 * shuffles + len(seen) == 2 * (200 + redeals)


def test_the_json_shows_no_card_before_it_is_turned():
    game = Game("shoe", seed=987654321)
    turned = [event.card for event in game.play("deal") if isinstance(event, Turned)]
    shown = json.dumps([game.to_json(), game.coach().to_json()], ensure_ascii=False)
    assert "987654321" not in shown
    assert sum(map(shown.count, "♣♦♥♠")) == len(turned) + 2


def test_passing_is_free_and_the_taunts_vary():
    game = Game(seed=5)
    taunts = []
    for _ in range(12):
        game.play("deal")
        taunts += [event.taunt for event in game.play("pass")]
    assert len(set(taunts)) == 12
    assert game.bankroll == 100


def test_history_is_bounded():
    game = Game(seed=1, goal="none")
    for _ in events_of(game, KELLY, 2 * MAX_HISTORY + 20):
        pass
    assert game.deals > len(game.history) == MAX_HISTORY
