from collections import Counter

import pytest
from ledgers import GAMES, copy_of_hunt, findings

from cardlab import InputError, beggar


@pytest.fixture
def hunt(tmp_path):
    return copy_of_hunt(tmp_path)


def test_merging_adds_seeds_and_counts_nothing_twice(hunt, tmp_path):
    short, other, pool, again = (tmp_path / f"{name}.db" for name in "abcd")
    beggar.search(short, games=1000, seed=1)
    second = beggar.search(other, games=300_000, seed=2**70)
    first = beggar.ledger.show(hunt)
    merged = beggar.ledger.merge(pool, short, hunt, other, short)
    assert (merged.games, merged.seeds) == (GAMES + 300_000, (1, 2**70))
    assert merged.overlapping_games == merged.to_json()["overlapping_games"] == 2000
    assert "2,000 games were in two ledgers" in str(merged)
    assert merged.cards.counts == Counter(first.cards.counts) + Counter(second.cards.counts)
    assert merged.longest[0].cards == max(first.longest[0].cards, second.longest[0].cards)
    assert findings(beggar.ledger.merge(again, other, pool)) == findings(merged)

    with pytest.raises(InputError, match="several seeds"):
        beggar.search(pool, games=2 * GAMES)
    resumed = beggar.search(pool, games=GAMES + 400_000, seed=2**70)
    beggar.search(other, games=400_000)
    assert findings(beggar.ledger.merge(again, again, other)) == findings(resumed)
    assert beggar.ledger.verify(pool).holds


def test_merging_refuses_to_overwrite_or_to_mix_jobs(hunt, tmp_path):
    other = tmp_path / "camicia.db"
    beggar.search(other, games=10, deck="camicia")
    before = hunt.read_bytes()
    with pytest.raises(InputError, match="exists"):
        beggar.ledger.merge(hunt, other)
    with pytest.raises(InputError, match="differ in deck"):
        beggar.ledger.merge(tmp_path / "pool.db", hunt, other)
    assert hunt.read_bytes() == before
    assert not (tmp_path / "pool.db").exists()


@pytest.mark.parametrize("rule", [{"pile": "reversed"}, {"ending": "empty"}, {"players": 3}])
def test_ledgers_under_other_rules_never_merge(tmp_path, rule):
    standard, house, pool = (tmp_path / f"{name}.db" for name in "abc")
    beggar.census("4,2", ledger=standard)
    beggar.census("4,2", ledger=house, **rule)
    for ledgers in ([standard, house], [house, standard]):
        with pytest.raises(InputError, match=f"differ in rules.*{next(iter(rule))}"):
            beggar.ledger.merge(pool, *ledgers)
    assert not pool.exists()


def test_merging_one_ledger_backs_it_up_while_it_runs(hunt, tmp_path):
    backup = tmp_path / "backup.db"
    beggar.search(hunt, games=GAMES + 1, progress=lambda *_: beggar.ledger.merge(backup, hunt))
    assert beggar.ledger.show(backup).games >= GAMES
    assert beggar.ledger.verify(backup, chunks=1).holds
