import math
from collections import Counter
from fractions import Fraction

import pytest

from cardlab import bus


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
