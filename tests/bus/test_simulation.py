import dataclasses
import statistics

import numpy as np
import pytest
from bus.oracle import Oracle

from cardlab import InputError, Interrupted, bus
from cardlab.bus import bench
from cardlab.bus.casino import BestPlay
from cardlab.bus.game import Game
from cardlab.bus.kernel import play_rides
from cardlab.bus.players import PLAYERS, dumb, smart
from cardlab.bus.ride import Ride
from cardlab.bus.rules import SHUFFLES, TIES
from cardlab.bus.tables import tabulate
from cardlab.bus.tally import compiled
from cardlab.runs.seeds import seed_key
from cardlab.runs.timing import signature

GAMMA, WORD = 0x9E3779B97F4A7C15, 2**64


def mix(word):
    word = (word ^ word >> 30) * 0xBF58476D1CE4E5B9 % WORD
    word = (word ^ word >> 27) * 0x94D049BB133111EB % WORD
    return word ^ word >> 31


class KernelStream:
    """The kernel's random numbers, so that the plain rules can be dealt the same cards."""

    def __init__(self, seed, game):
        first, second = seed_key(seed, "bus")
        self.state = mix(mix((game * GAMMA + first) % WORD) ^ second)

    def draw(self, bound):
        self.state = (self.state + GAMMA) % WORD
        return (mix(self.state) >> 16) * bound >> 48

    def lot(self, bound):
        return (mix(self.state) & 0xFFFF) * bound >> 16


def check_against_the_rules(rules, player, games):
    for game, ending in enumerate(compiled(rules, player, 7)(range(5, 5 + games)), 5):
        stream = KernelStream(7, game)
        ride = Ride(rules, stream.draw)
        while not ride.outcome and isinstance(player, BestPlay):
            moves = player(ride.view)
            ride.play(moves[stream.lot(len(moves))])
        ride.play_out(player, stream.lot)
        assert [*ride.misses, ride.banked] == ending.tolist()


@pytest.mark.parametrize("shuffle", SHUFFLES)
@pytest.mark.parametrize("ties", TIES)
def test_the_kernel_plays_the_same_games_as_the_rules(ties, shuffle):
    for player in PLAYERS.values():
        check_against_the_rules(bus.Rules(ties=ties, shuffle=shuffle, ranks=4), player, 12)
    check_against_the_rules(bus.Rules(ties=ties, shuffle=shuffle, ace="high"), smart, 20)


@pytest.mark.parametrize(("ranks", "decks"), [(3, 1), (3, 2), (4, 3), (13, 2)])
def test_counting_through_shuffles_and_several_decks(ranks, decks):
    rules = bus.Rules(ties="redraw", shuffle="empty", ranks=ranks, decks=decks)
    check_against_the_rules(rules, smart, 80)


def test_the_kernel_cashes_out_as_best_play_does():
    check_against_the_rules(Game("schedule-1", ranks=9).rules, BestPlay(), 200)


def close(estimate, exact):
    return abs(estimate - exact) < 4.5 * estimate.stderr


@pytest.mark.parametrize("player", PLAYERS)
@pytest.mark.parametrize(
    "rules",
    [
        {"ties": "lose", "drinks": "1,2,3,4"},
        {"ties": "win", "ace": "high", "shuffle": "card"},
        {"ties": "higher-inside", "ranks": 8, "payouts": "2,3,4,20"},
        {"ties": "redraw", "decks": 2, "ranks": 5},
    ],
    ids=lambda rules: rules["ties"],
)
def test_simulation_agrees_with_the_exact_odds(rules, player):
    exact = bus.odds(player=player, **rules)
    sampled = bus.simulate(1e5, rules=exact.rules, player=player, seed=3, threads=1)
    assert all(map(close, (*sampled.stages, sampled.win), (*exact.stages, exact.win)))
    assert close(sampled.cards.mean(), exact.cards.mean())
    assert close(sampled.drinks.mean(), exact.drinks.mean())
    assert close(sampled.cards.sf(3), exact.cards.sf(3))
    assert exact.payout is sampled.payout is None or close(sampled.payout, exact.payout)


@pytest.mark.parametrize("player", ["dumb", "smart"])
def test_a_running_deck_agrees_with_a_markov_chain(player):
    oracle = Oracle(2, ties="higher-inside", shuffle="empty")
    decks, places = [oracle.full], {oracle.full: 0}
    onward, costs = np.zeros((255, 255)), np.zeros((255, 2))
    for place, deck in enumerate(decks):  # the list grows as new decks are found
        for chance, right, rest in oracle.attempts(player, deck, one=1.0):
            costs[place, 0] += chance * min(right + 1, 4)
            if right < 4:
                rest = rest or oracle.full
                if rest not in places:
                    places[rest] = len(decks)
                    decks.append(rest)
                costs[place, 1] += chance
                onward[place, places[rest]] += chance
    cards, drinks = np.linalg.solve(np.eye(255) - onward, costs)[0]
    sampled = bus.simulate(1e6, player=player, ranks=2, ties="higher-inside", seed=5, threads=1)
    assert close(sampled.cards.mean(), cards)
    assert close(sampled.drinks.mean(), drinks)
    assert close(sampled.win, 1 / (drinks + 1))


def test_stated_errors_match_the_scatter_between_seeds():
    runs = [bus.simulate(300, player="smart", ranks=3, seed=seed, threads=1) for seed in range(120)]
    for estimates in ([run.win for run in runs], [run.stages[2] for run in runs]):
        stated = statistics.fmean(estimate.stderr for estimate in estimates)
        assert statistics.stdev(map(float, estimates)) == pytest.approx(stated, rel=0.2)


def test_threads_change_nothing():
    one, two = (bus.simulate(1e5, seed=9, threads=threads) for threads in (1, 2))
    assert one == dataclasses.replace(two, games_per_second=one.games_per_second)
    assert one.cards != bus.simulate(1e5, seed=10, threads=1).cards


def test_questions_that_no_game_reached_are_null():
    runs = (bus.simulate(1, rules="schedule-1", seed=seed) for seed in range(20))
    assert next(run for run in runs if run.cards.mean() == 1).to_json()["stages"][1:] == [None] * 3


@pytest.mark.parametrize("command", [bus.simulate, bus.compare])
def test_an_interrupt_keeps_the_finished_games(command):
    def stop(done, total):
        raise KeyboardInterrupt

    with pytest.raises(Interrupted) as caught:
        command(games=1e9, player="dumb", seed=2, threads=1, progress=stop)
    (partial,) = getattr(caught.value.partial, "results", [caught.value.partial])
    assert partial.cards == bus.simulate(partial.games, seed=2, threads=1).cards


def test_a_users_player():
    def copycat(view):
        return set(dumb(view))

    result = bus.simulate(400, player=copycat, shuffle="attempt", ranks=5, ties="win", seed=1)
    assert result.player == "copycat"
    assert close(result.cards.mean(), bus.odds(ranks=5, ties="win").cards.mean())


@pytest.mark.parametrize("answer", ["purple", None, [], 3, ["red", "higher"]])
def test_a_users_bad_answer(answer):
    with pytest.raises(InputError, match="must answer red or black"):
        bus.simulate(1, player=lambda view: answer)


def test_a_player_who_cannot_win_is_stopped():
    def contrary(view):
        return min(chances := view.chances(), key=chances.get)

    with pytest.raises(InputError, match="20,000 cards"):
        bus.simulate(1e6, player=contrary, ranks=3, shuffle="attempt", seed=1)


def test_the_kernel_stops_at_the_longest_ride():
    tables = tabulate(bus.Rules(shuffle="empty"), dumb)._replace(most_cards=3)
    endings = np.full((2, 5), -1, np.int16)
    play_rides(np.ones(2, np.uint64), 0, tables, endings)
    assert (endings == -1).all()


def test_compare_is_exact_unless_it_cannot_be():
    exact = bus.compare(["dumb", "observant"])
    assert [each.win for each in exact.results] == [bus.odds(player=p).win for p in exact.labels]
    sampled = bus.compare(["dumb", "smart"], ["classic", "schedule-1"], seed=1, threads=1)
    assert [getattr(each, "games", None) for each in sampled.results] == [10**6] * 2 + [None] * 2
    assert sampled.labels[1] == "classic, smart"
    with pytest.raises(InputError, match="at most 24"):
        bus.compare(["dumb"] * 25)


def test_bench_signature():
    assert signature(bench.workload().run()) == "cc3af547e97d"
