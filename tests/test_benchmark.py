import pytest

import cardlab
from cardlab import benchmark

# These change only if some game is dealt or played differently, which stored seeds forbid.
SIGNATURE = "77b6d2288fa7"
LATER_SIGNATURES = {
    "acey-pot": "0bdfceb3d87c",
    "beggar-four-players": "e82534b20be5",
    "beggar-jokers": "d3a263a44744",
    "beggar-two-packs": "6971bd65e23c",
}


@pytest.fixture(scope="module")
def measured():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(benchmark, "_GAMES_A_THREAD", 10_000)
        return cardlab.bench(rounds=1)


@pytest.fixture
def rows(measured):
    return {row["name"]: row for row in measured.to_json()["kernels"]}


def test_the_results_are_signed(measured, rows):
    assert measured.to_json()["signature"] == SIGNATURE
    assert {name: rows[name]["signature"] for name in LATER_SIGNATURES} == LATER_SIGNATURES


@pytest.mark.parametrize(
    ("name", "baseline"),
    [
        ("beggar-standard", "baseline"),
        ("acey-pot", "baseline"),
        ("beggar-four-players", "baseline-four-players"),
        ("beggar-jokers", "baseline-jokers"),
        ("beggar-two-packs", "baseline-two-packs"),
    ],
)
def test_each_speed_stands_beside_its_baseline(measured, rows, name, baseline):
    speed, baseline_speed = (rows[each]["games_per_second"] for each in (name, baseline))
    assert rows[name]["baseline"] == baseline
    assert rows[name]["ratio"] == pytest.approx(speed / baseline_speed)
    line = next(line for line in str(measured).splitlines() if rows[name]["label"] in line)
    assert line.split()[-3:-1] == [f"{speed:,.0f}", f"{baseline_speed:,.0f}"]


def test_the_command_passes_on_its_options(cli, measured, monkeypatch):
    calls = []
    monkeypatch.setattr(cardlab, "bench", lambda **options: calls.append(options) or measured)
    shape = cli("bench", "--rounds", "7", "--cluster", "--json").json
    assert [each["name"] for each in shape["comparisons"]] == ["threads", "search"]
    assert (calls[0]["rounds"], calls[0]["cluster"]) == ("7", True)


def test_no_rounds_are_refused():
    with pytest.raises(cardlab.InputError, match="rounds"):
        cardlab.bench(rounds=0)
