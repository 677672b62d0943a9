import subprocess
import sys
from fractions import Fraction

import pytest

from cardlab import InputError, bus
from cardlab.bus.game import Game


@pytest.mark.parametrize(
    "command", [bus.odds, bus.simulate, bus.advise, bus.compare, bus.chart, Game]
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
    assert (bus.odds().rules.shuffle, Game().rules.shuffle) == ("attempt", "empty")


@pytest.mark.parametrize(
    "text", ["1.5,3,4,20", "3/2; 3; 4; 20", "[1.5 3 4 20]", "1.5x, 3x, 4×, 20X"]
)
def test_ways_to_write_payouts(text):
    assert bus.Rules(payouts=text).payouts == (Fraction(3, 2), 3, 4, 20)


@pytest.mark.parametrize(
    "rule",
    [
        {"ties": "loose"},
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


def test_exact_answers_load_nothing_heavy():
    script = (
        "import sys; from cardlab import bus; bus.odds('schedule-1').to_json(); bus.advise('9');"
        "sys.exit(any(name in sys.modules for name in ('numba', 'numpy', 'matplotlib')))"
    )
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0
