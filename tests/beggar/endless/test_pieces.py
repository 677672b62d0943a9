import random

import pytest

from cardlab.beggar.backward.meeting import lap_from
from cardlab.beggar.decks import Deck, read_deck
from cardlab.beggar.endless.joining import PieceIndex, cards_for_pieces
from cardlab.beggar.endless.pieces import PieceBreeder
from cardlab.beggar.game import replay
from cardlab.beggar.rules import Position


def bred(allowed, mutants):
    breeder = PieceBreeder(allowed, seed=1)
    return breeder.add("--") + breeder.breed(mutants)


def test_bred_pieces_loop_by_the_plain_rules_and_have_their_stated_peaks():
    pieces = bred((30, 0, 4, 4, 4), 50_000)
    assert len(pieces) > 100
    for piece in pieces[:: len(pieces) // 100]:
        position = f"{piece.cards}J--J--J-/J-"
        assert replay(position).loop.lead_in.tricks == 0
        lap = lap_from(Position.of(position))
        assert max(len(trick.after.hands[1]) for trick in lap) == piece.peak
        assert max(map(piece.cards.count, "QKA")) <= 4


@pytest.mark.parametrize(
    ("cards", "is_piece"),
    [
        *((cards, True) for cards in ("--", "-" * 20, "--K---Q-KQQ", "--------A-KAA")),
        *((cards, False) for cards in ("---", "--K---Q-K--", "--J--", "--9", "-" * 32)),
    ],
)
def test_published_pieces_are_recognised(cards, is_piece):
    assert bool(PieceBreeder((30, 0, 4, 4, 4), seed=1).add(cards)) == is_piece


@pytest.mark.parametrize("name", ["standard", "camicia", "72,8,8,8,8", "4,2", "12,3", "35,4,4,4,4"])
def test_joins_use_the_whole_deck_and_loop(name):
    deck = read_deck(name)
    pieces, cards = cards_for_pieces(deck)
    index = PieceIndex(pieces, cards, random.Random(1))
    index.add(bred(cards, 400_000))
    positions = set(filter(None, (index.join() for _ in range(100))))
    assert positions
    for position in sorted(positions)[:4]:
        assert Deck.of(position) == deck
        assert replay(position).loop
