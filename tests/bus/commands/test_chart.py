import pytest

from cardlab import Card, bus


@pytest.mark.parametrize(
    "rules",
    [
        {},
        {"ties": "redraw"},
        {"drinks": "0,1,30,1"},
        {"ties": "lower,inside", "ranks": 6},
        {"rules": "schedule-1", "ranks": 8},
    ],
)
def test_the_chart_agrees_with_advice_at_every_table(rules):
    chart = bus.chart(**rules)
    lines, ladder = {(line.stage, line.case): line for line in chart.lines}, chart.rules.ladder
    for low, first in enumerate(map(Card, ladder)):
        assert bus.advise(first, **rules).equally_good == lines[1, first.label].best
        for high, second in enumerate(map(Card, ladder)):
            if line := lines.get((2, str(abs(high - low)))):
                advice = bus.advise(first, second, **rules)
                assert advice.equally_good == line.best
                assert line.playing_on in advice.options


@pytest.mark.parametrize(("prize", "when"), [(20, "never"), (10, "always")])
def test_the_cash_out_table_includes_the_last_question(prize, when):
    chart = bus.chart("schedule-1", payouts=[2, 3, 4, prize])
    rows = [" ".join(line.split()) for line in str(chart).splitlines()]
    assert rows[-1] == f"4. Which suit 4× {when}"
    last = chart.to_json()["lines"][-1]
    assert (last["stage"], last["cash_out"]["exact"]) == (4, "4")
    assert last["payout"]["value"] == pytest.approx(prize * 13 / 49)
