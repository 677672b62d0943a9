import pytest

from cardlab import InputError, acey


@pytest.mark.parametrize(
    ("cards", "options", "bet"),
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
        ("A K", {"rules": "pot", "pot": 12}, 12),
        ("A K", {"rules": "pot", "pot": "$500"}, 32),
        ("A K", {"pot": 7}, 7),
        ("5 9", {"rules": "pot", "pot": 12}, 0),
    ],
)
def test_advice(cards, options, bet):
    assert acey.advise(cards, **options).bet == bet


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"rules": "pot"}, "say how much it holds"),
        ({"rules": "pot", "pot": 0}, "pot must be from 1"),
        ({"rules": "pot", "deals": 5}, "cannot be planned"),
        ({"pot": 5, "deals": 5}, "cannot be planned"),
        ({"rules": "red-dog", "pot": 5}, "ante must be 0"),
    ],
)
def test_advice_at_a_pot_says_what_it_needs(options, message):
    with pytest.raises(InputError, match=message):
        acey.advise("A K", **options)


def test_passing_good_cards_for_want_of_money_says_so():
    poor, rich = (acey.advise("3 K", rules="pot", pot=12, bankroll=held) for held in (1, 2))
    assert (poor.bet, rich.bet) == (0, 1)
    assert "cannot cover" in poor.to_markdown()
    assert "cannot cover" not in rich.to_markdown()
