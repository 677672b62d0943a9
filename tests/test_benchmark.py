import pytest

from cardlab import benchmark


def test_bench_signs_its_results_and_relates_its_speeds(cli, monkeypatch):
    monkeypatch.setattr(benchmark, "_GAMES_A_THREAD", 10_000)
    shape = cli("bench", "--rounds", "1", "--json").json
    # This changes only if some game is dealt or played differently, which stored seeds forbid.
    assert shape["signature"] == "77b6d2288fa7"
    baseline, standard, *_ = shape["kernels"]
    assert standard["ratio"] == pytest.approx(
        standard["games_per_second"] / baseline["games_per_second"]
    )
    assert [each["name"] for each in shape["comparisons"]] == ["threads", "search"]
