import dataclasses
import statistics

import numpy as np
import pytest
from bus.oracle import Oracle

from cardlab import InputError, Interrupted, bus
from cardlab.bus.players import PLAYERS, dumb


@pytest.fixture(autouse=True)
def compiled_engine(monkeypatch):
    """Plain Python would take most of a second over each of these many samples."""
    monkeypatch.setattr("cardlab.runs.engines._LOADING_SECONDS", 0.01)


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
    exact = bus.odds(player=player, **{"shuffle": "attempt", **rules})
    sampled = bus.simulate(1e5, rules=exact.rules, player=player, seed=3, threads=1)
    assert all(map(close, (*sampled.stages, sampled.win), (*exact.stages, exact.win)))
    assert close(sampled.cards.mean(), exact.cards.mean())
    assert close(sampled.drinks.mean(), exact.drinks.mean())
    assert close(sampled.cards.sf(3), exact.cards.sf(3))
    if exact.rules.payouts:
        assert close(sampled.payout, exact.payout)
        assert close(sampled.player_payout, exact.player_payout)


def test_a_player_who_cashes_out_agrees_with_the_exact_odds():
    def wary(view):
        return view.moves

    exact = bus.odds("schedule-1", player=wary, ranks=4)
    sampled = bus.simulate(5000, wary, rules=exact.rules, seed=1)
    assert all(map(close, (*sampled.stages, sampled.win), (*exact.stages, exact.win)))
    assert close(sampled.player_payout, exact.player_payout)
    assert close(sampled.cards.mean(), exact.cards.mean())


def test_memory_runs_from_observant_to_smart():
    def cards(player, **rules):
        return bus.simulate(2e5, player, seed=1, **rules).cards

    assert cards("smart", memory=52) == cards("smart")
    means = [cards("smart", memory=memory).mean() for memory in (0, 10, 30, 52)]
    assert means == sorted(means, reverse=True)
    assert means[0] == pytest.approx(cards("observant").mean(), rel=0.01)


def test_best_play_beats_the_likeliest_guess_on_a_running_deck():
    best, smart = (
        bus.simulate(3000, player, ranks=7, drinks="0,0,5,0", seed=1).drinks.mean()
        for player in ("best", "smart")
    )
    assert best + 4 * best.stderr < smart - 4 * smart.stderr


def test_memory_is_said_to_do_nothing_for_other_players():
    assert "only the players smart and best" in bus.simulate(1, memory=3).notes[0]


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


def test_a_users_player_keeps_the_results_of_its_seed():
    def hopeful(view):
        return "higher" if "higher" in view.guesses else view.guesses

    assert bus.simulate(5, hopeful, seed=1).cards.counts == {29: 1, 57: 1, 87: 1, 123: 1, 142: 1}


@pytest.mark.parametrize("answer", ["purple", "cash-out", None, [], 3, ["red", "higher"]])
def test_a_users_bad_answer(answer):
    with pytest.raises(InputError, match="must answer red or black"):
        bus.simulate(1, player=lambda view: answer)


def test_a_player_who_cannot_win_is_stopped():
    def contrary(view):
        return min(chances := view.chances(), key=chances.get)

    with pytest.raises(InputError, match="20,000 cards"):
        bus.simulate(1e6, player=contrary, ranks=3, shuffle="attempt", seed=1)
