from fractions import Fraction

import pytest

from cardlab import InputError, bus
from cardlab.core.rules import sentences


@pytest.mark.parametrize(
    "command", [bus.odds, bus.simulate, bus.advise, bus.compare, bus.chart, bus.start]
)
@pytest.mark.parametrize("ties", ["lose", "redraw"])
def test_rules_that_nobody_can_win_are_refused(command, ties):
    with pytest.raises(InputError, match="Nobody can ever win"):
        command(ranks=2, ties=ties)


def test_a_flag_beats_the_rules_which_beat_the_command(tmp_path):
    path = tmp_path / "ours.toml"
    path.write_text('preset = "schedule-1"\nshuffle = "card"\ndecks = 2\npayouts = [1.1, 2, 3, 9]')
    rules = bus.odds(path, decks="3").rules
    assert (rules.name, rules.ace, rules.shuffle, rules.decks) == ("ours.toml", "high", "card", 3)
    assert rules.payouts[0] == Fraction(11, 10)
    assert bus.odds(path, payouts="none").payout is None
    assert (bus.odds().rules.shuffle, bus.start().rules.shuffle) == ("attempt", "empty")


@pytest.mark.parametrize(
    "text", ["1.5,3,4,20", "3/2; 3; 4; 20", "[1.5 3 4 20]", "1.5x, 3x, 4×, 20X"]
)
def test_ways_to_write_payouts(text):
    assert bus.Rules(payouts=text).payouts == (Fraction(3, 2), 3, 4, 20)


@pytest.mark.parametrize(
    "rule",
    [
        {"ties": "loose"},
        {"ties": "inside"},
        {"ties": "inside,lose"},
        {"ties": "lose,win,win"},
        {"ties": {"lose", "win"}},
        {"ties": "win,redraw", "ranks": 2},
        {"memory": -1},
        {"shuffle": 3},
        {"decks": 101},
        {"ranks": 0},
        {"drinks": "1,2,3"},
        {"drinks": "1,,2,3"},
        {"drinks": 2},
        {"drinks": [1, 1, 1, 51]},
        {"drinks": range(10**12)},
        {"payouts": "2,3,1,000"},
        {"payouts": "2,3,4,nan"},
        {"payouts": "2,3,4,1/0"},
        {"payouts": [2, 3, 4, -1]},
        {"payouts": [2, 3, 4, True]},
        {"payouts": [2, 3, 4, 10**5000]},
        {"tise": "win"},
    ],
    ids=lambda rule: next(iter(rule)),
)
def test_bad_rules(rule):
    with pytest.raises(InputError):
        bus.odds(**rule)


def test_short_decks_keep_the_ace_and_the_high_cards():
    assert bus.Rules(ranks=8, ace="high").ladder == (7, 8, 9, 10, 11, 12, 13, 1)
    assert bus.Rules(ranks=8).size == 32


@pytest.mark.parametrize(
    ("given", "ties"),
    [
        ("Lose, Inside", "lose,inside"),
        ("lose inside", "lose,inside"),
        (["lower", "redraw"], "lower,redraw"),
        ("higher,inside", "higher-inside"),
        ("Higher_Inside", "higher-inside"),
        ("win,win", "win"),
    ],
)
def test_ways_to_write_ties(given, ties):
    assert bus.Rules(ties=given).ties == ties


def test_the_rules_are_told_in_sentences():
    told = " ".join(sentences(bus.start(ties="lose,inside", memory=1).rules))
    assert "Ties lose at question 2 and count as inside at question 3." in told
    assert "A wrong guess costs 1 drink" in told
    assert "only the last 1 card" in told
