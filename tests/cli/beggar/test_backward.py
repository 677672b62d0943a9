import csv

import pytest

CASELLA = "---K---Q-KQAJ-----AAJ--J--/----------Q----KQ-J-----KA"


def test_relatives_include_the_deal_itself(cli):
    answer = cli("beggar", "relatives", CASELLA, "--json").json
    assert answer["count"] == len(answer["deals"]) == 30
    assert cli("beggar", "play", CASELLA, "--json").json in answer["deals"]


def test_identify_is_a_game_with_names(cli):
    game = cli("beggar", "play", CASELLA, "--json").json
    identified = cli("beggar", "identify", CASELLA, "--json").json
    assert identified == identified | game | {"known": ["casella-2024"]}


def test_no_match_is_never_called_new(cli):
    printed = cli("beggar", "identify", "J--/-J-").out
    assert "not in the catalogue" in printed
    assert "new" not in printed.lower()


def test_a_saved_table_passes_check(cli, tmp_path):
    path = tmp_path / "deals.csv"
    assert cli("beggar", "relatives", "casella-2024", "--csv", path).status == 0
    rows = list(csv.DictReader(path.read_text().splitlines()))
    checked = cli("beggar", "check", path, "--json").json["deals"]
    assert len(checked) == len(rows) >= 30
    assert all(game["claim"]["holds"] for game in checked)


@pytest.mark.parametrize(
    "arguments",
    [
        ("relatives", "J-/-Q/K-"),
        ("identify", "casella"),
    ],
)
def test_bad_input_exits_2(cli, arguments):
    outcome = cli("beggar", *arguments)
    assert (outcome.status, outcome.out) == (2, "")
    assert "error: " in outcome.err
