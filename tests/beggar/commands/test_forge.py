import itertools
import pickle

import pytest

from cardlab import Interrupted, beggar
from cardlab.beggar.endless import run, verify
from cardlab.beggar.game import replay
from cardlab.beggar.rules import dealt
from cardlab.core.errors import RuleError


def with_jacks_at(places, size):
    return str(dealt("".join("J" if place in places else "-" for place in range(size)), 2))


def interrupted_at(call, *arguments, **options):
    calls = itertools.count()

    def interrupt(done, total):
        if next(calls) == call:
            raise KeyboardInterrupt

    with pytest.raises(Interrupted) as stop:
        beggar.forge(*arguments, time="1h", seed=1, progress=interrupt, **options)
    return stop.value.partial


@pytest.mark.parametrize(("plain", "jacks"), [(8, 4), (8, 3), (4, 2), (5, 1), (2, 0)])
def test_a_small_deck_gives_the_endless_deals_that_the_plain_rules_do(plain, jacks):
    size = plain + jacks
    games = [replay(with_jacks_at(at, size)) for at in itertools.combinations(range(size), jacks)]
    forged = beggar.forge((plain, jacks), time="1h")
    assert forged.stopped == "exhausted"
    assert set(forged.deals) == {game for game in games if game.loop}
    assert len(forged.deals) == len(set(forged.deals))
    assert "can miss" not in str(forged)


def test_gentilinis_deck_has_sixteen_endless_deals():
    forged = beggar.forge("14,2,2,2", time="1h", from_scratch=True)
    assert (len(forged.deals), forged.stopped) == (16, "exhausted")


def test_a_game_too_long_to_follow_leaves_gaps(monkeypatch):
    monkeypatch.setattr(run, "MAX_SCANNED_CARDS", 20)
    assert beggar.forge("8,4", time="1h").stopped == "gaps"


def test_an_interrupt_keeps_the_finds():
    partial = interrupted_at(7)
    assert partial.stopped == "interrupted"
    assert len(partial.deals) >= 30 + 19 + 72
    assert pickle.loads(pickle.dumps(partial)) == partial


def test_the_report_says_what_a_search_has_missed():
    report = " ".join(str(interrupted_at(3, rules="camicia", from_scratch=True)).split())
    assert "Catalogued, not found zanotto-2017, mazzaro-2016-cycle-1" in report
    assert "can miss whole families" in report


@pytest.mark.parametrize(("deck", "methods"), [("16,8", 1), ("30,10", 4)])
def test_it_stops_when_it_holds_all_that_it_keeps(deck, methods, monkeypatch):
    monkeypatch.setattr(verify, "MAX_FORGED_DEALS", 35)
    monkeypatch.setattr(verify, "MAX_CYCLES_WITHOUT_DEALS", 6)
    forged = beggar.forge(deck, time="10m", seed=1)
    assert forged.stopped == "full"
    assert sum(not cycle.deals for cycle in forged.cycles) <= 6 * methods


def test_longest_first_goes_past_the_limit_for_the_longest_period(monkeypatch):
    everything = beggar.forge("12,6", time="1h")
    longest = max(cycle.period.tricks for cycle in everything.cycles)
    monkeypatch.setattr(verify, "MAX_FORGED_DEALS", 1)
    forged = beggar.forge("12,6", time="1h", longest_first=True)
    periods = [cycle.period.tricks for cycle in forged.cycles]
    assert periods == sorted(periods, reverse=True)
    assert (periods[0], forged.stopped) == (longest, "full")
    assert len(periods) < len(everything.cycles)


@pytest.mark.parametrize("rule", [{"players": 3}, {"pile": "reversed"}, {"ending": "empty"}])
def test_rules_that_it_cannot_serve_are_refused(rule):
    with pytest.raises(RuleError, match="The forge") as refusal:
        beggar.forge(**rule)
    assert refusal.value.rules == tuple(rule)
