import math

import pytest
from hypothesis import assume, example, given
from hypothesis import strategies as st

from cardlab import Interrupted, acey
from cardlab.acey import kernel
from cardlab.acey.money import MAX_BANKROLL
from cardlab.acey.offers import Offer
from cardlab.acey.rules import MAX_PAYOUT, MAX_POST, RULE_BOOK, read_rules
from cardlab.acey.systems import SYSTEMS, System
from cardlab.acey.tally import run_compiled, run_plainly

HOUSES = [
    *((preset, {}) for preset in RULE_BOOK.presets),
    ("in-between", {"shuffle": "empty", "post": 4}),
    ("in-between", {"ante": 2, "decks": "endless"}),
    ("red-dog", {"shuffle": "empty", "decks": 2}),
    ("red-dog", {"ante": 0, "post": 2}),
]


@pytest.mark.parametrize("name", SYSTEMS)
@pytest.mark.parametrize(("preset", "flags"), HOUSES, ids=str)
def test_the_kernel_follows_the_plain_rules_on_the_same_cards(preset, flags, name):
    goal = None if preset == "basic" else 150
    rules = read_rules(preset, {"bankroll": 25, "goal": goal, **flags})
    system = System(name, 7 if name == "flat" else None)
    compiled = run_compiled(rules, system, 8, 150, 42, 1, False).tally
    assert compiled == run_plainly(rules, system, 8, 150, 42, False).tally
    assert len(set(compiled.paths)) > 1


@given(
    counts=st.tuples(st.integers(1, 4400), st.integers(0, 400), st.integers(0, 400)),
    payout=st.integers(1, MAX_PAYOUT),
    worst=st.integers(1, MAX_POST),
    bankroll=st.integers(1, MAX_BANKROLL),
)
@example((4400, 400, 398), MAX_PAYOUT, MAX_POST, MAX_BANKROLL)
@example((7, 4, 2), 1, 1, 13 * 76_923_076_923)
@example((7, 4, 2), 1, 1, 13 * 76_923_076_923 - 1)
@example((3, 1, 0), 1, 2, 101)
@example((2, 0, 1), 2, 1, 1)
@example((5, 0, 0), 1, 1, 99)
def test_the_kernels_kelly_bet_is_exact_up_to_the_ceiling(counts, payout, worst, bankroll):
    offer = Offer(*counts, 0, payout, worst, takes_bets=True)
    assume(offer.edge > 0)
    assert kernel.kelly_dollars(counts, payout, worst, bankroll) == offer.kelly_dollars(bankroll)


@pytest.mark.parametrize("player", SYSTEMS)
@pytest.mark.parametrize("preset", ["bank", "deck", "in-between", "red-dog"])
def test_simulation_agrees_with_the_outlook(preset, player):
    options = {"rules": preset, "bankroll": 8, "goal": 20, "deals": 60}
    played = acey.simulate(20_000, player, seed=7, threads=1, **options)
    computed = acey.outlook(player, **options)
    assert played.chance == pytest.approx(computed.chance, abs=4 * played.chance.stderr)
    assert played.ruin == pytest.approx(computed.ruin, abs=4 * played.ruin.stderr)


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
