import itertools

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardlab import InputError, beggar
from cardlab.beggar.dealer import ranked_deal
from cardlab.beggar.decks import PENALTY, read_deck
from cardlab.beggar.loops import Length, Loop
from cardlab.beggar.rules import Position, dealt, play_trick, tricks_from

deals = st.lists(st.text("---JQKA5", min_size=1, max_size=9), min_size=2, max_size=6).map("/".join)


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


def test_casella():
    game = beggar.play("casella-2024")
    assert game.loop == Loop(lead_in=Length(34, 4), period=Length(440, 62))
    assert (game.outcome, game.winner, game.cards, game.tricks) == ("loop", None, 474, 66)
    assert summary("casella-2024", distinct=True) == (None, 33_034, 4654)


def first_repeat_by_memory(deal, told_apart):
    """Card by card, remembering every position; None if the game ends."""
    names = itertools.count() if told_apart else itertools.repeat(0)
    hands = [[(PENALTY[card], next(names)) for card in hand] for hand in deal.split("/")]
    seen, turn, cards = {}, 0, 0
    while all(hands) and (state := (*map(tuple, hands), turn)) not in seen:
        seen[state] = cards
        pile, owed = [], None
        while owed != 0:
            if not hands[turn]:
                return None
            pile.append(hands[turn].pop(0))
            owed = pile[-1][0] or (owed and owed - 1)
            if pile[-1][0] or not owed:
                turn = 1 - turn
        hands[turn] += pile
        cards += len(pile)
    return (seen[state], cards, len(seen)) if all(hands) else None


@pytest.mark.parametrize("distinct", [False, True])
def test_loops_match_a_search_that_remembers_everything(distinct):
    deck, loops = read_deck("8,4"), 0
    for rank in range(deck.deals):
        game = beggar.play(ranked_deal(deck, rank), deck=deck, distinct=distinct)
        found = game.loop and (game.loop.lead_in.cards, game.cards, game.tricks)
        assert found == first_repeat_by_memory(game.deal, distinct)
        loops += bool(found)
    assert loops == 38


@pytest.mark.parametrize(
    ("deal", "cards", "outcome"),
    [("casella-2024", 474, "loop"), ("paulhus-1999", 4791, "finished")],
)
def test_max_cards_is_exact(deal, cards, outcome):
    assert beggar.play(deal, max_cards=cards).outcome == outcome
    stopped = beggar.play(deal, max_cards=cards - 1)
    assert (stopped.outcome, stopped.cards, stopped.winner) == ("undecided", cards - 1, None)


def test_history_accounts_for_every_card():
    game = beggar.play("kleber-1999", tricks=True)
    assert len(game.history) == game.tricks
    assert sum(len(entry["pile"]) for entry in game.history) == game.history[-1]["cards"] == 5790


@pytest.mark.parametrize(
    ("deck", "cause"),
    [
        ("camica", "Did you mean 'camicia'"),
        ("1", "2 to 1,000"),
        ("36,-4", "from 0"),
        ("1," * 11 + "1", "up to 9"),
    ],
)
def test_bad_decks(deck, cause):
    with pytest.raises(InputError, match=cause):
        read_deck(deck)
