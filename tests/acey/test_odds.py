import itertools
import math
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardlab import Card, InputError, acey
from cardlab.acey.offers import Offer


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


def test_the_table_agrees_with_dealing_every_three_cards():
    deck = [rank for rank in range(13) for _ in range(4)]
    deals = [(a, b, c) for a, b, c in itertools.permutations(deck, 3) if a != b]
    wins = sum(min(a, b) < c < max(a, b) for a, b, c in deals)
    assert acey.odds(rules="deck").win == Fraction(wins, len(deals))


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


@given(
    counts=st.tuples(st.integers(1, 60), st.integers(0, 30), st.integers(0, 8)),
    payout=st.integers(1, 5),
    worst=st.integers(1, 4),
    bankroll=st.integers(1, 10**6),
)
def test_kelly_maximises_the_expected_logarithm(counts, payout, worst, bankroll):
    offer = Offer(*counts, 0, payout, worst, takes_bets=True)

    def growth(share):
        wealths = [(1 + won * share, count) for won, count in offer.results()]
        return sum(n * math.log(wealth) if wealth > 0 else -math.inf for wealth, n in wealths)

    assert 0 <= offer.kelly <= Fraction(1, worst)
    best_on_a_grid = max(growth(Fraction(step, 200 * worst)) for step in range(201))
    assert growth(offer.kelly) >= best_on_a_grid - 1e-9
    assert offer.kelly_dollars(bankroll) == math.floor(offer.kelly * bankroll)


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
        (["A", "9"], {"call": "lower", "rules": "in-between"}, "low or high"),
        (["A", "2"], {"seen": [*range(3, 11), *"JQK"] * 4 + [*"AAA222"], "decks": 1}, "no third"),
        ([], {"seen": "5", "rules": "deck"}, "name its two cards"),
    ],
)
def test_impossible_questions_say_why(cards, options, message):
    with pytest.raises(InputError, match=message):
        acey.odds(*cards, **options)
