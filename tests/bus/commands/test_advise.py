from fractions import Fraction

import numpy as np
import pytest

from cardlab import Card, InputError, bus
from cardlab.core.cards import SUITS

PACK = bus.Rules().pack


def chances(advice):
    return {option.guess: option.chance for option in advice.options}


def all_but(*names):
    return [card for card in PACK if str(card) not in names]


@pytest.mark.parametrize(
    "table", [("3♦︎ 9s",), ("3", "9"), (["three", "of", "diamonds", 9],), (Card(3), "9♠")]
)
def test_ways_to_give_the_table(table):
    assert chances(bus.advise(*table)) == {"inside": Fraction(20, 50), "outside": Fraction(24, 50)}


def test_seen_cards_change_the_answer():
    advice = bus.advise("3 9", seen="A A K K Q")
    assert (advice.best, chances(advice)["outside"]) == ("inside", Fraction(19, 45))


def test_only_the_last_cards_are_remembered():
    advice = bus.advise("3 9", seen="A 5 A 5 K", memory=2, decks=2)
    assert (advice.options, advice.cards_left) == (
        bus.advise("3 9", seen="5 K", decks=2).options,
        97,
    )


def test_cards_in_numpy_arrays():
    assert bus.advise(np.array([3, 9]), seen=np.array(["Kh", "2c"])) == bus.advise(
        "3 9", seen="Kh 2c"
    )


def test_an_empty_deck_is_a_fresh_one():
    advice = bus.advise("2♣", seen=all_but("2♣"))
    assert (advice.best, chances(advice)["higher"]) == ("higher", Fraction(44, 52))
    assert bus.advise("2♣ K♠", seen=all_but("2♣")).cards_left == 51
    assert bus.advise(seen=[*PACK, "2h"]).best == "black"


def test_only_ties_left_means_a_shuffle_when_they_are_redrawn():
    seen = all_but("2♣", "2♥")
    assert bus.advise("2♣", seen=seen, ties="redraw").cards_left == 52
    assert set(chances(bus.advise("2♣", seen=seen)).values()) == {0}


def test_seen_cards_that_were_shuffled_back_are_not_counted(caplog):
    assert bus.advise("9", seen="2 2 2", rules="schedule-1").cards_left == 51
    assert "not counted" in caplog.text


def test_a_shuffle_after_each_card_allows_repeats():
    advice = bus.advise("3d 3d 3d", shuffle="card", ties="win")
    assert advice.equally_good == SUITS


def test_each_option_has_its_mean_drinks():
    advice = bus.advise(shuffle="attempt")
    assert [option.drinks for option in advice.options] == [Fraction(11707, 788)] * 2
    assert advice.to_json()["options"][0]["drinks"]["exact"] == "11707/788"
    assert advice.notes == ()
    assert "as on a full deck" in bus.advise("9", seen="2h").notes[0]


def test_the_best_guess_may_be_the_less_likely_one():
    advice = bus.advise("2", drinks="0,0,9,0")
    assert (advice.best, chances(advice)["lower"]) == ("lower", Fraction(4, 51))
    assert bus.chart(drinks="0,0,9,0").lines[2].move == "lower"


def test_a_sure_payout_beats_an_equal_gamble():
    assert bus.advise("2 5 9", payouts="1,1,1,4", shuffle="card").equally_good == ("cash-out",)


@pytest.mark.parametrize(
    ("table", "options", "message"),
    [
        ("3d 9s", {"seen": "3♦"}, "3♦ appears 2 times"),
        ("7", {"seen": "7 7h 7 7"}, "7 appears 5 times"),
        ("3d 3d", {"ties": "win"}, "appears 2 times"),
        ("", {"seen": ["2c"] * 52}, "appears 52 times"),
        ("3d 3h", {}, "already lost"),
        ("3 9 9", {}, "already lost"),
        ("3 3", {"ties": "redraw"}, "redrawn"),
        ("2 3 4 5", {}, "at most 3"),
        ("3d 9s 5", {}, "Suits matter"),
        ("", {"seen": "5"}, "Suits matter"),
        ("6", {"ranks": 8}, "A 7 8 9 10 J Q K"),
        ("11", {}, "not a card"),
    ],
)
def test_impossible_tables(table, options, message):
    with pytest.raises(InputError, match=message):
        bus.advise(table, **options)
