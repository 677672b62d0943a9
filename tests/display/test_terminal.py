import io
import re

import pytest

from cardlab import acey, beggar, bus
from cardlab.display.terminal import literal_console, show_report
from cardlab.results.result import report_of

NUMBER = re.compile(r"(?<![^\s($])\d[\d,./]*\d%?(?: ± [\d,.]*\d)?")
RESULTS = {
    "bus odds": lambda: bus.odds(explain=True),
    "bus chart": lambda: bus.chart(rules="schedule-1"),
    "bus compare": lambda: bus.compare(games=100, seed=1),
    "acey odds": lambda: acey.odds(rules="red-dog"),
    "beggar records": beggar.records,
    "beggar simulate": lambda: beggar.simulate(100, seed=1),
}


@pytest.mark.parametrize("width", [40, 60, 80])
@pytest.mark.parametrize("name", RESULTS)
def test_a_narrow_screen_breaks_no_number(name, width):
    result, screen = RESULTS[name](), io.StringIO()
    show_report(report_of(result), literal_console(screen, width, coloured=False))
    lines = screen.getvalue().splitlines()
    assert set(NUMBER.findall(str(result))) <= set(NUMBER.findall(screen.getvalue()))
    assert max(map(len, lines)) <= width
