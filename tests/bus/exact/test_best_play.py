import functools
import itertools
import random
from fractions import Fraction

import pytest
from bus.oracle import OPTIONS, TIES, Oracle

from cardlab import Card, bus
from cardlab.core.cards import SUITS


@pytest.mark.parametrize("prizes", [(2, 3, 4, 20), (1, 2, 7, 20), (0, 0, 0, 1), (5, 4, 3, 2)])
@pytest.mark.parametrize("ties", TIES)
def test_best_play_against_brute_force(ties, prizes):
    rules = {"ranks": 3, "ties": ties, "shuffle": "card" if prizes[0] == 1 else "attempt"}
    oracle = Oracle(**rules)
    expected = max(oracle.values([oracle.full], prizes=prizes).values())
    odds = bus.odds(player="best", payouts=prizes, **rules)
    assert odds.payout == odds.player_payout == expected
    assert bus.advise(payouts=prizes, **rules).options[0].payout == expected


def test_the_likeliest_guess_is_not_always_the_best():
    def mean_drinks(player, **rules):
        return bus.odds(player=player, shuffle="attempt", **rules).drinks.mean()

    assert mean_drinks("best") == mean_drinks("smart") == Fraction(11707, 788)
    assert mean_drinks("smart", drinks="1,1,10,1") == Fraction(333883, 10244)
    assert mean_drinks("best", drinks="1,1,10,1") == Fraction(1624799, 49972)
    assert mean_drinks("best", drinks="0,0,1,0") < mean_drinks("smart", drinks="0,0,1,0") * 2 / 3


def endings_of_every_policy(oracle, ranks):
    """For each way to guess by the ranks on the table, the chances of 0 to 4 right answers."""

    @functools.cache
    def endings(table, guess):
        """From `table`, by the ranks that follow it, or by the right answers if it ends."""
        cards = oracle.drawable(table, oracle.full - set(table))[1]
        chances = {}
        for card in cards:
            onward = (*table, card) if len(table) < 3 else 4
            ending = onward if oracle.wins(table, guess, card) else len(table)
            chances[ending] = chances.get(ending, 0) + 1 / len(cards)
        return chances

    @functools.cache
    def from_here(table, guesses):
        """`guesses` has that for this table, then one for each rank that may come next."""
        new_suit = min({0, 1, 2, 3} - {card[1] for card in table})
        total = [0] * 5
        for ending, chance in endings(table, guesses[0] if guesses else new_suit).items():
            if isinstance(ending, int):
                total[ending] += chance
            else:
                later = from_here(ending, guesses[1 + ending[-1][0] :][:1])
                total = [ours + chance * theirs for ours, theirs in zip(total, later, strict=True)]
        return total

    plans = list(itertools.product(OPTIONS[1], *[OPTIONS[2]] * ranks))
    by_first_rank = [[from_here(((rank, 1, 0),), plan) for plan in plans] for rank in range(ranks)]
    for policy in itertools.product(*by_first_rank):
        yield [1 / 2, *(sum(each[right] for each in policy) / ranks / 2 for right in range(1, 5))]


@pytest.mark.parametrize("ties", TIES)
def test_no_policy_costs_fewer_drinks(ties):
    ranks = 3
    policies = [ends for ends in endings_of_every_policy(Oracle(ranks, ties), ranks) if ends[4]]
    for drinks in ([1, 1, 1, 1], [1, 1, 10, 1], [0, 0, 9, 0], [7, 0, 3, 1], [0, 9, 0, 0]):
        fewest = min(
            sum(price * missed for price, missed in zip(drinks, ends, strict=False)) / ends[4]
            for ends in policies
        )
        odds = bus.odds(player="best", ranks=ranks, ties=ties, drinks=drinks)
        assert odds.drinks.mean() == pytest.approx(fewest, rel=1e-12)


@pytest.mark.parametrize("has_suits", [True, False])
@pytest.mark.parametrize("prices", [{"payouts": (2, 3, 6, 20)}, {"drinks": (1, 0, 9, 2)}])
@pytest.mark.parametrize("ties", TIES)
def test_a_used_deck_against_brute_force(ties, prices, has_suits):
    oracle, shuffler = Oracle(4, ties, "empty"), random.Random(ties)
    rules = bus.Rules(ranks=4, ties=ties, **prices)
    stakes = {"prizes": rules.payouts}
    if not rules.payouts:
        new_attempt = bus.odds(rules, player="best").drinks.mean()
        stakes = {"misses": [price + new_attempt for price in rules.drinks]}
    for used, showing in itertools.product((4, 8, 11, 13, 14, 15), (0, 1) if has_suits else (1,)):
        gone = shuffler.sample(sorted(oracle.full), used)
        named = [Card(rules.ladder[height], SUITS[suit]) for height, suit, _ in gone]
        decks = [oracle.full - set(gone)]
        if not has_suits:
            named[:2] = (Card(card.rank) for card in named[:2])
            pool = decks[0] | set(gone[:2])
            decks = [
                pool - {first, second}
                for first, second in itertools.permutations(pool, 2)
                if (first[0], second[0]) == (gone[0][0], gone[1][0])
            ]
        expected = oracle.values(decks, tuple(gone[used - showing :]), **stakes)
        advice = bus.advise(named[used - showing :], seen=named[: used - showing], rules=rules)
        found = {it.guess: it.payout if rules.payouts else -it.drinks for it in advice.options}
        assert found == expected


def test_of_guesses_that_cost_the_same_the_likelier_is_best():
    assert bus.odds(player="best", drinks="0,0,0,0").win == bus.odds(player="observant").win
    advice = bus.advise("K", drinks="0,0,0,1", shuffle="attempt")
    higher, lower = advice.options
    assert (higher.drinks, advice.equally_good) == (lower.drinks, ("lower",))
