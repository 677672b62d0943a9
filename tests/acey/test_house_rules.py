"""The rules of home tables, against a statement of each that shares no code with `Hand`."""

import itertools
import random
from collections import Counter
from fractions import Fraction

import pytest

from cardlab import Card, InputError, acey
from cardlab.acey.events import Anted, Passed, Settled, Turned
from cardlab.acey.rules import RULE_BOOK

DECK = [rank for rank in range(1, 14) for _ in range(4)]


def events_of(game, choose):
    events = []
    while game.moves:
        events += game.play(choose(game))
    return events


@pytest.mark.parametrize("match", ["lose", "win", "push"])
def test_adjacent_calls_and_matches_agree_with_dealing_every_card(match):
    rules = {"rules": "deck", "adjacent": "call", "match": match, "post": 2}
    wins = []
    for first, second in itertools.permutations(range(1, 14), 2):
        thirds = Counter(DECK) - Counter([first, second])
        low, high = sorted((first, second))
        sides = {"higher": range(high + 1, 14), "lower": range(1, low)}
        chances = []
        for call, winners in sides.items() if high - low == 1 else [(None, range(low + 1, high))]:
            won = {rank: 1 if rank in winners else -1 for rank in thirds}
            won[low] = won[high] = {"lose": -2, "win": 1, "push": 0}[match]
            odds = acey.odds(Card(first), Card(second), call=call, **rules)
            assert odds.ev == Fraction(sum(won[rank] for rank in thirds.elements()), 50)
            assert odds.win == Fraction(sum(won[rank] == 1 for rank in thirds.elements()), 50)
            chances.append(odds.win)
        assert acey.odds(Card(first), Card(second), **rules).win == max(chances)
        wins.append(max(chances))
    assert acey.odds(**rules).win == sum(wins) / len(wins)


def test_known_values():
    assert acey.odds("6 7", rules="deck", adjacent="call", call="higher").win == Fraction(24, 50)
    assert acey.odds("4 9", match="win").win == Fraction(6, 13)


@pytest.mark.parametrize("ace", ["low", "high", "call"])
def test_called_adjacent_cards_have_a_row_for_each_offer(ace):
    rows = acey.odds(adjacent="call", ace=ace).spreads
    labels = [row.label for row in rows if row.between == 0]
    assert len(set(labels)) == len(labels) > 1
    assert all(label.startswith("adjacent ") for label in labels)


def test_an_ace_beside_a_two_takes_both_calls():
    rules = {"rules": "in-between", "adjacent": "call"}
    assert acey.odds("A 2", call="low", **rules).win == Fraction(44, 50)
    assert acey.odds("A 2", call="lower", **rules).win == 0
    assert acey.odds("A K", call="high, higher", **rules).win == 0


def test_adjacent_cards_are_called_in_play_and_every_result_has_its_reason():
    game = acey.start("deck", seed=2, adjacent="call", match="push", deals=150, bankroll=999)
    events = events_of(game, lambda game: 1 if 1 in game.moves else game.moves[0])
    reasons = [event.reason for event in events if isinstance(event, Settled)]
    for words in ("is higher than", "is not higher than", "a match is a push"):
        assert any(words in reason for reason in reasons)
    assert not any("No rank lies" in reason for reason in reasons)


def test_the_table_limit_holds_everywhere():
    assert acey.advise("A K", max_bet=5).bet == 5
    assert acey.advise("A K", max_bet=5, goal=110, deals=2).bet == 5
    assert acey.outlook("bold", max_bet=3, goal=130).ruin == pytest.approx(
        acey.outlook(lambda it: min(3, it.bankroll, 130 - it.bankroll) * (it.ev > 0), goal=130).ruin
    )
    game = acey.start(seed=1, max_bet=5)
    game.play("deal")
    with pytest.raises(InputError, match=r"is \$5: that is the table's limit"):
        game.play(6)
    assert game.play("all")[-1].stake == 5
    with pytest.raises(InputError, match="max_bet must be at least the ante"):
        acey.Rules(ante=5, max_bet=4)


@pytest.mark.parametrize("seed", range(5))
def test_a_game_can_end_when_the_pot_is_won_and_no_money_is_lost(seed):
    game = acey.start("pot", seed=seed, player="bold", empty_pot="end", deals=1000)
    *earlier, won, ended = events_of(game, lambda game: game.hint().move)
    assert not any(isinstance(event, Anted) for event in earlier)
    assert (won.outcome, game.outcome, sum(game.view.bankrolls)) == ("win", "pot-won", 400)
    assert "the pot was won" in ended.text


@pytest.mark.parametrize("preset", ["bank", "deck", "shoe", "in-between", "red-dog", "pot"])
def test_with_the_third_card_always_turned_a_seed_deals_the_same_cards_whatever_is_bet(preset):
    def cards(choose, third_card):
        rules = {"bankroll": 1000, "max_bet": 2, "adjacent": "push", "third_card": third_card}
        game = acey.start(preset, seed=7, deals=80, **rules)
        return [event.card for event in events_of(game, choose) if isinstance(event, Turned)]

    lots = random.Random(1)
    players = [lambda g: g.moves[0], lambda g: g.moves[-1], lambda g: lots.choice(g.moves)]
    passing, betting, mixed = (cards(choose, "always") for choose in players)
    assert passing == betting == mixed
    assert cards(players[0], "bet") != passing


def test_a_pass_shows_the_third_card_and_costs_nothing():
    game = acey.start(seed=1, third_card="always")
    game.play("deal")
    assert list(map(type, game.play("pass"))) == [Turned, Passed]
    assert (len(game.view.cards), game.view.bankroll) == (3, 100)


@pytest.mark.parametrize(
    ("rules", "warning"),
    [
        ({"pair_payout": 5}, "pair_payout has no effect, because pairs are redealt."),
        ({"pair_post": 5, "pair": "push"}, "pair_post has no effect, because pairs push."),
        ({"post": 2, "match": "win"}, "post has no effect, because a match wins."),
        ({"empty_pot": "end"}, "empty_pot has no effect, because there is no pot"),
        ({"max_bet": 5, "ante": 1}, "max_bet has no effect, because the ante fixes"),
        ({"rules": "in-between", "match": "win"}, None),
        ({"rules": "red-dog", "pair_payout": 5}, None),
    ],
)
def test_a_setting_with_no_effect_is_named(rules, warning, caplog):
    acey.odds(**rules)
    assert [message[: len(warning or "")] for message in caplog.messages] == [warning] * bool(
        warning
    )


def test_rules_resolved_together_warn_only_of_what_affects_none_of_them(caplog):
    def resolved(*matches):
        return RULE_BOOK.resolve_together((None, {"post": 2, "match": each}) for each in matches)

    assert [(rules.post, rules.match) for rules in resolved("lose", "win")] == [
        (2, "lose"),
        (2, "win"),
    ]
    assert not caplog.messages
    resolved("win", "push", "win")
    assert caplog.messages == ["post has no effect, because a match wins or a match is a push."]
