import pytest

from cardlab import InputError, acey
from cardlab.acey.money import read_bet, read_raise
from cardlab.acey.rules import RULE_BOOK, Hand, read_rules

A, J, Q, K = 1, 11, 12, 13


@pytest.mark.parametrize(
    ("preset", "hand", "third", "stakes_won"),
    [
        ("bank", (3, 9), 4, 1),
        ("bank", (9, 3), 8, 1),
        ("bank", (3, 9), 9, -1),
        ("bank", (3, 9), 10, -1),
        ("bank", (A, 5), 3, 1),
        ("basic", (A, 5), 3, -1),
        ("basic", (A, 5), K, 1),
        ("in-between", (3, 9), 3, -2),
        ("in-between", (3, 9), 2, -1),
        ("in-between", (A, 5, "low"), 3, 1),
        ("in-between", (A, 5, "low"), A, -2),
        ("in-between", (A, 5, "high"), 3, -1),
        ("in-between", (5, A), K, 1),
        ("in-between", (A, A, "low"), K, 1),
        ("in-between", (A, A, "low"), A, -2),
        ("in-between", (A, A, "high", "lower"), K, 1),
        ("in-between", (A, A, "high", "lower"), A, -3),
        ("in-between", (7, 7, None, "higher"), A, 1),
        ("in-between", (7, 7, None, "higher"), 6, -1),
        ("in-between", (7, 7, None, "lower"), 7, -3),
        ("red-dog", (4, 6), 5, 5),
        ("red-dog", (4, 7), 5, 4),
        ("red-dog", (4, 8), 5, 2),
        ("red-dog", (4, 9), 5, 1),
        ("red-dog", (2, A), 5, 1),
        ("red-dog", (4, 9), 9, -1),
        ("red-dog", (K, A), K, 0),
        ("red-dog", (Q, Q), J, 0),
        ("red-dog", (Q, Q), Q, 11),
    ],
)
def test_a_third_card_settles_by_the_rule_book(preset, hand, third, stakes_won):
    shown = Hand(RULE_BOOK.presets[preset], *hand)
    assert shown.stakes_won(shown.outcome(third)) == stakes_won


def test_ruin_comes_when_no_bet_can_be_covered():
    assert [RULE_BOOK.presets["bank"].ending(held) for held in (0, 1, 4999, 5000)] == [
        "ruin", None, None, "goal",
    ]  # fmt: skip
    assert [RULE_BOOK.presets["in-between"].ending(held) for held in (1, 2)] == ["ruin", None]
    assert RULE_BOOK.presets["basic"].ending(10**9) is None


def test_a_flag_beats_a_file_which_beats_its_preset(tmp_path):
    path = tmp_path / "kitchen.toml"
    path.write_text('preset = "in-between"\nbankroll = "$1,000"\ngoal = "none"\npair-post = 4\n')
    rules = read_rules(path, {"pair_post": "5", "ace": None})
    assert rules == acey.Rules(
        name="kitchen.toml",
        bankroll=1000,
        goal=None,
        decks=1,
        ace="call",
        post=2,
        pair="call",
        pair_post=5,
    )


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ({"bankroll": 0}, "bankroll must be from 1"),
        ({"goal": "lots"}, "It may also be 'none'"),
        ({"decks": 0}, "It may also be 'endless'"),
        ({"decks": 101}, "from 1 to 100"),
        ({"post": 1.5}, "whole number"),
        ({"ace": "hihg"}, "Did you mean 'high'"),
        ({"payouts": []}, "1 to 12 numbers"),
        ({"payouts": "5,0"}, "A payout must be from 1"),
        ({"shuffle": "empty"}, "never empty"),
        ({"ace": "call", "pair": "push"}, "must be low or high"),
    ],
)
def test_bad_rules_are_refused_however_they_arrive(flags, message):
    with pytest.raises(InputError, match=message):
        acey.Rules(**flags)
    with pytest.raises(InputError, match=message):
        acey.odds(**flags)


@pytest.mark.parametrize(
    ("typed", "bet"),
    [
        ("$25", 25),
        (" 25$ ", 25),
        ("1,000", 1000),
        ("ALL", 1001),
        ("half", 500),
        ("pass", 0),
        (7, 7),
    ],
)
def test_bets_are_read_as_typed(typed, bet):
    assert read_bet(typed, 1001) == bet


@pytest.mark.parametrize("typed", ["-5", "-$5", "$-5", "2.5", "1002", "", "yes", "nan", None, True])
def test_what_is_no_legal_bet_is_refused(typed):
    with pytest.raises(InputError):
        read_bet(typed, 1001)


def test_a_raise_is_the_ante_or_nothing():
    assert [read_raise(typed, 5) for typed in ("YES", "$5", "n", 0)] == [5, 5, 0, 0]
    with pytest.raises(InputError, match=r"exactly \$5"):
        read_raise("3", 5)
