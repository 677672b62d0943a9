import contextlib
import math
import shutil
import sqlite3
from collections import Counter
from dataclasses import replace
from pathlib import Path

import pytest

from cardlab import InputError, Interrupted, beggar
from cardlab.beggar.decks import NAMED
from cardlab.beggar.engines.job import Job
from cardlab.beggar.engines.tally import empty_tally
from cardlab.beggar.hunt.stored import read_runs
from cardlab.beggar.rules import Rules
from cardlab.beggar.tail import Tail
from cardlab.runs import checkpoint as checkpointer
from cardlab.runs.ledger import Ledger

GAMES = 1_500_000
SAMPLES = Path(__file__).parents[1] / "hunt" / "samples"


def findings(result):
    shape = result.to_json()
    return {key: shape[key] for key in ("games", "cards", "tricks", "longest", "most_tricks")}


@pytest.fixture(scope="module")
def unbroken(tmp_path_factory):
    path = tmp_path_factory.mktemp("hunt") / "unbroken.db"
    return path, beggar.search(path, games=GAMES, seed=1, threads=1)


@pytest.fixture
def hunt(unbroken, tmp_path):
    return Path(shutil.copy(unbroken[0], tmp_path / "my hunt #1?.db"))


def test_relatives_improve_the_leaderboard_and_stay_out_of_the_histograms(unbroken):
    result, plain = unbroken[1], beggar.simulate(GAMES, seed=1)
    assert (result.cards, result.tricks, result.wins) == (plain.cards, plain.tricks, plain.wins)
    assert all(a.cards >= b.cards for a, b in zip(result.longest, plain.longest, strict=True))
    improved = [game for game in result.to_json()["longest"] if game["from"]]
    assert improved
    for game in improved:
        assert beggar.play(game["deal"]).cards == game["cards"] >= beggar.play(game["from"]).cards


def test_a_family_has_one_place_on_the_leaderboard(tmp_path):
    result = beggar.search(tmp_path / "small.db", games=50_000, deck="12,2,2", seed=1)
    families = [beggar.relatives(game.deal).deals[0].deal for game in result.longest]
    assert len(set(families)) == len(families) == 10


def test_threads_and_interruptions_change_nothing(unbroken, tmp_path):
    def press_ctrl_c(done, total):
        raise KeyboardInterrupt

    path = tmp_path / "broken.db"
    beggar.search(path, games=1001, seed=1)
    beggar.search(path, games=700_003, threads=3)
    with pytest.raises(Interrupted) as interruption:
        beggar.search(path, games=GAMES, progress=press_ctrl_c)
    assert findings(interruption.value.partial) == findings(beggar.ledger.show(path))
    assert findings(beggar.search(path, games=GAMES, threads=2)) == findings(unbroken[1])
    assert beggar.search(path, games=10).games == GAMES
    assert beggar.ledger.verify(path).holds
    assert [file.name for file in tmp_path.iterdir()] == ["broken.db"]


def test_time_ends_a_search(hunt):
    assert GAMES <= beggar.search(hunt, time="0.5s").games == beggar.ledger.show(hunt).games


def test_endless_deals_are_all_counted_and_some_kept(tmp_path):
    beggar.search(tmp_path / "loops.db", games=20_000, deck="8,4", seed=2)
    (run,) = read_runs(Ledger(tmp_path / "loops.db"))
    assert run.tally.loops == beggar.simulate(20_000, deck="8,4", seed=2).loops > 1000
    assert len(run.tally.endless) == 100
    assert beggar.ledger.verify(tmp_path / "loops.db").holds


def test_the_audits_stay_bounded(tmp_path, monkeypatch):
    monkeypatch.setattr(checkpointer, "KEPT_AUDITS", 3)
    for games in range(100, 900, 100):
        beggar.search(tmp_path / "h.db", games=games, deck="8,4", seed=1)
    assert beggar.ledger.verify(tmp_path / "h.db", chunks=99).chunks_recomputed == 3


def edit(path, statement):
    with contextlib.closing(sqlite3.connect(path)) as database, database:
        database.execute(statement)


@pytest.mark.parametrize(
    ("spoil", "options", "cause"),
    [
        (None, {"deck": "camicia"}, "for the deck standard, not camicia"),
        (None, {"seed": 2}, "does not hold seed 2; it has 1"),
        (lambda path: path.write_text("deal,cards\n"), {}, "not a cardlab ledger"),
        (lambda path: edit(path, "PRAGMA application_id = 7"), {}, "not a cardlab ledger"),
        (lambda path: edit(path, "PRAGMA user_version = 3"), {}, "from a newer cardlab"),
        (lambda path: edit(path, "UPDATE runs SET games = 5"), {}, "damaged or edited"),
        (lambda path: edit(path, "DROP TABLE job"), {}, "damaged or edited"),
        (lambda path: path.write_bytes(path.read_bytes()[:9000]), {}, "damaged or edited"),
    ],
)
def test_a_refusal_leaves_the_file_untouched(hunt, spoil, options, cause):
    if spoil:
        spoil(hunt)
    before = hunt.read_bytes()
    with pytest.raises(InputError, match=cause):
        beggar.search(hunt, games=2 * GAMES, **options)
    assert hunt.read_bytes() == before
    assert list(hunt.parent.iterdir()) == [hunt]


def test_a_busy_ledger_can_be_shown_but_not_searched(hunt):
    def meanwhile(done, total):
        with pytest.raises(InputError, match="in use by another search"):
            beggar.search(hunt, games=3 * GAMES)
        shown.append(beggar.ledger.show(hunt).games)

    shown = []
    assert beggar.search(hunt, games=GAMES + 10, progress=meanwhile).games == GAMES + 10
    assert GAMES <= shown[0] <= GAMES + 10


def forged(tally, key, **changes):
    return tally | {key: [tally[key][0] | changes, *tally[key][1:]]}


@pytest.mark.parametrize(
    ("forge", "cause"),
    [
        (lambda row: replace(row, tally=forged(row.tally, "longest", cards=9000)), "does not play"),
        (
            lambda row: replace(row, tally=forged(row.tally, "most_tricks", number=5)),
            "nor a relative",
        ),
        (
            lambda row: replace(row, tally=forged(row.tally, "longest", deal="J/-")),
            "not from its deck",
        ),
        (
            lambda row: replace(row, tally=row.tally | {"endless": row.tally["longest"]}),
            "as endless",
        ),
        (lambda row: replace(row, tally=row.tally | {"longest": []}), "leaderboard lacks"),
        (lambda row: replace(row, tally=row.tally | {"cards": [[99, GAMES]]}), "histograms lack"),
        (lambda row: replace(row, tally=row.tally | {"loops": 1}), "do not add up"),
        (lambda row: replace(row, tally=[]), "malformed"),
        (lambda row: replace(row, audits=[(0, 9, "0" * 32)]), "do not give the tally"),
    ],
)
def test_verify_catches_a_forgery_that_has_a_good_checksum(cli, hunt, forge, cause):
    job, (row,) = Ledger(hunt).read()
    Ledger(hunt).create(job, [forge(row)])
    outcome = cli("beggar", "ledger", "verify", hunt, "--json")
    assert outcome.status == 1
    assert cause in outcome.out


def test_merging_adds_seeds_and_counts_nothing_twice(hunt, tmp_path):
    short, other, pool, again = (tmp_path / f"{name}.db" for name in "abcd")
    beggar.search(short, games=1000, seed=1)
    second = beggar.search(other, games=300_000, seed=2**70)
    first = beggar.ledger.show(hunt)
    merged = beggar.ledger.merge(pool, short, hunt, other, short)
    assert (merged.games, merged.seeds) == (GAMES + 300_000, (1, 2**70))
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


def test_the_tail_fit_recovers_a_known_geometric_law():
    counts = Counter({cards: round(1e9 * math.exp(-cards / 200)) for cards in range(1, 5000)})
    tally = replace(
        empty_tally(Job(Rules(deck=NAMED["standard"]), 1)), cards=counts, games=counts.total()
    )
    tail = Tail.fitted(tally, 2000)
    assert tail.scale == pytest.approx(200, abs=0.1)
    assert tail.deals_to_beat(8000) == pytest.approx(math.exp(40), rel=0.02)
    # If every long game gained 200 cards, each length would come e times as often.
    assert replace(tail, gains=Counter({200: 500})).boost(2500) == pytest.approx(math.e, rel=0.01)


@pytest.mark.parametrize(
    ("sample", "games", "longest"), [("search-1.db", 300_000, 3540), ("census-1.db", 495, 108)]
)
def test_ledgers_of_every_released_format_open_verify_and_resume(tmp_path, sample, games, longest):
    path = shutil.copy(SAMPLES / sample, tmp_path)
    shown = beggar.ledger.show(path)
    assert (shown.games, shown.longest[0].cards) == (games, longest)
    verification = beggar.ledger.verify(path)
    assert verification.holds
    assert verification.chunks_recomputed
    if sample.startswith("search"):
        beggar.search(tmp_path / "new.db", games=1000, seed=3)
        beggar.ledger.merge(path, path, tmp_path / "new.db")
        assert beggar.search(path, games=games + 2000, seed=1).games == games + 2000
    else:
        assert beggar.census("8,4", ledger=path) == shown


def test_no_other_ledger_is_ever_overwritten(cli, hunt):
    before = hunt.read_bytes()
    assert cli("beggar", "simulate", "--games", "10", "--csv", hunt).status == 2
    in_the_way = hunt.rename(hunt.with_name("w-lock"))
    assert cli("beggar", "search", hunt.with_name("w"), "--games", "10").status == 2
    assert in_the_way.read_bytes() == before


def test_a_ledger_of_a_thousand_trillion_deals_is_small(hunt):
    _, (row,) = Ledger(hunt).read()
    counts = [[cards, math.ceil(5e12 * math.exp(-cards / 205))] for cards in range(1, 9000)]
    games = sum(count for _, count in counts)
    tally = row.tally | {"cards": counts, "tricks": counts, "wins": [games, 0]}
    Ledger(hunt).save(replace(row, games=games, tally=tally))
    assert hunt.stat().st_size < 1_000_000
    assert beggar.search(hunt, games=games + 5).games == games + 5 > 10**15
