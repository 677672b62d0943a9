from collections import Counter

from cardlab.acey.dealer import SEED_PURPOSE, Dealer
from cardlab.acey.rules import RANKS, Rules
from cardlab.runs.seeds import stream


def test_words_made_in_batches_are_those_of_the_stream():
    dealer, draw = Dealer(Rules(), 7, 3), stream(7, SEED_PURPOSE, 3)
    assert [dealer.draw_below(2**48) for _ in range(200)] == [draw(2**48) for _ in range(200)]


def test_a_shoe_keeps_count_and_is_shuffled_only_when_short():
    dealer = Dealer(Rules(decks=2, shuffle="empty"), 1, 0)
    drawn = [dealer.draw() for _ in range(101)]
    gone = Counter(card.rank for card in drawn)
    assert (dealer.dealt, dealer.unseen) == (drawn, [8 - gone[rank] for rank in RANKS])
    assert not dealer.shuffle_if_due()
    dealer.draw()
    assert dealer.shuffle_if_due()
    assert (dealer.left, dealer.unseen) == (104, [8] * 13)
