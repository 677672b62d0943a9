import itertools

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardlab import InputError, beggar
from cardlab.beggar.replay.frames import frames_from
from cardlab.beggar.rules import Position, Rules, dealt, play_trick, tricks_from

deals = st.lists(st.text("---JQKA5", min_size=1, max_size=9), min_size=2, max_size=10).map("/".join)


def summary(deal, **options):
    game = beggar.play(deal, **options)
    return game.winner, game.cards, game.tricks


@pytest.mark.parametrize(
    ("deal", "expected"),
    [
        ("-/-", (2, 2, 1)),  # the leader must lay again and cannot
        ("J/-", (1, 2, 1)),  # a last court card keeps its player in
        ("A/--", (1, 3, 1)),  # an unfinished trick counts
        ("J/Q-", (2, 2, 1)),
        ("J--/--", (1, 5, 2)),  # the winner leads
        ("5/------", (1, 8, 2)),
        ("K/-/--", (1, 4, 1)),  # the third player pays the rest of the second's debt
        ("-/J/--", (2, 6, 2)),
    ],
)
def test_games_worked_by_hand(deal, expected):
    assert summary(deal) == expected


def test_the_pile_goes_under_the_winner_in_the_order_played():
    trick = play_trick(Position.of("-Q-K/-J--"))
    assert (trick.pile, trick.seats, trick.finished) == ("--QJ-", (0, 1, 0, 1, 0), True)
    assert trick.after == Position(("K", "----QJ-"), leader=1)


def test_earlier_seats_get_the_odd_cards():
    assert dealt("JQKA-JQK", 3).hands == ("JQK", "A-J", "QK")


@given(deals)
def test_no_card_is_made_or_lost(deal):
    for trick in itertools.islice(tricks_from(Position.of(deal)), 50):
        assert sorted(str(trick.after)) == sorted(deal)
        assert trick.after.hands[trick.winner].endswith(trick.pile)


@pytest.mark.parametrize(
    ("deal", "house_rules", "expected"),
    [
        ("casella-2024", {"pile": "reversed"}, (1, 141, 21)),
        ("kleber-1999", {"ending": "empty"}, (1, 5789, 805)),
        ("J/-", {"ending": "empty"}, (2, 1, 1)),  # even a last court card loses
        ("Q-/--", {"ending": "empty"}, (1, 3, 1)),
        ("/".join("-" * 9 + "J"), {}, (10, 10, 1)),
    ],
)
def test_house_rules(deal, house_rules, expected):
    assert summary(deal, **house_rules) == expected


def test_a_reversed_pile_goes_under_with_its_last_card_first():
    trick = play_trick(Position.of("-Q-K/-J--"), Rules(pile="reversed"))
    assert (trick.pile, trick.debts) == ("--QJ-", (0, 0, 2, 1, 0))
    assert trick.after.hands == ("K", "---JQ--")


@given(st.lists(st.text("---JQK", min_size=1, max_size=9), min_size=2, max_size=2).map("/".join))
def test_ending_empty_is_the_standard_game_up_to_the_first_empty_hand(deal):
    frames = itertools.islice(frames_from(Position.of(deal)), 2000)
    emptied = next((frame for frame in frames if not all(frame.hands)), None)
    if emptied:
        assert summary(deal, ending="empty") == (2 - emptied.seats[-1], emptied.turn, emptied.trick)
    else:
        assert beggar.play(deal, ending="empty").outcome == "loop"


def test_ending_empty_is_for_two():
    with pytest.raises(InputError, match="ending empty is for two players, not 3"):
        beggar.play("J-/--/-Q", ending="empty")


@pytest.mark.parametrize("command", [beggar.predecessors, beggar.relatives, beggar.identify])
def test_a_command_that_needs_the_standard_rules_says_so(command):
    with pytest.raises(InputError, match="needs the standard rules, not pile reversed"):
        command("casella-2024", pile="reversed")
