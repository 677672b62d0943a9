import itertools
import pickle
import random

import pytest
from matplotlib.figure import Figure

from cardlab import InputError, acey
from cardlab.acey.commands import outlook as outlook_module
from cardlab.acey.exact import chain


def test_kelly_breaks_the_bank():
    unlimited = acey.outlook()
    assert (round(unlimited.chance, 6), unlimited.error) == (0.994753, 0)
    assert unlimited.chance + unlimited.ruin == pytest.approx(1, abs=1e-11)
    assert round(acey.outlook(deals=300).chance, 6) == 0.536831
    assert round(unlimited.mean_deals, 1) == 341.8


@pytest.mark.parametrize(("player", "odds_against"), [("always", 28 / 11), ("flat", 14 / 25)])
def test_dollar_bets_follow_the_gamblers_ruin_formula_far_into_the_tail(player, odds_against):
    outlook = acey.outlook(player, goal=500)
    exactly = {"rel": 1e-9, "abs": 0}
    top = odds_against**500
    assert outlook.chance == pytest.approx((1 - odds_against**100) / (1 - top), **exactly)
    assert outlook.ruin == pytest.approx((odds_against**100 - top) / (1 - top), **exactly)


@pytest.mark.parametrize("preset", ["bank", "in-between"])
@pytest.mark.parametrize("player", ["kelly", "bold"])
def test_elimination_sweeps_and_a_long_run_of_deals_agree(preset, player, monkeypatch):
    options = {"rules": preset, "bankroll": 10, "goal": 80}
    eliminated = acey.outlook(player, **options)
    dealt = acey.outlook(player, deals=6000, **options)
    monkeypatch.setattr(chain, "_LARGEST_ELIMINATION", 0)
    swept = acey.outlook(player, **options)
    for other in (dealt, swept):
        assert (other.chance, other.ruin) == pytest.approx((eliminated.chance, eliminated.ruin))
        assert other.mean_deals == pytest.approx(eliminated.mean_deals)


def test_sweeps_that_are_cut_short_state_their_error(monkeypatch):
    truth = acey.outlook(goal=400).chance
    monkeypatch.setattr(chain, "_LARGEST_ELIMINATION", 0)
    monkeypatch.setattr(chain, "_MOST_MOVES_SWEPT", 20_000)
    rough = acey.outlook(goal=400)
    assert rough.chance < truth - 1e-6
    assert truth <= rough.chance + rough.error


def test_a_function_that_stops_betting_is_neither_rich_nor_ruined():
    def quits_at_three(situation):
        return 1 if situation.bankroll < 3 else 0

    outlook = acey.outlook(quits_at_three, bankroll=2, goal=10)
    assert (outlook.chance, outlook.mean_deals) == (0, None)
    assert outlook.ruin == pytest.approx(1 - (1 - (28 / 11) ** 2) / (1 - (28 / 11) ** 3))


def test_without_a_goal_only_the_reachable_bankrolls_matter():
    free = acey.outlook("bold", rules="basic", bankroll=3, deals=9)
    fenced = acey.outlook("bold", rules="basic", bankroll=3, deals=9, goal=3 * 2**9 + 1)
    assert (free.chance, free.error) == (None, 0)
    assert free.ruin == pytest.approx(fenced.ruin)


def test_games_that_outgrow_the_chain_are_covered_by_the_error(monkeypatch):
    monkeypatch.setattr(outlook_module, "MAX_OUTLOOK_BANKROLL", 2000)
    finer = acey.outlook(rules="basic", bankroll=20, deals=200)
    monkeypatch.setattr(outlook_module, "MAX_OUTLOOK_BANKROLL", 100)
    rough = acey.outlook(rules="basic", bankroll=20, deals=200)
    assert rough.ruin < finer.ruin < finer.ruin + finer.error < rough.ruin + rough.error


@pytest.mark.parametrize("deals", [None, 5])
def test_a_bankroll_that_covers_no_bet_is_already_ruined(deals):
    outlook = acey.outlook(rules="in-between", bankroll=1, goal=2, post=3, deals=deals)
    assert (outlook.chance, outlook.ruin, outlook.mean_deals) == (0, 1, 0)


def test_the_mean_length_follows_the_gamblers_ruin_formula():
    outlook, gain_per_deal = acey.outlook("always", bankroll=5, goal=9), (11 - 28) / 39
    assert outlook.mean_deals == pytest.approx((9 * outlook.chance - 5) / gain_per_deal)


@pytest.mark.parametrize(
    "options", [{"goal": 300}, {"goal": 300, "deals": 40}, {"goal": None, "deals": 40}]
)
def test_the_mean_length_agrees_with_simulation(options):
    mean = acey.simulate(2000, "bold", seed=1, **options).length.mean()
    assert acey.outlook("bold", **options).mean_deals == pytest.approx(mean, abs=4 * mean.stderr)


@pytest.mark.parametrize("rules", ["bank", "in-between", "red-dog"])
def test_a_function_is_told_the_deals_left(rules):
    table = {"rules": rules, "bankroll": 10, "goal": 25, "deals": 10}
    best, told = acey.plan(**table), set()

    def following(situation):
        try:
            told.add(situation.deals_left)
        except Exception:
            return 0
        return best.best_bet(situation)

    outlook = acey.outlook(following, **table)
    assert outlook.chance == pytest.approx(best.chance)
    assert told == set(range(1, 11))


@pytest.mark.parametrize("goal", [40, None])
def test_asking_on_every_deal_gives_what_one_chain_does(goal):
    def half(situation):
        return situation.largest_bet // 2 if situation.ev > 0 else 1

    table = {"bankroll": 6, "goal": goal, "deals": 9}
    once = acey.outlook(half, **table)
    each_deal = acey.outlook(lambda it: half(it) * (it.deals_left > 0), **table)
    assert each_deal.mean_deals == pytest.approx(once.mean_deals)
    for name, curve in once.columns().items():
        assert each_deal.columns()[name] == pytest.approx(curve)


@pytest.mark.parametrize("deals", [None, 30])
def test_a_random_function_is_simulated(deals, caplog):
    dice, table = random.Random(1), {"bankroll": 5, "goal": 8, "deals": deals}

    def dollar_or_pass(situation):
        assert (situation.deals_left is None) == (deals is None)
        return dice.choice([0, 1])

    outlook = acey.outlook(dollar_or_pass, games=300, seed=1, **table)
    assert (outlook.games, outlook.deals, outlook.to_json()["seed"]) == (300, deals, "1")
    assert "different answers" in caplog.text
    assert "not sampled" not in str(outlook)
    assert pickle.loads(pickle.dumps(outlook)) == outlook
    outlook.plot(Figure())
    if deals is None:
        always = acey.outlook("always", **table)
        assert outlook.chance == pytest.approx(always.chance, abs=4 * outlook.chance.stderr)
        mean = outlook.mean_deals
        assert mean == pytest.approx(2 * always.mean_deals, abs=4 * mean.stderr)


def test_a_function_that_remembers_its_last_bet_is_simulated():
    last = {"bankroll": 0, "bet": 1}

    def doubles_after_a_loss(situation):
        if situation.bankroll != last["bankroll"]:
            last["bet"] = 2 * last["bet"] if situation.bankroll < last["bankroll"] else 1
        last["bankroll"] = situation.bankroll
        return min(last["bet"], situation.largest_bet)

    assert acey.outlook(doubles_after_a_loss, goal=120, games=5).games == 5


def test_a_function_meets_the_starting_bankroll_first():
    met = []

    def half_of_the_start(situation):
        met.append(situation.bankroll)
        return min(met[0] // 2, situation.largest_bet) if situation.ev > 0 else 0

    table = {"bankroll": 10, "goal": 30, "deals": 12}
    flat = acey.outlook("flat", stake=5, **table)
    assert acey.outlook(half_of_the_start, **table).chance == flat.chance


def test_a_simulated_game_that_does_not_end_is_refused(monkeypatch):
    monkeypatch.setattr(outlook_module, "MAX_UNLIMITED_DEALS", 50)
    bets = itertools.chain([1], itertools.repeat(0))
    with pytest.raises(InputError, match="still going after 50 deals"):
        acey.outlook(lambda situation: next(bets))


def test_progress_rises_to_the_end():
    shares = []
    acey.outlook(goal=200, deals=20, progress=lambda done, total: shares.append(done / total))
    assert shares == sorted(shares)
    assert shares[-1] == 1


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"rules": "shoe"}, "no Markov chain"),
        ({"rules": "pot"}, "pot game cannot be computed"),
        ({"player": lambda situation: len(situation.cards)}, "no cards to show"),
        ({"player": type("Caller", (), {"__call__": id, "call_ace": id})()}, "follow the calls"),
        ({"player": lambda it: min(1, it.deals_left), "deals": 10**6}, "limit is 2,000,000"),
        ({"rules": "basic"}, "needs a goal"),
        ({"goal": 10**6}, r"limit of \$100,000"),
        ({"deals": 10**7}, "from 1 to 1,000,000"),
        ({"player": "kely"}, "Did you mean 'kelly'"),
        ({"stake": 5}, "is for the player 'flat'"),
        ({"player": "flat", "stake": 5, "rules": "red-dog"}, "ante fixes the stake"),
        ({"player": lambda situation: -1}, "must be from 0"),
        ({"player": lambda situation: 0.5}, "whole number"),
        ({"player": lambda situation: None}, "whole number"),
        ({"player": lambda situation: 1, "rules": "red-dog", "ante": 2}, "or 2 to raise"),
    ],
)
def test_what_cannot_be_computed_says_why(options, message):
    with pytest.raises(InputError, match=message):
        acey.outlook(**options)
