import numpy as np
import pytest

from cardlab import InputError, beggar, bus
from cardlab.acey.rules import RULE_BOOK as ACEY
from cardlab.beggar.rules import RULE_BOOK as BEGGAR
from cardlab.bus.rules import RULE_BOOK as BUS
from cardlab.results.sweep import Repeated, sweep


@pytest.mark.parametrize(
    ("book", "rules", "house_rules", "labels"),
    [
        (BUS, None, {"decks": [1, 2, 8]}, ["decks 1", "decks 2", "decks 8"]),
        (BUS, None, {"decks": np.arange(1, 3)}, ["decks 1", "decks 2"]),
        (BUS, ["classic", "schedule-1"], {}, ["classic", "schedule-1"]),
        (BUS, [bus.Rules(ace="high"), bus.Rules()], {}, ["ace high", "ace low"]),
        (BUS, None, {"drinks": [1, 2, 3, 4]}, ["classic"]),
        (BUS, None, {"drinks": ["1", "2", "3", "4"]}, ["classic"]),
        (BUS, None, {"drinks": [[1, 2, 3, 4], "1,1,1,1"]}, ["drinks 1,2,3,4", "drinks 1,1,1,1"]),
        (ACEY, None, {"payouts": [2, 1]}, ["bank"]),
        (ACEY, None, {"payouts": Repeated(["2", "1"])}, ["payouts 2", "payouts 1"]),
        (ACEY, None, {"decks": [1, None]}, ["decks 1", "decks endless"]),
        (BEGGAR, None, {"deck": ["camicia", (8, 4)]}, ["deck camicia", "deck 8,4"]),
        (BEGGAR, beggar.Rules(name="ours"), {"deck": (8, 4)}, ["ours"]),
    ],
)
def test_cases_are_labelled_by_what_differs(book, rules, house_rules, labels):
    assert [case.label for case in sweep(book, rules, house_rules)] == labels


def test_every_combination_is_given():
    cases = sweep(BUS, None, {"ties": ["lose", "win"]}, player=["dumb", "Smart"])
    assert [(case.rules.ties, case.arguments["player"], case.label) for case in cases] == [
        ("lose", "dumb", "ties lose, dumb"),
        ("lose", "Smart", "ties lose, smart"),
        ("win", "dumb", "ties win, dumb"),
        ("win", "Smart", "ties win, smart"),
    ]


def test_players_of_one_name_are_numbered():
    cases = sweep(BUS, None, {}, player=[lambda view: "red", lambda view: "black"])
    assert [case.label for case in cases] == ["<lambda> (1)", "<lambda> (2)"]


def test_too_many_cases_are_refused_at_once():
    with pytest.raises(InputError, match="at most 64"):
        sweep(BUS, None, {"decks": range(1, 10**12)})


def test_values_joined_by_commas_are_told_how_to_compare():
    with pytest.raises(InputError, match="repeat the flag"):
        sweep(BUS, None, {"decks": "1,2,8"})
    assert sweep(ACEY, None, {"goal": "1,000"})[0].rules.goal == 1000


@pytest.mark.parametrize(
    ("book", "name", "ranges", "values"),
    [
        (BEGGAR, "players", "2..4", [2, 3, 4]),
        (BEGGAR, "players", [" 4 … 3", 6], [4, 3, 6]),
        (BEGGAR, "deck", "4..5, 1...2", ["4,1", "4,2", "5,1", "5,2"]),
        (BEGGAR, "deck", ["4..5", 4], ["4,4", "5,4"]),
        (BUS, "drinks", "1,2,3,4..5", ["1,2,3,4", "1,2,3,5"]),
        (ACEY, "goal", "$999..$1,000", [999, 1000]),
    ],
)
def test_a_range_is_each_whole_number_in_it(book, name, ranges, values):
    assert sweep(book, None, {name: ranges}) == sweep(book, None, {name: values})


def test_an_argument_that_is_no_rule_takes_a_range():
    assert [case.label for case in sweep(ACEY, None, {}, deals="9..10")] == ["deals 9", "deals 10"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        *((text, "two whole numbers") for text in ("2..", "..3", "1..2..3", "1.5..3", "a..b")),
        ("2..1e15", "at most 64"),
        ("0..2", "must be from 1"),
    ],
)
def test_a_bad_range_is_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        sweep(BUS, None, {"decks": text})
