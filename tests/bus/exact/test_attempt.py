from fractions import Fraction

import pytest
from bus.oracle import TIES, Oracle

from cardlab import bus
from cardlab.bus.players import PLAYERS


@pytest.mark.parametrize("shuffle", ["attempt", "card"])
@pytest.mark.parametrize("ties", TIES)
@pytest.mark.parametrize("player", ["dumb", "observant", "smart", "random"])
def test_against_brute_force(player, ties, shuffle):
    check_stages(player, ranks=4 if player == "dumb" else 3, ties=ties, shuffle=shuffle)


@pytest.mark.parametrize(("ranks", "decks"), [(1, 1), (2, 2)])
def test_smallest_and_doubled_decks_against_brute_force(ranks, decks):
    check_stages("smart", ranks=ranks, ties="higher-inside", decks=decks)


def check_stages(player, **given):
    rules = {"shuffle": "attempt", **given}
    oracle, ends = Oracle(**rules), [0.0] * 5
    for chance, right, _ in oracle.attempts(player, oracle.full, one=1.0):
        ends[right] += chance
    expected = [sum(ends[stage + 1 :]) / sum(ends[stage:]) for stage in range(4)]
    assert bus.odds(player=player, **rules).stages == pytest.approx(expected, rel=1e-10)


@pytest.mark.parametrize("player", PLAYERS)
@pytest.mark.parametrize(
    "rules",
    [{"ranks": 4}, {"ranks": 3, "decks": 2, "ties": "redraw,win"}, {"ranks": 3, "shuffle": "card"}],
)
def test_following_every_card_equals_following_ranks(player, rules):
    own = bus.odds(player=lambda view: PLAYERS[player](view), **rules)
    built_in = bus.odds(own.rules, player=player)
    assert (own.stages, own.cards, own.drinks) == (built_in.stages, built_in.cards, built_in.drinks)


def test_a_move_that_is_named_twice_is_twice_as_likely():
    def undecided(view):
        return (
            view.guesses if not view.table else ["higher", "cash-out", "cash-out"][view.stage - 1 :]
        )

    odds = bus.odds(player=undecided, payouts="2,3,4,20")
    higher = Fraction(24, 51)
    assert odds.player_payout == Fraction(1, 2) * (Fraction(2, 3) * 2 + Fraction(1, 3) * higher * 3)
