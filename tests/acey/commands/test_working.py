import re
from fractions import Fraction

import pytest

from cardlab import acey


def sums_in(steps):
    """Each equation's left side, worked out, and the fraction that it is said to equal."""
    for left, right in re.findall(r": ([-\d()×÷+ ]+) = ([-\d/]+)", "\n".join(steps)):
        python = re.sub(r"\d+", r"Fraction(\g<0>)", left).replace("×", "*").replace("÷", "/")
        yield eval(python), Fraction(right)


@pytest.mark.parametrize("cards", ["", "3 Q", "5 7", "6 7", "9 9"])
@pytest.mark.parametrize(
    "rules",
    [
        {"rules": "bank", "pair": "play"},
        {"rules": "red-dog"},
        {"rules": "red-dog", "ante": 0, "match": "push"},
        {"rules": "in-between", "adjacent": "call"},
    ],
    ids=str,
)
def test_every_sum_in_the_working_is_right_and_leads_to_the_answer(rules, cards):
    odds = acey.odds(*cards.split(), explain=True, **rules)
    worked, claimed = zip(*sums_in(odds.to_json()["working"]["steps"]), strict=True)
    assert worked == claimed
    if cards:
        assert claimed == (odds.win, odds.ev, odds.kelly)[: len(claimed)]
    else:
        assert claimed == (odds.win, odds.favourable, odds.house_edge)[: len(claimed)]
    assert len(claimed) >= 2


def test_the_working_is_shown_only_when_asked_for_and_is_typeset(cli):
    assert "steps" not in cli("acey", "odds", "3", "Q", "--json").json["working"]
    shown = cli("acey", "odds", "3", "Q", "--explain", "--format", "latex").out
    assert r"$8 \div 13 = \frac{8}{13} \approx 0.615385$" in shown
