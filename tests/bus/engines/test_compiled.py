import pytest
from bus.oracle import TIES

from cardlab import InputError, bus
from cardlab.bus.engines import compiled, plain, tables
from cardlab.bus.engines.job import Job
from cardlab.bus.players import PLAYERS, best, dumb, smart
from cardlab.bus.rules import SHUFFLES


def check_against_the_plain_engine(rules, player, games):
    job = Job(rules, player, seed=7)
    for numbers in (range(0), range(3, 4), range(5, 5 + games)):
        assert compiled.play(job, numbers) == plain.play(job, numbers)


@pytest.mark.parametrize("shuffle", SHUFFLES)
@pytest.mark.parametrize("ties", TIES)
def test_every_player(ties, shuffle):
    for player in PLAYERS.values():
        check_against_the_plain_engine(bus.Rules(ties=ties, shuffle=shuffle, ranks=4), player, 12)
    rules = bus.Rules(ties=ties, shuffle=shuffle, ace="high", drinks=(1, 0, 3, 7))
    check_against_the_plain_engine(rules, smart, 20)


@pytest.mark.parametrize("memory", [None, 0, 1, 5, 11])
@pytest.mark.parametrize(("ranks", "decks"), [(3, 1), (3, 2), (4, 3), (13, 2)])
def test_counting_through_shuffles_and_several_decks(ranks, decks, memory):
    rules = bus.Rules(ties="redraw", shuffle="empty", ranks=ranks, decks=decks, memory=memory)
    check_against_the_plain_engine(rules, smart, 50)


@pytest.mark.parametrize("drinks", ["1,1,1,1", "1,1,10,1", "0,1,3,0", "0,0,0,0"])
@pytest.mark.parametrize(
    "deck", [{"ranks": 7}, {"ranks": 3, "ties": "redraw"}, {"ranks": 4, "decks": 3, "memory": 20}]
)
def test_best_play_on_a_running_deck(deck, drinks):
    check_against_the_plain_engine(bus.Rules(shuffle="empty", drinks=drinks, **deck), best, 6)


@pytest.mark.parametrize("player", [best, dumb])
def test_the_casino(player):
    check_against_the_plain_engine(bus.start("schedule-1", ranks=9).rules, player, 300)


def test_it_stops_at_the_longest_ride(monkeypatch):
    monkeypatch.setattr(
        compiled, "tabulate", lambda job: tables.tabulate(job)._replace(most_cards=3)
    )
    with pytest.raises(InputError, match="unable to win"):
        compiled.play(Job(bus.Rules(shuffle="empty"), dumb, seed=1), range(2))
