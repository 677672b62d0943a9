"""What fewer-deals.js reads from a stored answer is what Python would work out."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest

from cardlab.api.open_games import OpenGames
from cardlab.api.routes import answer
from cardlab.site import export, stored_answers

SCRIPT = """
import { readFileSync } from "node:fs";
const { module, stored, deals } = JSON.parse(readFileSync(0, "utf8"));
const { withFewerDeals } = await import(`data:text/javascript,${encodeURIComponent(module)}`);
console.log(JSON.stringify(stored.map((each) => deals.map((n) => withFewerDeals(each, n)))));
"""
REQUESTS = [
    ("plan", {"bankroll": 5, "goal": 20}),
    ("outlook", {"bankroll": 5, "goal": 20, "player": "kelly"}),
    ("outlook", {"rules": "basic", "bankroll": 5, "player": "flat"}),
]
STORED = int(stored_answers._DEALS)
READABLE = {"1": 1, " 50": 50, "1e2": 100, STORED - 1: STORED - 1, str(STORED): STORED}
LEFT_TO_PYTHON = ["0", "-5", "2.5", "", None, "0x10", "1,000", "fifty", STORED + 1]


def computed(route, body, deals):
    status, shape = answer("POST", f"/api/acey/{route}", body | {"deals": deals}, OpenGames())
    assert status == 200, shape
    return json.loads(json.dumps(shape))


@pytest.mark.skipif(not shutil.which("node"), reason="needs Node.js")
def test_any_number_of_deals_up_to_the_stored_one():
    module = Path(export.__file__).parent / "files/static/js/site/fewer-deals.js"
    given = {
        "module": module.read_text("utf-8"),
        "stored": [computed(*request, STORED) for request in REQUESTS],
        "deals": [*READABLE, *LEFT_TO_PYTHON],
    }
    command = ["node", "--input-type=module", "--eval", SCRIPT]
    printed = subprocess.check_output(command, input=json.dumps(given), encoding="utf-8")
    for request, read in zip(REQUESTS, json.loads(printed), strict=True):
        expected = [computed(*request, deals) for deals in READABLE.values()]
        for shorter in expected[:-1]:
            if not shorter.pop("policy", None):
                shorter["mean_deals"]["value"] = pytest.approx(shorter["mean_deals"]["value"])
        assert read == expected + [None] * len(LEFT_TO_PYTHON)
