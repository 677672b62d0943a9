import numpy as np
import pytest

from cardlab import InputError, bus


def test_it_is_exact_unless_it_cannot_be():
    exact = bus.compare(["dumb", "observant"])
    assert [each.win for each in exact.results] == [bus.odds(player=p).win for p in exact.labels]
    sampled = bus.compare(["dumb", "smart"], ["classic", "schedule-1"], seed=1, threads=1)
    assert [each.games for each in sampled.results] == [10**6] * 2 + [None] * 2
    assert sampled.labels[1] == "classic, smart"


def test_any_rule_may_be_swept():
    decks = bus.compare(decks=np.array([1, 2, 8]))
    assert decks.labels == ["decks 1", "decks 2", "decks 8"]
    assert [each.win for each in decks.results] == [bus.odds(decks=n).win for n in (1, 2, 8)]
    assert list(decks.columns())[:4] == ["rules", "player", "decks", "win"]
    assert bus.compare(ties=iter(["lose", ("lose", "inside")])).labels == [
        "ties lose",
        "ties lose,inside",
    ]


def test_a_rule_that_is_a_list_is_swept_by_a_list_of_lists():
    assert len(bus.compare("dumb", drinks=[1, 2, 3, 4]).results) == 1
    assert len(bus.compare("dumb", drinks=[[1, 2, 3, 4], [4, 3, 2, 1]]).results) == 2


def test_memory_is_compared_for_the_player_who_has_one():
    results = bus.compare(memory=[0, 9], games=10).results
    assert [(each.player, each.rules.running) for each in results] == [("smart", True)] * 2


def test_a_users_player_is_exact_unless_a_seed_repeats_a_run():
    def timid(view):
        return "cash-out" if view.table else "red"

    (exact,) = bus.compare(timid, "schedule-1").results
    assert (exact.player_payout, exact.games) == (1, None)
    assert bus.compare(timid, "schedule-1", seed=1).results[0].games == 10_000


def test_too_many_results_are_refused():
    with pytest.raises(InputError, match="at most"):
        bus.compare(decks=range(1, 10**9))


def test_commas_part_the_players_to_compare():
    assert bus.compare("dumb, random").labels == ["dumb", "random"]


def test_of_many_rules_only_the_first_rows_are_spelt_out():
    report = " ".join(str(bus.compare(decks=[1, 2, 3, 4])).split())
    assert "Rules of the first row" in report
    assert "52 cards shuffled before each attempt" in report
    assert "104 cards" not in report


def test_a_seed_gets_a_warning_only_if_no_row_is_simulated(caplog):
    bus.compare("dumb", games=2, seed=1)
    assert not caplog.messages
    bus.compare("dumb", seed=1)
    assert caplog.messages == [
        "seed has no effect, because these odds are computed, not simulated."
    ]
