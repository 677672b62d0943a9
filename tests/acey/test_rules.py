import pytest

from cardlab import InputError, acey
from cardlab.acey.hand import Hand
from cardlab.acey.rules import RULE_BOOK, read_rules
from cardlab.core.rules import sentences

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
    assert shown.stakes_won(shown.verdict(third)) == stakes_won


@pytest.mark.parametrize(
    ("preset", "hand", "third", "reason"),
    [
        ("bank", (3, 9), 10, "The 10 is not between 3 and 9."),
        ("bank", (3, K), A, "The A is not between 3 and K. Aces are low."),
        ("basic", (A, 9), 2, "The 2 is not between 9 and A. Aces are high."),
        ("bank", (3, 9), 3, "The 3 matches a card face up, and a match loses."),
        (
            "in-between",
            (3, 9),
            9,
            "The 9 matches a card face up, and a match loses twice the stake.",
        ),
        (
            "in-between",
            (K, A),
            7,
            "No rank lies between K and A. An ace that comes second is high.",
        ),
        (
            "in-between",
            (A, 5, "low"),
            7,
            "The 7 is not between A and 5. The first ace was called low.",
        ),
        (
            "in-between",
            (7, 7, None, "lower"),
            A,
            "The A is not lower than the pair. An ace that comes third is high.",
        ),
        ("red-dog", (Q, Q), J, "The J does not make three of a kind."),
    ],
)
def test_a_loss_or_a_push_says_why(preset, hand, third, reason):
    assert Hand(RULE_BOOK.presets[preset], *hand).reason(third) == reason


def test_the_rules_in_words_tell_only_what_applies():
    told = {name: " ".join(sentences(rules)) for name, rules in RULE_BOOK.presets.items()}
    assert [name for name in told if "pot" in told[name]] == ["pot"]
    assert [name for name in told if "Passing is free" not in told[name]] == ["red-dog"]
    assert [name for name in told if "Any other ace is high" in told[name]] == ["in-between", "pot"]


def test_ruin_comes_when_no_bet_can_be_covered():
    assert [RULE_BOOK.presets["bank"].outcome(held) for held in (0, 1, 4999, 5000)] == [
        "ruin", None, None, "goal",
    ]  # fmt: skip
    assert [RULE_BOOK.presets["in-between"].outcome(held) for held in (1, 2)] == ["ruin", None]
    assert RULE_BOOK.presets["basic"].outcome(10**9) is None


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
    ("house_rules", "message"),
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
        ({"seats": 1}, "seats must be from 2 to 10"),
        ({"seats": 11}, "seats must be from 2 to 10"),
        ({"pot_ante": 5}, "set seats too"),
        ({"seats": 2, "pot_ante": 0}, "pot_ante must be from 1"),
        ({"seats": 2, "ante": 1}, "ante must be 0"),
        ({"seats": 2, "payouts": 2}, "even money"),
    ],
)
def test_bad_rules_are_refused_however_they_arrive(house_rules, message):
    with pytest.raises(InputError, match=message):
        acey.Rules(**house_rules)
    with pytest.raises(InputError, match=message):
        acey.odds(**house_rules)


def test_an_endless_shoe_is_blamed_on_its_shuffle():
    with pytest.raises(InputError) as refusal:
        read_rules("bank", {"shuffle": "empty"})
    assert refusal.value.rules == ("shuffle", "decks")
