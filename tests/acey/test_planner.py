import dataclasses
import functools
import itertools
from collections import Counter
from fractions import Fraction

import numpy as np
import pytest

from cardlab import InputError, acey
from cardlab.acey.bench import workload
from cardlab.acey.offers import spreads, unseen_counts
from cardlab.acey.rules import RANKS, RULE_BOOK, Hand, read_rules
from cardlab.runs.timing import signature


def brute_force(rules):
    """Exact best chances over every card, call and bet, assuming nothing about which are good."""

    @functools.cache
    def choices(first, second, ace_call):
        hand = Hand(rules, first, second, ace_call)
        counts = unseen_counts(rules, [first, second])
        found = []
        for call in ("higher", "lower") if hand.is_called_pair else (None,):
            called = dataclasses.replace(hand, pair_call=call)
            stakes_won = Counter()
            for third, count in zip(RANKS, counts, strict=True):
                stakes_won[called.stakes_won(called.outcome(third))] += Fraction(count, sum(counts))
            found.append((frozenset(stakes_won.items()), hand.worst, hand.takes_bets))
        return found

    @functools.cache
    def by_bet(choice, bankroll, deals):
        results, worst, takes_bets = choice
        bets = {0, rules.ante} if rules.ante else range(bankroll + 1)
        return {
            bet: sum(
                p * chance(bankroll + won * (rules.ante + bet), deals - 1) for won, p in results
            )
            for bet in bets
            if not bet or (takes_bets and (rules.ante + bet) * worst <= bankroll)
        }

    @functools.cache
    def chance(bankroll, deals):
        if rules.ending(bankroll) or not deals:
            return Fraction(rules.ending(bankroll) == "goal")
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
    ("preset", "flags"),
    [
        ("bank", {}),
        ("deck", {"ace": "call", "post": 2}),
        ("in-between", {}),
        ("in-between", {"post": 4, "pair_post": 2}),
        ("red-dog", {}),
        ("red-dog", {"ante": 0}),
        ("in-between", {"ante": 1}),
    ],
)
def test_the_planner_agrees_with_brute_force(preset, flags):
    rules = read_rules(preset, {"bankroll": 6, "goal": 11, **flags})
    chance, by_bet = brute_force(rules)
    assert acey.plan(3, rules=rules).chances == pytest.approx([chance(6, n) for n in range(4)])
    for high, deals in itertools.product((5, 8, 10), (1, 2, 3)):
        chances = by_bet(2, high, 6, deals)
        advice = acey.advise(2, high, deals=deals, rules=rules)
        assert advice.chance == pytest.approx(max(chances.values()))
        assert advice.bet == min(bet for bet in chances if chances[bet] == max(chances.values()))


@pytest.mark.parametrize(
    "rules",
    [
        RULE_BOOK.presets["bank"],
        RULE_BOOK.presets["in-between"],
        acey.Rules(payouts=(50, 7, 2), post=10),
    ],
    ids=str,
)
def test_dismissing_bets_in_blocks_loses_nothing(rules):
    goal, deals = 333, 8
    chances = np.eye(goal + 1)[goal]
    for _ in range(deals):
        now = np.eye(goal + 1)[goal]
        for row in spreads(rules):
            held, bet = np.ogrid[:goal, :goal]
            weighed = sum(
                count / row.offer.cards * chances[np.clip(held + won * bet, 0, goal)]
                for won, count in row.offer.results()
            )
            now[:goal] += float(row.share) * (weighed * (bet * row.offer.worst <= held)).max(1)
        chances = now
    planned = acey.plan(deals, rules=rules, goal=goal)._chances[deals]
    assert planned == pytest.approx(chances, rel=1e-12)


def test_the_way_from_100_to_5000_and_its_bench_signature():
    billionths = workload().run()
    assert [round(billionths[n] / 1e9, 6) for n in (50, 100, 300)] == [0.110224, 0.244926, 0.702796]
    assert signature(billionths) == "ec2b16c394be"


def test_playing_the_plan_reaches_its_chance():
    flags = {"rules": "in-between", "bankroll": 20, "goal": 60}
    plan = acey.plan(10, **flags)
    played = acey.simulate(1500, plan.best_bet, deals=10, seed=1, **flags).chance
    assert played == pytest.approx(plan.chance, abs=3 * played.stderr)
    assert acey.outlook("kelly", deals=10, **flags).chance < plan.chance - 6 * played.stderr
    with pytest.raises(InputError, match="at most 10 deals"):
        acey.simulate(1, plan.best_bet, **flags)


@pytest.mark.parametrize(
    ("cards", "flags", "bet"),
    [
        ("A K", {"bankroll": 13}, 9),
        ("A 9", {"bankroll": 5}, 1),
        ("A 8", {}, 0),
        ("A K", {"bankroll": 4999}, 3460),
        ("A K", {"rules": "in-between"}, 32),
        ("A K", {"rules": "in-between", "bankroll": 1}, 0),
        ("2 10", {"rules": "red-dog"}, 1),
        ("5 5", {"rules": "red-dog"}, 0),
        ("A K", {"bankroll": 4990, "deals": 1}, 10),
        ("A K", {"deals": 1}, 0),
    ],
)
def test_advice(cards, flags, bet):
    assert acey.advise(cards, **flags).bet == bet


@pytest.mark.parametrize(
    ("deals", "flags", "message"),
    [
        (10, {"rules": "shoe"}, "every card left in the shoe"),
        (10, {"rules": "basic"}, "needs a goal"),
        (10, {"bankroll": 5000}, "already at the goal"),
        (10, {"goal": 10**9}, r"limit on the goal is \$100,000"),
        (10**9, {}, "limit is 5,000 deals"),
        (0, {}, "deals must be from 1"),
    ],
)
def test_what_cannot_be_planned_says_why(deals, flags, message):
    with pytest.raises(InputError, match=message):
        acey.plan(deals, **flags)
