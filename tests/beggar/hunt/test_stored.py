import shutil
from pathlib import Path

import pytest

from cardlab import InputError, beggar
from cardlab.runs import ledger as ledger_file
from cardlab.runs.ledger import Ledger

SAMPLES = Path(__file__).parent / "samples"


@pytest.mark.parametrize(
    ("sample", "games", "longest"),
    [("search-1.db", 300_000, 3540), ("census-1.db", 495, 108), ("census-2.db", 315, 124)],
)
def test_ledgers_of_every_released_format_open_and_verify(sample, games, longest, tmp_path):
    path = shutil.copy(SAMPLES / sample, tmp_path)
    shown = beggar.ledger.show(path)
    assert (shown.games, shown.longest[0].cards) == (games, longest)
    verification = beggar.ledger.verify(path, chunks="all")
    assert (verification.mismatches, verification.games_recomputed) == ((), games)


def test_a_search_of_format_1_resumes_and_merges_with_a_new_one(tmp_path):
    path = shutil.copy(SAMPLES / "search-1.db", tmp_path)
    beggar.search(tmp_path / "new.db", games=1000, seed=3)
    beggar.ledger.merge(path, path, tmp_path / "new.db")
    assert beggar.search(path, games=302_000, seed=1).games == 302_000


@pytest.mark.parametrize(
    ("sample", "rules"),
    [("census-1.db", {}), ("census-2.db", {"players": 3, "pile": "reversed"})],
)
def test_a_census_of_every_format_resumes(tmp_path, sample, rules):
    path = shutil.copy(SAMPLES / sample, tmp_path)
    resumed, new = (beggar.census("8,4", ledger=each, **rules).to_json() for each in (path, None))
    assert resumed | {"games_per_second": 0} == new | {"games_per_second": 0}


def test_a_reader_of_format_1_refuses_just_the_ledgers_with_house_rules(tmp_path, monkeypatch):
    standard, house, copy = (tmp_path / f"{name}.db" for name in "abc")
    beggar.census("4,2", ledger=standard, pile="played")
    beggar.census("4,2", ledger=house, ending="empty")
    beggar.ledger.merge(copy, house)
    monkeypatch.setattr(ledger_file, "NEWEST_FORMAT", 1)
    assert "rules" not in Ledger(standard).read()[0]
    for path in (house, copy):
        with pytest.raises(InputError, match="format 2, from a newer cardlab"):
            beggar.ledger.show(path)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"rules": {"jokers": 2}}, "newer cardlab"),
        ({"rules": {"pile": "shuffled"}}, "newer cardlab"),
        ({"dealer": 2}, "newer cardlab"),
        ({"rules": {"players": 4, "pile": "reversed"}}, "not those of its players"),
        ({"rules": {"players": 3, "pile": "played"}}, "not one that cardlab sets"),
        ({"rules": ["players"]}, "malformed"),
    ],
)
def test_rules_that_are_not_understood_are_refused(tmp_path, changes, cause):
    ledger = Ledger(shutil.copy(SAMPLES / "census-2.db", tmp_path))
    job, rows = ledger.read()
    ledger.create(job | changes, rows, 2)
    with pytest.raises(InputError, match=cause):
        beggar.ledger.show(ledger.path)
