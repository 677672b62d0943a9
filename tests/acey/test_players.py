import pytest

from cardlab import InputError, acey


def test_a_function_sees_the_two_cards_and_those_gone():
    situations = []

    def watcher(situation):
        situations.append(situation)
        return 0

    acey.simulate(1, watcher, rules="shoe", pair="play", deals=25, seed=1)
    gone = []
    for situation in situations:
        assert situation.seen == tuple(gone)
        gone += situation.cards
        low, high = sorted(card.rank for card in situation.cards)
        winners = 4 * max(0, high - low - 1) - sum(low < card.rank < high for card in gone)
        assert situation.win * (52 - len(gone)) == winners
    assert len(set(gone)) == 50


def test_a_function_at_a_pot_sees_the_pot_and_every_bankroll():
    def greedy(situation):
        assert situation.pot + sum(situation.view.bankrolls) == 400
        assert situation.largest_bet <= situation.pot
        return situation.largest_bet if situation.ev > 0 else 0

    mine, bold = (acey.simulate(5, player, rules="pot", seed=1) for player in (greedy, "bold"))
    assert (mine.largest_pot, mine.bankroll) == (bold.largest_pot, bold.bankroll)


class Contrary:
    def __init__(self):
        self.calls = set()

    def __call__(self, situation):
        self.calls |= {situation.view.ace_call, situation.view.pair_call}
        return 0

    def call_ace(self, view):
        assert len(view.cards) == 1
        return "high"

    def call_pair(self, view):
        return "lower"


def test_a_player_may_make_the_calls():
    player = Contrary()
    acey.simulate(1, player, rules="in-between", deals=300, seed=1)
    assert player.calls == {None, "high", "lower"}
    player.call_ace = lambda view: "sideways"
    with pytest.raises(InputError, match="call_ace must be low or high"):
        acey.simulate(1, player, rules="in-between", deals=300, seed=1)
