import pytest
from bus.oracle import TIES, Oracle

from cardlab import bus


@pytest.mark.parametrize("prizes", [(2, 3, 4, 20), (1, 2, 7, 20), (0, 0, 0, 1), (5, 4, 3, 2)])
@pytest.mark.parametrize("ties", TIES)
def test_best_play_against_brute_force(ties, prizes):
    rules = {"ranks": 3, "ties": ties, "shuffle": "card" if prizes[0] == 1 else "attempt"}
    oracle = Oracle(**rules)
    expected = max(oracle.payouts(prizes, oracle.full).values())
    assert bus.odds(payouts=prizes, **rules).payout == expected
    assert bus.advise(payouts=prizes, **rules).options[0].payout == expected
