import functools
import math
import pickle
from collections import Counter

import numpy as np
import pytest

from cardlab import InputError, Interrupted, acey
from cardlab.acey.money import MAX_BANKROLL
from cardlab.acey.players import PLAYERS


@pytest.fixture(autouse=True)
def compiled_engine(monkeypatch):
    """Plain Python would take most of a second over each of these many samples."""
    monkeypatch.setattr("cardlab.runs.engines._LOADING_SECONDS", 0.01)


@pytest.mark.parametrize("player", PLAYERS)
@pytest.mark.parametrize("preset", ["bank", "deck", "in-between", "red-dog"])
def test_simulation_agrees_with_the_outlook(preset, player):
    options = {"rules": preset, "bankroll": 8, "goal": 20, "deals": 60}
    played = acey.simulate(20_000, player, seed=7, threads=1, **options)
    computed = acey.outlook(player, **options)
    assert played.chance == pytest.approx(computed.chance, abs=4 * played.chance.stderr)
    assert played.ruin == pytest.approx(computed.ruin, abs=4 * played.ruin.stderr)


def test_the_final_bankroll_is_where_the_paths_end():
    result = acey.simulate(20, deals=30, seed=3)
    assert result.bankroll.counts == Counter(path[-1] for path in result.paths)


def test_flat_bets_win_their_exact_edge():
    edge = sum(row.share * max(0, row.offer.ev) for row in acey.odds().spreads)
    mean = acey.simulate(20_000, "flat", stake=2, deals=40, seed=1).bankroll.mean()
    assert mean == pytest.approx(100 + 2 * 40 * edge, abs=4 * mean.stderr)


def test_a_tiny_pot_game_equals_its_solved_chain():
    """Three seats with $3 bet $1 on every deal of the `bank` cards, which wins 11 times in 39."""

    @functools.cache
    def expected(held, pot, seat, deals, largest):
        """Each seat's final dollars, the chance that someone is broke, and the largest pot."""
        if deals and not pot:
            pot = sum(map(bool, held))
            held = tuple(max(0, each - 1) for each in held)
        largest = max(largest, pot)
        if not deals or sum(map(bool, held)) < 2:
            return np.array([*(each + pot / 3 for each in held), 0 in held, largest])
        if not held[seat]:
            return expected(held, pot, (seat + 1) % 3, deals, largest)

        def after(won):
            changed = tuple(each + won * (place == seat) for place, each in enumerate(held))
            return expected(changed, pot - won, (seat + 1) % 3, deals - 1, largest)

        return 11 / 39 * after(1) + 28 / 39 * after(-1)

    *finals, broke, largest = expected((3, 3, 3), 0, 0, 8, 0)
    played = acey.simulate(200_000, "always", seats=3, bankroll=3, goal=None, deals=8, seed=1)
    estimates = [*(seat.winnings for seat in played.seats), played.ruin, played.largest_pot.mean()]
    for estimate, exact in zip(estimates, [*np.subtract(finals, 3), broke, largest], strict=True):
        assert estimate == pytest.approx(exact, abs=4 * estimate.stderr)


def test_a_pot_seats_the_players_named_and_their_winnings_cancel():
    result = acey.simulate(20, ["bold", "flat", lambda s: 0], stake=3, rules="pot", seed=1)
    seats = result.to_json()["seats"]
    assert [(seat["player"], seat["stake"]) for seat in seats] == [
        ("bold", None), ("flat", 3), ("<lambda>", None),
    ]  # fmt: skip
    assert (result.rules.seats, result.deals) == (3, 100)
    assert sum(seat.winnings for seat in result.seats) == pytest.approx(0, abs=1e-9)
    assert max(seat.ruin for seat in result.seats) <= result.ruin


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"player": ["kelly", "bold"]}, "2 players, but one player faces the bank"),
        ({"player": "kelly,bold", "rules": "pot", "seats": 3}, "2 players, but there are 3 seats"),
        ({"player": [], "rules": "pot"}, "0 players"),
        ({"player": ["kelly"] * 11, "rules": "pot"}, "from 2 to 10"),
        ({"player": "human", "rules": "pot"}, "player must be"),
        ({"player": "kelly, bold", "rules": "pot", "stake": 2}, "for the player 'flat'"),
    ],
)
def test_players_who_do_not_fit_the_seats_are_refused(options, message):
    with pytest.raises(InputError, match=message):
        acey.simulate(1, **options)


def test_every_result_pickles_even_with_a_lambda():
    options = {"bankroll": np.int64(5), "goal": np.float64(9), "deals": np.int32(4)}
    results = [
        acey.odds(),
        acey.odds("A K"),
        acey.plan(**options),
        acey.advise("A K", **options),
        acey.outlook(lambda situation: np.int64(1), **options),
        acey.simulate(np.int64(3), lambda situation: 1, **options),
        acey.simulate(3, lambda situation: 1, rules="pot", deals=5),
        acey.compare(["bold", lambda situation: 1], **options),
    ]
    for result in results:
        copy = pickle.loads(pickle.dumps(result))
        assert (copy, copy.to_json()) == (result, result.to_json())


def test_counting_a_shoe_pays():
    shoe, deck = (acey.simulate(4000, rules=r, deals=150, seed=1).chance for r in ("shoe", "deck"))
    assert shoe > deck + 5 * deck.stderr


def test_threads_do_not_change_the_result():
    one, two = (acey.simulate(3000, seed=9, threads=threads) for threads in (1, 2))
    assert one == two
    assert one.length != acey.simulate(3000, seed=10, threads=1).length


def test_a_seed_keeps_its_games_for_good():
    assert acey.simulate(5, rules="deck", seed=1).length.counts == {
        111: 1,
        157: 1,
        221: 1,
        234: 1,
        485: 1,
    }


def test_without_a_goal_games_stop_at_the_ceiling_or_the_limit():
    result = acey.simulate(300, rules="basic", deals=1800, seed=1)
    assert result.chance is None
    assert min(result.at_ceiling, result.at_limit) > 50
    assert result.at_ceiling + result.at_limit + round(300 * result.ruin) == 300
    assert MAX_BANKROLL <= max(map(max, result.paths)) < 2 * MAX_BANKROLL


def test_a_users_function_gets_the_cards_of_a_built_in_system():
    def my_kelly(situation):
        return max(1, math.floor(situation.kelly * situation.bankroll)) if situation.ev > 0 else 0

    mine, theirs = (acey.simulate(25, player, goal=300, seed=4) for player in (my_kelly, "kelly"))
    assert (mine.paths, mine.length) == (theirs.paths, theirs.length)
    assert mine.to_json()["player"] == "my_kelly"


@pytest.mark.parametrize("player", ["always", lambda situation: 1])
def test_an_interrupt_leaves_the_finished_games(player):
    def press_ctrl_c(done, total):
        raise KeyboardInterrupt

    with pytest.raises(Interrupted) as caught:
        acey.simulate(10**9, player, seed=1, threads=1, progress=press_ctrl_c)
    partial = caught.value.partial
    assert partial == acey.simulate(partial.games, player, seed=1)


def test_games_that_mostly_last_to_the_limit_are_shown_by_their_money():
    stopped, finished = (acey.simulate(50, player, deals=50, seed=1) for player in ("flat", "bold"))
    assert "| Final bankroll | Chance |" in stopped.to_markdown()
    assert "| Deals | Chance |" in finished.to_markdown()
