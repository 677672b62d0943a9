import dataclasses
import functools
import itertools
from collections import Counter
from fractions import Fraction

import pytest

from cardlab import InputError, acey
from cardlab.acey.exact.offers import unseen_counts
from cardlab.acey.hand import Hand
from cardlab.acey.rules import RANKS, read_rules


def brute_force(rules):
    """Exact best chances over every card, call and bet, assuming nothing about which are good."""

    @functools.cache
    def choices(first, second, ace_call):
        hand = Hand(rules, first, second, ace_call)
        counts = unseen_counts(rules, [first, second])
        found = []
        for call in ("higher", "lower") if hand.is_called else (None,):
            called = dataclasses.replace(hand, pair_call=call)
            stakes_won = Counter()
            for third, count in zip(RANKS, counts, strict=True):
                stakes_won[called.stakes_won(called.verdict(third))] += Fraction(count, sum(counts))
            found.append((frozenset(stakes_won.items()), hand.worst, hand.takes_bets))
        return found

    @functools.cache
    def by_bet(choice, bankroll, deals):
        results, worst, takes_bets = choice
        bets = {0, rules.ante} if rules.ante else range((rules.max_bet or bankroll) + 1)
        return {
            bet: sum(
                p * chance(bankroll + won * (rules.ante + bet), deals - 1) for won, p in results
            )
            for bet in bets
            if not bet or (takes_bets and (rules.ante + bet) * worst <= bankroll)
        }

    @functools.cache
    def chance(bankroll, deals):
        if rules.outcome(bankroll) or not deals:
            return Fraction(rules.outcome(bankroll) == "goal")
        chances = []
        for ace_call in ("low", "high") if rules.ace == "call" else (None,):
            total = ways = 0
            for first, second in itertools.product(RANKS, RANKS):
                call = ace_call if first == 1 else None
                if not Hand(rules, first, second, call).is_redealt:
                    weight = unseen_counts(rules, [first])[second - 1]
                    options = choices(first, second, call)
                    total += weight * max(max(by_bet(c, bankroll, deals).values()) for c in options)
                    ways += weight
            chances.append(total / ways)
        return max(chances)

    return chance, lambda a, b, *position: by_bet(choices(a, b, None)[0], *position)


@pytest.mark.parametrize(
    ("preset", "options"),
    [
        ("bank", {}),
        ("deck", {"ace": "call", "post": 2}),
        ("in-between", {}),
        ("in-between", {"post": 4, "pair_post": 2}),
        ("deck", {"pair": "play"}),
        ("red-dog", {}),
        ("red-dog", {"ante": 0}),
        ("in-between", {"ante": 1}),
        ("in-between", {"adjacent": "call"}),
        ("in-between", {"match": "win", "post": 4}),
        ("bank", {"match": "push", "adjacent": "call"}),
        ("deck", {"max_bet": 2}),
    ],
)
def test_the_planner_agrees_with_brute_force(preset, options):
    rules = read_rules(preset, {"bankroll": 6, "goal": 11, **options})
    chance, by_bet = brute_force(rules)
    assert acey.plan(3, rules=rules).chances == pytest.approx([chance(6, n) for n in range(4)])
    for high, deals in itertools.product((5, 8, 10), (1, 2, 3)):
        chances = by_bet(2, high, 6, deals)
        advice = acey.advise(2, high, deals=deals, rules=rules)
        assert advice.chance == pytest.approx(max(chances.values()))
        assert advice.bet == min(bet for bet in chances if chances[bet] == max(chances.values()))


def test_playing_the_plan_reaches_its_chance():
    options = {"rules": "in-between", "bankroll": 20, "goal": 60}
    plan = acey.plan(10, **options)
    played = acey.simulate(1000, plan.best_bet, deals=10, seed=1, **options).chance
    assert played == pytest.approx(plan.chance, abs=3 * played.stderr)
    assert acey.outlook("kelly", deals=10, **options).chance < plan.chance - 5 * played.stderr
    with pytest.raises(InputError, match="at most 10 deals"):
        acey.simulate(1, plan.best_bet, **options)


@pytest.mark.parametrize(
    ("deals", "options", "message"),
    [
        (10, {"rules": "shoe"}, "every card left in the shoe"),
        (10, {"rules": "pot", "goal": 200}, "pot game cannot be planned"),
        (10, {"rules": "basic"}, "needs a goal"),
        (10, {"bankroll": 5000}, "already at the goal"),
        (10, {"goal": 10**9}, r"limit on the goal is \$100,000"),
        (10**9, {}, "limit is 5,000 deals"),
        (0, {}, "deals must be from 1"),
    ],
)
def test_what_cannot_be_planned_says_why(deals, options, message):
    with pytest.raises(InputError, match=message):
        acey.plan(deals, **options)


def test_a_goal_out_of_reach_is_explained_instead_of_tabulated():
    rules = {"bankroll": 10, "goal": 100, "max_bet": 2}
    hopeless = str(acey.plan(5, **rules))
    assert "out of reach" in hopeless
    assert "The best bet" not in hopeless
    assert "out of reach" in str(acey.advise(3, "K", deals=5, **rules))
    assert "The best bet" in str(acey.plan(12, **rules))  # $80 is near enough
    for answer in (acey.plan(45, **rules), acey.advise(3, "K", deals=45, **rules)):
        assert "out of reach" not in str(answer)


def test_the_player_plan_is_sent_to_the_commands_that_have_it():
    for command in (acey.outlook, acey.simulate):
        with pytest.raises(InputError, match="only for 'compare'"):
            command(player="plan", deals=5)
