import pytest

from cardlab import InputError
from cardlab.acey.money import read_bet, read_raise


@pytest.mark.parametrize(
    ("typed", "bet"),
    [
        ("$25", 25),
        (" 25$ ", 25),
        ("1,000", 1000),
        ("ALL", 1001),
        ("half", 500),
        ("pass", 0),
        (7, 7),
    ],
)
def test_bets_are_read_as_typed(typed, bet):
    assert read_bet(typed, 1001, "that is all") == bet


@pytest.mark.parametrize("typed", ["-5", "-$5", "$-5", "2.5", "1002", "", "yes", "nan", None, True])
def test_what_is_no_legal_bet_is_refused(typed):
    with pytest.raises(InputError):
        read_bet(typed, 1001, "that is all")


def test_a_raise_is_the_ante_or_nothing():
    assert [read_raise(typed, 5) for typed in ("YES", "$5", "n", 0)] == [5, 5, 0, 0]
    with pytest.raises(InputError, match=r"exactly \$5"):
        read_raise("3", 5)
