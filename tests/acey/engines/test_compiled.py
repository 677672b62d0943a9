import dataclasses

import pytest

from cardlab.acey.engines import compiled, plain
from cardlab.acey.engines.job import Job
from cardlab.acey.players import PLAYERS, Player
from cardlab.acey.rules import RULE_BOOK, read_rules

HOUSES = [
    *((preset, {}) for preset in RULE_BOOK.presets),
    ("in-between", {"shuffle": "empty", "post": 4}),
    ("in-between", {"ante": 2, "decks": "endless"}),
    ("red-dog", {"shuffle": "empty", "decks": 2}),
    ("red-dog", {"ante": 0, "post": 2}),
    ("shoe", {"pair": "play", "post": 2}),
    ("pot", {"seats": 2, "pot_ante": 9}),
    ("pot", {"seats": 10, "shuffle": "empty", "pot_ante": 4, "goal": 70}),
    ("in-between", {"adjacent": "call", "shuffle": "empty", "third_card": "always"}),
    ("deck", {"adjacent": "call", "match": "push", "max_bet": 6}),
    ("red-dog", {"match": "win", "third_card": "always"}),
    ("pot", {"empty_pot": "end", "pot_ante": 5, "max_bet": 8, "match": "win"}),
    ("bank", {"seats": 3, "pot_ante": 10, "pair": "play"}),
]


def tallies(job, numbers, monkeypatch):
    """From the kernel, from the plain engine's tables, and from whole games played by moves."""
    from_kernel, from_tables = compiled.play(job, numbers), plain.play(job, numbers)
    monkeypatch.setattr(Job, "has_functions", True)
    return from_kernel, from_tables, plain.play(job, numbers)


@pytest.mark.parametrize("first", range(len(PLAYERS)), ids=list(PLAYERS))
@pytest.mark.parametrize(("preset", "house_rules"), HOUSES, ids=str)
def test_both_engines_follow_the_game_on_the_same_cards(preset, house_rules, first, monkeypatch):
    goal = None if preset in ("basic", "pot") else 150
    rules = read_rules(preset, {"bankroll": 25, "goal": goal, **house_rules})
    names = (list(PLAYERS) * 3)[first:][: rules.seats or 1]
    players = tuple(Player(name, 7 if name == "flat" else None) for name in names)
    kernel, tables, game = tallies(Job(rules, players, 120, 42), range(15, 23), monkeypatch)
    assert kernel == tables == game
    assert len(set(game.paths)) > 1 or len(game.bankrolls[0].games) > 1


@pytest.mark.parametrize(
    ("house_rules", "stops"),
    [
        ({"bankroll": 6, "goal": 12}, {"goal", "limit", "too-few-players"}),
        (
            {"bankroll": 6, "goal": 8, "empty_pot": "end"},
            {"goal", "limit", "pot-won", "too-few-players"},
        ),
        ({"bankroll": 2, "pot_ante": 2}, {"too-few-players"}),
        ({"bankroll": 10**12, "pot_ante": 10**11}, {"limit", "too-few-players"}),
        ({"bankroll": 10**12 // 2, "seats": None}, {"limit", "ruin", "ceiling"}),
        ({"bankroll": 1, "seats": None, "post": 2}, {"ruin"}),
    ],
)
def test_the_engines_agree_on_every_way_to_stop(house_rules, stops, monkeypatch):
    rules = read_rules("basic", {"seats": 3, **house_rules})
    players = (Player("bold"), Player("bold"), Player("kelly"))[: rules.seats or 1]
    kernel, tables, game = tallies(Job(rules, players, 20, 1), range(300), monkeypatch)
    assert kernel == tables == game
    assert set(game.stops) == stops


def test_chunks_merge_to_the_whole():
    job = Job(read_rules("pot", {}), (Player("bold"),) * 4, 50, 1)
    whole = compiled.play(job, range(60))
    assert compiled.play(job, range(25)).merge(plain.play(job, range(25, 60))) == whole
    assert compiled.play(dataclasses.replace(job, seed=2), range(60)) != whole
