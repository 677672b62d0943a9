"""axe-core on every page. It is not in the usual run, since it needs a download:

npm install --prefix build axe-core && pytest tests/web/pages/check_accessibility.py
"""

import os
from pathlib import Path

import pytest
from web.pages.steps import click, press, settle, visit

AXE = Path(os.environ.get("AXE_CORE", "build/node_modules/axe-core")) / "axe.min.js"
# Each address, with the buttons that bring more of it into view.
STATES = {
    "./": [],
    "acey/?seed=5": ["Deal"],
    "acey/?rules=pot&seed=5": ["Deal"],
    "acey/odds/?games=50&deals=20&post=2": ["Pin this result"],
    "acey/odds/?rules=pot&games=50": [],
    "bus/?seed=3&rules=schedule-1": ["Red", "Cash out 2×"],
    "bus/?seed=3": ["Red"],
    "bus/adviser/": ["5 of hearts", "Correct 5♥"],
    "bus/odds/?decks=many": [],
    "bus/odds/?rules=schedule-1": [],
    "class/": [],
    "beggar/": ["Step"],
    "beggar/odds/?games=50": [],
}


@pytest.mark.parametrize(("scheme", "width"), [("light", 1280), ("dark", 390)])
@pytest.mark.parametrize("address", STATES)
def test_nothing_serious(page, address, scheme, width):
    page.emulate_media(color_scheme=scheme)
    page.set_viewport_size({"width": width, "height": 720})
    visit(page, address)
    for switch in page.get_by_role("switch").all():
        switch.check()
    for name in STATES[address]:
        click(page, name)
    press(page, "Tab")
    settle(page)
    page.evaluate(AXE.read_text("utf-8"))
    found = [
        f"{violation['id']}: {node['html'][:120]}"
        for violation in page.evaluate("axe.run()")["violations"]
        if violation["impact"] in ("serious", "critical")
        for node in violation["nodes"]
    ]
    assert found == []
