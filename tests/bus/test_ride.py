import pytest

from cardlab import bus
from cardlab.bus.ride import Ride
from cardlab.core.cards import read_cards


@pytest.mark.parametrize(
    ("cards", "guess", "ties", "text"),
    [
        ("4s", "red", "lose", "4♠: red is wrong. It is black. Take 1 drink."),
        ("7h 3s", "higher", "lose", "3♠: higher is wrong. It is lower than 7♥. Take"),
        ("7h as", "higher", "lose", "It is lower than 7♥, since aces are low."),
        ("7h 7s", "higher", "lose", "It ties with 7♥, and ties lose."),
        ("7h 7s", "lower", "higher-inside", "It ties with 7♥, and ties count as higher."),
        ("7h 7s", "lower", "win", "7♠: lower is right. It ties with 7♥, and ties win."),
        ("7h 7s", "lower", "redraw", "7♠ ties with 7♥, so it goes back in the deck."),
        ("7h 9s 9d", "inside", "lose,outside", "It ties with 9♠, and ties count as outside."),
        ("7h 9s kd", "inside", "lose", "It is outside 7♥ and 9♠."),
        ("7h 9s 8d 7c", "hearts", "lose", "7♣: hearts is wrong. It is a club."),
    ],
)
def test_an_event_says_why(cards, guess, ties, text):
    *table, card = read_cards(cards)
    ride = Ride(bus.View.of(bus.Rules(ties=ties, shuffle="empty"), table, table))
    assert text in ride.turn(guess, card)[0].text
