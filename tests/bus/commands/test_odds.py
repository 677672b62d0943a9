import pickle
import random
from fractions import Fraction

import numpy as np
import pytest

from cardlab import InputError, Interrupted, bus


@pytest.mark.parametrize(
    ("cards", "text"),
    [(0, "100%"), (4, "100%"), (5, "94.06% (3118/3315)"), (300, "1 in 8,"), (1e6, "× 10^13,293")],
)
def test_tails_in_words(cards, text):
    assert text in str(bus.odds(at_least=cards).at_least)


def test_a_casino_game_is_one_attempt():
    odds = bus.odds("schedule-1", at_least=5)
    assert odds.cards.pmf(1) == Fraction(1, 2)
    assert (odds.cards.ppf(1), odds.cards.counts, str(odds.at_least)) == (4, None, "never")
    assert odds.drinks.pmf(0) == odds.win


def test_no_drinks_at_all():
    assert bus.odds(drinks="0,0,0,0").drinks.to_json()["pmf"] == [[0, 1.0]]


@pytest.mark.parametrize("player", ["dumb", "random", "smart"])
def test_a_running_deck_is_simulated(player):
    sampling = {"games": 1000, "seed": 1, "at_least": 9}
    odds = bus.odds(player=player, shuffle="empty", explain=True, **sampling)
    sampled = bus.simulate(player=player, **sampling)
    assert (odds.cards, odds.at_least) == (sampled.cards, sampled.at_least)
    shape = odds.to_json()
    assert (shape["approximate"], shape["games"], shape["seed"]) == (True, 1000, "1")
    assert shape["cards"]["mean"]["stderr"] > 0
    assert "working" not in shape


def test_smart_keeps_its_memory_by_default(caplog):
    odds = bus.odds(player="smart", seed=1)
    assert (odds.cards.median(), odds.drinks.median()) == (22, 9)
    assert bus.odds("schedule-1", player="smart").games is None
    assert bus.odds(player="smart", payouts="2,3,4,20").games is None
    assert not caplog.records
    assert bus.odds(player="smart", shuffle="attempt").win == bus.odds(player="observant").win
    assert "takes away smart's memory" in caplog.text


def test_best_play_shows_its_working_unless_it_cashes_out():
    odds = bus.odds(player="best", drinks="1,1,10,1", explain=True)
    assert "1624799/49972" in odds.working.steps[-1]
    assert "never cashes out" in bus.odds("schedule-1", player="best", explain=True).notes[0]


def test_an_interrupt_keeps_the_simulated_odds():
    def stop(done, total):
        raise KeyboardInterrupt

    with pytest.raises(Interrupted) as caught:
        bus.odds(player=lambda view: view.guesses, shuffle="empty", progress=stop)
    assert isinstance(caught.value.partial, bus.Odds)
    assert 0 < caught.value.partial.games < 10_000


@pytest.mark.parametrize("stage", range(4))
def test_a_player_with_dice_of_its_own_is_simulated(stage):
    dice = random.Random(1)

    def fickle(view):
        return dice.choice(view.guesses) if view.stage == stage else view.guesses

    odds = bus.odds("schedule-1", ranks=3, player=fickle, games=20)
    assert (odds.games, "different answers" in odds.notes[0]) == (20, True)
    assert odds.payout == bus.odds("schedule-1", ranks=3).payout


def test_a_player_who_cannot_win_is_refused():
    def contrary(view):
        return min(chances := view.chances(), key=chances.get)

    with pytest.raises(InputError, match="never wins"):
        bus.odds(player=contrary, ranks=3)


def test_a_players_own_payout_stands_beside_best_play():
    odds = bus.odds("schedule-1")
    assert (odds.player_payout, odds.payout) == (20 * Fraction(149, 2210), Fraction(18019, 12495))
    assert "1.34842 (298/221)" in str(odds)


def test_a_player_who_cashes_out():
    odds = bus.odds("schedule-1", player=lambda view: "cash-out" if view.table else "red")
    assert (odds.player_payout, odds.win, odds.cards.pmf(1)) == (1, 0, 1)
    assert odds.stages == (Fraction(1, 2), None, None, None)


def test_a_player_who_follows_the_advice_earns_best_play():
    def advised(view):
        return bus.advise(view.table, rules=view.rules).move

    odds = bus.odds(player=advised, ranks=3, ties="win", payouts="2,3,5,12")
    assert odds.player_payout == odds.payout > bus.odds(odds.rules).player_payout


def test_numpy_arguments():
    odds = bus.odds(
        payouts=np.array([1.5, 3, 4, 20]),
        drinks=np.arange(4),
        ties=np.array(["lose", "inside"]),
        ranks=np.int8(3),
        at_least=np.float64(3),
        player=lambda view: np.array(view.guesses),
    )
    same = bus.odds(odds.rules, player="random", at_least=3)
    assert (odds.rules.payouts[0], odds.at_least) == (Fraction(3, 2), same.at_least)


@pytest.mark.parametrize(
    "answer",
    [
        lambda player: bus.odds(player=player, ranks=3, at_least=9),
        lambda player: bus.odds("schedule-1", ranks=3, explain=True),
        lambda player: bus.odds(shuffle="empty", games=9),
        lambda player: bus.simulate(5, player, at_least=9),
        lambda player: bus.compare([player, "dumb"], games=5),
        lambda player: bus.advise("3 9"),
        lambda player: bus.start().summary(),
    ],
)
def test_results_pickle(answer):
    result = answer(lambda view: view.guesses)
    assert pickle.loads(pickle.dumps(result)).to_json() == result.to_json()


def test_settings_with_no_effect_are_named_once_by_their_flags(cli):
    outcome = cli("bus", "odds", "--games", 50, "--memory", 3, "--json")
    assert outcome.err.splitlines() == [
        "warning: --memory has no effect, because each attempt has a full deck.",
        "warning: --games has no effect, because these odds are computed, not simulated.",
    ]
