import itertools

import pytest

from cardlab import beggar
from cardlab.beggar.dealer import ranked_deal
from cardlab.beggar.decks import PENALTY, read_deck
from cardlab.beggar.loops import Length, Loop


def test_casella():
    game = beggar.play("casella-2024")
    assert game.loop == Loop(lead_in=Length(34, 4), period=Length(440, 62))
    assert (game.outcome, game.winner, game.cards, game.tricks) == ("loop", None, 474, 66)
    apart = beggar.play("casella-2024", distinct=True)
    assert (apart.cards, apart.tricks) == (33_034, 4654)


def first_repeat_by_memory(deal, told_apart, pile_order):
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
        hands[turn] += pile if pile_order == "played" else reversed(pile)
        cards += len(pile)
    return (seen[state], cards, len(seen)) if all(hands) else None


@pytest.mark.parametrize("distinct", [False, True])
@pytest.mark.parametrize(
    ("cards", "pile", "endless"), [("8,4", "played", 38), ("12,1,1", "reversed", 4)]
)
def test_loops_match_a_search_that_remembers_everything(distinct, cards, pile, endless):
    deck, loops = read_deck(cards), 0
    for rank in range(deck.deals):
        game = beggar.play(ranked_deal(deck, rank), deck=deck, distinct=distinct, pile=pile)
        found = game.loop and (game.loop.lead_in.cards, game.cards, game.tricks)
        assert found == first_repeat_by_memory(game.deal, distinct, pile)
        loops += bool(found)
    assert loops == endless


@pytest.mark.parametrize(
    ("deal", "cards", "outcome"),
    [("casella-2024", 474, "loop"), ("paulhus-1999", 4791, "finished")],
)
def test_max_cards_is_exact(deal, cards, outcome):
    assert beggar.play(deal, max_cards=cards).outcome == outcome
    stopped = beggar.play(deal, max_cards=cards - 1)
    assert (stopped.outcome, stopped.cards, stopped.winner) == ("undecided", cards - 1, None)
