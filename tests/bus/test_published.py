"""The figures in Alex Beals, "Getting back on the bus", and the answers to what it leaves open."""

from collections import Counter
from fractions import Fraction as F  # noqa: N817

import pytest

from cardlab import Card, bus
from cardlab.bus.players import dumb
from cardlab.core.cards import SUITS


def test_classic():
    odds = bus.odds(at_least=676)
    assert odds.stages == (F(1, 2), F(160, 221), F(197, 300), F(1, 4))
    assert odds.win == F(197, 3315)
    assert (odds.drinks.mean(), odds.drinks.median()) == (F(3118, 197), 11)
    assert (odds.cards.mean(), odds.cards.median()) == (F(13921, 394), 25)
    assert str(odds.at_least) == "1 in 879.9 million"


@pytest.mark.slow
@pytest.mark.parametrize("player", ["dumb", "smart"])
def test_using_up_13_running_decks(player):
    tail = bus.odds(player=player, shuffle="empty", at_least=676, seed=1).at_least
    assert tail.chance.stderr < tail.chance / 100
    if player == "dumb":
        assert 1 / tail.chance == pytest.approx(852e6, rel=0.015)


def test_the_working():
    working = bus.odds(explain=True).working
    assert [row.cases for row in working.by_gap] == [13] * 6 + [12, 10, 8, 6, 4, 2]
    assert [row.guess for row in working.by_gap] == ["outside"] * 6 + ["inside"] * 6
    assert [row.chance * 51 for row in working.by_rank[:7]] == [48, 44, 40, 36, 32, 28, 24]
    assert working.cards_per_attempt == F(13921, 6630)


def test_observant():
    assert bus.odds(player="observant").win == F(788, 12495)


def test_the_older_rules():
    odds = bus.odds(ties="higher-inside")
    assert odds.win == F(149, 2210)
    assert (round(odds.cards.mean()), round(odds.drinks.mean())) == (32, 14)


def test_schedule_1():
    odds = bus.odds("schedule-1")
    assert odds.payout == F(18019, 12495)
    cashing_out = [(line.stage, line.case) for line in odds.policy.lines if line.move == "cash out"]
    assert cashing_out == [(1, "9"), (2, "5"), (2, "6")]


def test_a_tie_that_counts_as_inside_at_question_3_only():
    assert bus.odds(ranks=8, ties="lose,inside").win == F(23, 372)


def test_always_calling_red_and_then_hearts_does_worse():
    def creature_of_habit(view):
        return {0: "red", 3: "hearts"}.get(view.stage) or dumb(view)

    assert bus.odds(player=creature_of_habit).win == F(3152, 54145)


def passing(view):
    """Each card that the dumb player may get right, and the chance of that in halves."""
    guesses = dumb(view)
    for card, _ in view.unseen():
        if hits := len(set(guesses) & set(view.rules.right_guesses(view.table, card))):
            yield card, 2 * hits // len(guesses)


@pytest.mark.parametrize(
    ("cards_before_the_shuffle", "second", "third"),
    [(1, F(120, 169), F(197, 306)), (2, F(160, 221), F(197, 312))],
)
def test_a_shuffle_in_mid_attempt(cards_before_the_shuffle, second, third):
    rules = bus.Rules(shuffle="empty")

    def view_of(*table):
        last = table[:cards_before_the_shuffle]
        view = bus.View.of(rules, seen=[card for card in rules.pack if card not in last])
        for card in table:
            view = view.after(card)
        return view

    pairs = Counter()
    for first in (Card(rank, SUITS[0]) for rank in rules.ladder):
        view = view_of(first) if cards_before_the_shuffle == 1 else bus.View.of(rules).after(first)
        for card, halves in passing(view):
            pairs[first, card] += F(halves, 2 * 13 * (52 - len(view.seen)))
    assert pairs.total() == second
    views = {pair: view_of(*pair) for pair in pairs}
    passed = sum(pairs[pair] * view.chances()[dumb(view)[0]] for pair, view in views.items())
    assert passed / second == third


@pytest.mark.parametrize(
    ("player", "means", "medians"),
    [("dumb", (35.36, 15.84), (25, 11)), ("smart", (26.11, 10.77), (22, 9))],
)
def test_a_running_deck(player, means, medians):
    result = bus.simulate(2e6, player=player, seed=1, threads=1)
    for distribution, mean, median in zip(
        (result.cards, result.drinks), means, medians, strict=True
    ):
        assert distribution.mean() == pytest.approx(mean, abs=0.01 + 3 * distribution.mean().stderr)
        assert distribution.median() == median
