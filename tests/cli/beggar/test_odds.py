import csv

import pytest

from cardlab import beggar


def test_simulate_takes_every_house_rule(cli, tmp_path):
    (file := tmp_path / "ours.toml").write_text('preset = "camicia"\npile = "reversed"\n')
    flags = "--rules", file, "--players", 10, "--games", 200, "--seed", 1
    shape = cli("beggar", "simulate", *flags, "--json").json
    expected = beggar.simulate(200, seed=1, deck="camicia", players=10, pile="reversed")
    assert shape["cards"] == expected.to_json()["cards"]
    assert "camicia, 10 players, pile reversed" in cli("beggar", "simulate", *flags).out


@pytest.mark.parametrize("words", [["--J-Q-/?"], ["--J-Q-", "?"], ["--J-Q-/??????"]])
def test_odds_of_a_deal_that_starts_with_dashes(cli, words):
    shape = cli("beggar", "odds", *words, "--deck", "8,2,2", "--by", "-", "--json").json
    assert (shape["deal"], shape["exact"], shape["games"]) == ("--J-Q-/??????", True, 30)
    assert [group["games"] for group in shape["by"]] == [0, 0, 0, 0, 30, 0, 0]


def test_odds_by_a_card_in_every_form(cli, tmp_path):
    files = "--csv", tmp_path / "by.csv", "--plot", tmp_path / "by.png"
    assert "Jacks held" in cli("beggar", "odds", "--by", "j", "--games", 500, *files).out
    rows = list(csv.DictReader((tmp_path / "by.csv").read_text().splitlines()))
    assert sum(int(row["games"]) for row in rows) == 500
    assert (tmp_path / "by.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    "flags", [[], ["--deck", "8,4"], ["--ending", "empty"], ["--players", 4, "--pile", "reversed"]]
)
def test_check_reads_a_sample_back(cli, tmp_path, flags):
    file = tmp_path / "games.csv"
    listed = cli("beggar", "sample", "--games", 200, "--seed", 3, *flags, "--csv", file, "--json")
    checked = cli("beggar", "check", file, "--json")
    assert (checked.json["holds"], checked.err) == (True, "")
    for key in ("deal", "cards", "tricks", "winner"):
        assert [g[key] for g in checked.json["deals"]] == [g[key] for g in listed.json["deals"]]


def test_compare_takes_a_flag_several_times(cli):
    shape = cli("beggar", "compare", "--deck", "8,4", "--deck", "7,2,1", "--json").json
    assert shape["labels"] == ["deck 8,4", "deck 7,2,1"]
    assert [each["games"] for each in shape["results"]] == [495, 360]


def test_a_bad_rule_is_named_by_its_flag(cli):
    outcome = cli("beggar", "odds", "--ending", "empty", "--players", 3)
    assert outcome.status == 2
    assert "--ending empty is for two players" in outcome.err
