from cardlab.acey.accounts import PotAccounts
from cardlab.acey.rules import read_rules


def pot_after(changes, limit=100, lot=0, **house_rules):
    accounts = PotAccounts(read_rules("pot", house_rules), limit, lambda seats: lot)
    for change in changes:
        accounts.settle(change)
    return accounts


def test_everyone_antes_at_the_start_and_when_the_pot_is_empty():
    assert (pot_after([]).bankrolls, pot_after([]).pot) == ([99] * 4, 4)
    assert (pot_after([3]).pot, pot_after([3]).antes) == (1, ())
    emptied = pot_after([-6, 10])
    assert (emptied.bankrolls, emptied.pot, emptied.largest_pot) == ([92, 108, 98, 98], 4, 10)


def test_a_short_seat_antes_what_it_has_and_is_then_passed_over():
    accounts = pot_after([0, -6, 0, 18], bankroll=10, pot_ante=3)
    assert (accounts.antes, accounts.bankrolls) == ((3, 1, 3, 3), [4, 0, 4, 22])
    accounts.settle(0)
    assert accounts.seat == 2


def test_it_ends_when_fewer_than_two_have_money():
    accounts = pot_after([-4, 0, -4], bankroll=5, seats=3, lot=2)
    assert (accounts.outcome, accounts.broke) == ("too-few-players", [0, 2])
    assert (accounts.shares, accounts.bankrolls, accounts.pot) == ((4, 3, 4), [4, 7, 4], 0)


def test_nobody_antes_after_the_last_deal():
    accounts = pot_after([0, 4], limit=2)
    assert (accounts.outcome, accounts.bankrolls) == ("limit", [99, 103, 99, 99])


def test_the_odd_dollars_favour_no_seat():
    shares = [pot_after([-3], limit=1, lot=lot).shares for lot in range(4)]
    assert list(map(sum, zip(*shares, strict=True))) == [7] * 4
