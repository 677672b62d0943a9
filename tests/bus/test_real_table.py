import pytest

from cardlab import InputError, bus
from cardlab.bus.real_table import RealTable
from cardlab.core.cards import read_cards


def table_of(table="", seen="", **rules):
    return RealTable(bus.start(**rules).rules, read_cards(table), read_cards(seen))


@pytest.mark.parametrize("shuffle", ["empty", "attempt", "card"])
@pytest.mark.parametrize("seed", range(4))
def test_it_follows_a_game_card_by_card(shuffle, seed):
    game = bus.start(seed=seed, ranks=3, ties="redraw,lose", shuffle=shuffle)
    real = RealTable(game.rules, (), ())
    while game.moves:
        assert (real.view, real.gone) == (game.view, game.view.seen)
        guess, told = game.moves[game.cards % 2], []
        events = game.play(guess)
        for card in (event.card for event in events if event.card):
            turn = real.after(guess, card)
            told, real = [*told, *turn.events], turn.next
        assert tuple(told) == events
    assert (turn.verdict, real.table) == ("won", ())


def test_cashing_out_keeps_the_count():
    turn = table_of("9s", "2h", payouts="2,3,4,20").after("cash out")
    assert (turn.verdict, turn.next.table, turn.next.gone) == (
        "cashed-out",
        (),
        read_cards("2h 9s"),
    )


@pytest.mark.parametrize(
    ("guess", "card", "message"),
    [
        ("higher", "7h", "red or black"),
        ("cash-out", "", "red or black"),
        ("red", "7", "with its suit"),
        ("red", "2h", "not in this deck"),
        ("red", "ah", "already been turned"),
    ],
)
def test_impossible_turns(guess, card, message):
    with pytest.raises(InputError, match=message):
        table_of(seen="ah", ranks=8).after(guess, card)
