import math
from fractions import Fraction

from hypothesis import given
from hypothesis import strategies as st

from cardlab.acey.exact.offers import Offer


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
