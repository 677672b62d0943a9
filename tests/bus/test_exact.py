import math
from collections import Counter
from fractions import Fraction

import pytest
from bus.oracle import Oracle

from cardlab import InputError, bus
from cardlab.bus.players import PLAYERS
from cardlab.bus.rules import TIES


@pytest.mark.parametrize("shuffle", ["attempt", "card"])
@pytest.mark.parametrize("ties", TIES)
@pytest.mark.parametrize("player", PLAYERS)
def test_against_brute_force(player, ties, shuffle):
    check_stages(player, ranks=4 if player == "dumb" else 3, ties=ties, shuffle=shuffle)


@pytest.mark.parametrize(("ranks", "decks"), [(1, 1), (2, 2)])
def test_smallest_and_doubled_decks_against_brute_force(ranks, decks):
    check_stages("smart", ranks=ranks, ties="higher-inside", decks=decks)


def check_stages(player, **rules):
    oracle, ends = Oracle(**rules), [0.0] * 5
    for chance, right, _ in oracle.attempts(player, oracle.full, one=1.0):
        ends[right] += chance
    expected = [sum(ends[stage + 1 :]) / sum(ends[stage:]) for stage in range(4)]
    assert bus.odds(player=player, **rules).stages == pytest.approx(expected, rel=1e-10)


@pytest.mark.parametrize("prizes", [(2, 3, 4, 20), (1, 2, 7, 20), (0, 0, 0, 1), (5, 4, 3, 2)])
@pytest.mark.parametrize("ties", TIES)
def test_best_play_against_brute_force(ties, prizes):
    rules = {"ranks": 3, "ties": ties, "shuffle": "card" if prizes[0] == 1 else "attempt"}
    oracle = Oracle(**rules)
    expected = max(oracle.payouts(prizes, oracle.full).values())
    assert bus.odds(payouts=prizes, **rules).payout == expected
    assert bus.advise(payouts=prizes, **rules).options[0].payout == expected


@pytest.mark.parametrize("drinks", [(1, 1, 1, 1), (4, 3, 2, 1), (0, 0, 2, 6)])
def test_distributions_against_adding_up_attempts(drinks):
    odds = bus.odds(drinks=drinks, ties="win", player="observant")
    reach = [math.prod(odds.stages[:stage]) for stage in range(5)]
    misses = [float(reach[stage] - reach[stage + 1]) for stage in range(4)]
    for distribution, costs, last in [(odds.cards, (1, 2, 3, 4), 4), (odds.drinks, drinks, 0)]:
        riding, done = {0: 1.0}, Counter()
        while riding:
            onward = Counter()
            for so_far, chance in riding.items():
                done[so_far + last] += chance * float(odds.win)
                for cost, miss in zip(costs, misses, strict=True):
                    onward[so_far + cost] += chance * miss
            riding = {so_far: chance for so_far, chance in onward.items() if chance > 1e-17}
        mean = sum(outcome * chance for outcome, chance in done.items())
        assert distribution.mean() == pytest.approx(mean)
        assert distribution.var() == pytest.approx(sum((k - mean) ** 2 * done[k] for k in done))
        assert [distribution.pmf(k) for k in range(60)] == pytest.approx(
            [done[k] for k in range(60)]
        )
        shape = distribution.to_json()
        assert all(chance == pytest.approx(done[k], abs=1e-13) for k, chance in shape["pmf"])
        assert 0 < shape["tail"] <= 1e-12
        assert sum(chance for _, chance in shape["pmf"]) + shape["tail"] == pytest.approx(
            1, abs=1e-13
        )


def test_a_far_tail_by_three_routes():
    cards = bus.odds().cards
    rate = cards.sf(2000) / cards.sf(1999)
    assert isinstance(rate, Fraction)
    tail = bus.odds(at_least=9001).at_least
    assert tail.chance == pytest.approx(
        float(cards.sf(2000)) * float(rate) ** 7000, rel=1e-9, abs=0
    )
    assert tail.log10 == pytest.approx(math.log10(tail.chance), abs=1e-9)
    huge = bus.odds(at_least="1e18").at_least
    assert (huge.chance, huge.log10) == (0, pytest.approx(1e18 * math.log10(rate)))


@pytest.mark.parametrize(
    ("cards", "text"),
    [(0, "100%"), (4, "100%"), (5, "94.06% (3118/3315)"), (300, "1 in 8,"), (1e6, "× 10^13,293")],
)
def test_tails_in_words(cards, text):
    assert text in str(bus.odds(at_least=cards).at_least)


def test_a_casino_game_is_one_attempt():
    odds = bus.odds("schedule-1", at_least=5)
    assert odds.cards.pmf(1) == Fraction(1, 2)
    assert (odds.cards.ppf(1), odds.cards.counts, str(odds.at_least)) == (4, None, "never")
    assert odds.drinks.pmf(0) == odds.win


def test_no_drinks_at_all():
    assert bus.odds(drinks="0,0,0,0").drinks.to_json()["pmf"] == [[0, 1.0]]


def test_a_running_deck_is_never_called_exact(caplog):
    shape = bus.odds(shuffle="empty").to_json()
    assert shape["approximate"]
    assert "exact" not in shape["win"] | shape["cards"]["mean"] | shape["stages"][1]
    assert "simulate" in caplog.text


def test_smart_is_told_that_it_has_no_memory(caplog):
    assert bus.odds(player="smart").win == bus.odds(player="observant").win
    assert len(caplog.records) == 1
    assert "memory" in caplog.text


@pytest.mark.parametrize("ties", TIES)
def test_the_working_adds_up(ties):
    odds = bus.odds(ties=ties, ranks=8, decks=2, explain=True)
    for rows, chance in [
        (odds.working.by_rank, odds.stages[1]),
        (odds.working.by_gap, odds.stages[2]),
    ]:
        assert (
            sum(row.cases * row.chance for row in rows) / sum(row.cases for row in rows) == chance
        )


def test_own_players_are_sent_to_simulate():
    with pytest.raises(InputError, match="simulate"):
        bus.odds(player=lambda view: view.guesses)
