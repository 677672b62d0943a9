import itertools
from fractions import Fraction

import numpy as np
import pytest

from cardlab import Card, InputError, acey


@pytest.mark.parametrize(("losers", "card"), list(enumerate(["K", "Q", "J", "10", "9", "8"], 2)))
def test_the_published_chances_of_losing_with_an_ace(losers, card):
    assert acey.odds("A", card).lose == Fraction(losers, 13)


def test_real_cards_lose_less_often():
    assert acey.odds("A", "K", rules="deck").lose == Fraction(3, 25)


def test_the_whole_table():
    table = acey.odds()
    assert (table.win, table.favourable) == (Fraction(11, 39), Fraction(5, 26))
    assert table.house_edge is None


@pytest.mark.parametrize("cards", ["A K", "2 A"])
def test_the_widest_ordinary_spread_of_in_between(cards):
    odds = acey.odds(cards, rules="in-between")
    assert (odds.ev, odds.kelly) == (Fraction(16, 25), Fraction(8, 25))


@pytest.mark.parametrize(("decks", "edge"), [(1, "523/16575"), (8, "30721/1116765")])
def test_the_house_edge_of_red_dog(decks, edge):
    assert acey.odds(rules="red-dog", decks=decks).house_edge == Fraction(edge)


@pytest.mark.parametrize(("decks", "percent"), [(1, 2.672), (8, 2.335)])
def test_red_dogs_edge_per_dollar_staked(decks, percent):
    assert round(100 * float(acey.odds(rules="red-dog", decks=decks).element_of_risk), 3) == percent
    assert acey.odds().to_json()["element_of_risk"] is None


def test_the_table_agrees_with_dealing_every_three_cards():
    deck = [rank for rank in range(13) for _ in range(4)]
    deals = [(a, b, c) for a, b, c in itertools.permutations(deck, 3) if a != b]
    wins = sum(min(a, b) < c < max(a, b) for a, b, c in deals)
    assert acey.odds(rules="deck").win == Fraction(wins, len(deals))


def test_the_textbook_puzzle_counts_a_pair_as_a_loss():
    deck = [rank for rank in range(13) for _ in range(4)]
    wins = sum(min(a, b) < c < max(a, b) for a, b, c in itertools.permutations(deck, 3))
    table = acey.odds(rules="deck", pair="play")
    assert table.win == Fraction(wins, 52 * 51 * 50) == Fraction(352, 1275)
    pair = acey.odds("7", "7", rules="deck", pair="play", post=2)
    assert (pair.win, pair.ev, pair.offer.takes_bets) == (0, Fraction(-52, 50), True)


def test_numpy_numbers_and_arrays_are_taken():
    arrays = {"seen": np.array([4, 5]), "payouts": np.array([5, 4, 2, 1]), "decks": np.int8(2)}
    plain = acey.odds(3, 7, seen="4 5", payouts="5,4,2,1", decks=2)
    assert acey.odds(np.array([3, 7]), **arrays) == plain
    assert acey.Rules(payouts=np.array(2.0)).payouts == (2,)


def test_under_an_ante_no_report_names_kellys_share():
    assert "Kelly" in str(acey.odds("2 K")) + str(acey.odds())
    assert "Kelly" not in str(acey.odds("2 K", rules="red-dog")) + str(acey.odds(rules="red-dog"))


def test_seen_cards_leave_the_deck():
    odds = acey.odds(Card(3), "6h", seen="4 4 5 K 3", rules="shoe")
    assert (odds.win, odds.lose) == (Fraction(5, 45), Fraction(40, 45))
    assert odds.to_json()["working"]["posts"] == 5


def test_calls_are_the_best_ones_unless_given():
    assert acey.odds("A", "3", rules="in-between").win == Fraction(4, 50)
    assert acey.odds("A", "3", call="high", rules="in-between").win == Fraction(40, 50)
    assert acey.odds("J", "J", rules="in-between").win == Fraction(36, 50)
    assert acey.odds("J", "J", call="higher", rules="in-between").win == Fraction(12, 50)
    counted = acey.odds("8", "8", seen="9 9 K", rules="in-between")
    assert counted.to_json()["pair_call"] == "lower"


@pytest.mark.parametrize(
    ("cards", "options", "message"),
    [
        (["7", "7"], {}, "redealt"),
        (["7"], {}, "two cards"),
        (["7", "8", "9"], {}, "two cards"),
        (["7", "11"], {}, "not a card"),
        (["3", "9"], {"seen": "5"}, "seen cards change nothing"),
        (["3", "9"], {"seen": "3 3 3 3", "rules": "deck"}, "more of rank 3"),
        (["3h", "9"], {"seen": "3h", "rules": "deck"}, "more of 3♥"),
        (["3", "9"], {"call": "low", "rules": "in-between"}, "nothing to call"),
        (["6", "7"], {"call": "higher"}, "set adjacent to call"),
        (["7", "7"], {"call": "higher", "pair": "play"}, "set pair to call"),
        (["A", "9"], {"call": "lower", "rules": "in-between"}, "low or high"),
        (["A", "2"], {"seen": [*range(3, 11), *"JQK"] * 4 + [*"AAA222"], "decks": 1}, "no third"),
        ([], {"seen": "5", "rules": "deck"}, "name its two cards"),
    ],
)
def test_impossible_questions_say_why(cards, options, message):
    with pytest.raises(InputError, match=message):
        acey.odds(*cards, **options)
