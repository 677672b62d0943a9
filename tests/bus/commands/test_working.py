import pytest
from bus.oracle import TIES

from cardlab import bus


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


def test_the_working_is_typeset():
    odds = bus.odds(explain=True)
    product = r"\frac{1}{2} \times \frac{160}{221} \times \frac{197}{300} \times \frac{1}{4}"
    for document in (odds.to_markdown(), odds.to_latex()):
        assert rf"${product} = \frac{{197}}{{3315}} \approx 0.0594268$" in document
        assert r"\frac{394}{5} \div 120 = \frac{197}{300}" in document
    assert "1/2 × 160/221 × 197/300 × 1/4 = 197/3315" in odds.working.steps[4]
