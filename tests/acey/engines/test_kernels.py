from hypothesis import assume, example, given
from hypothesis import strategies as st

from cardlab.acey.engines import kernels
from cardlab.acey.exact.offers import Offer
from cardlab.acey.money import MAX_BANKROLL
from cardlab.acey.rules import MAX_PAYOUT, MAX_POST, MAX_SEATS


@given(
    counts=st.tuples(st.integers(1, 4400), st.integers(0, 400), st.integers(0, 400)),
    payout=st.integers(1, MAX_PAYOUT),
    worst=st.integers(1, MAX_POST),
    bankroll=st.integers(1, MAX_BANKROLL),
)
@example((4400, 400, 398), MAX_PAYOUT, MAX_POST, MAX_BANKROLL)
@example((7, 4, 2), 1, 1, 13 * 76_923_076_923)
@example((7, 4, 2), 1, 1, 13 * 76_923_076_923 - 1)
@example((4400, 400, 398), 1, MAX_POST, MAX_SEATS * MAX_BANKROLL)
@example((3, 1, 0), 1, 2, 101)
@example((2, 0, 1), 2, 1, 1)
@example((5, 0, 0), 1, 1, 99)
def test_the_kernels_kelly_bet_is_exact_up_to_the_ceiling(counts, payout, worst, bankroll):
    offer = Offer(*counts, 0, payout, worst, takes_bets=True)
    assume(offer.edge > 0)
    assert kernels.kelly_dollars(counts, payout, worst, bankroll) == offer.kelly_dollars(bankroll)
