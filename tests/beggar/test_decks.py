import pytest

from cardlab import InputError
from cardlab.beggar.decks import NAMED, deck_warning, read_deck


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


def test_the_named_decks():
    assert {name: deck.size for name, deck in NAMED.items()} == {
        "standard": 52,
        "camicia": 40,
        "piquet": 32,
        "jass": 36,
    }
    assert not any(deck_warning(deck.cards) for deck in NAMED.values())


@pytest.mark.parametrize(
    ("cards", "expected", "warning"),
    [
        ("35,4,4,4,4", None, "This is not the standard deck: 1 plain card missing."),
        ("28,4,4,3,1", None, "This is not the camicia deck: 1 king missing; 1 ace extra."),
        ("20,5,4,4,4", None, "This is not the jass deck: 1 jack extra."),
        ("14,2,2,2", None, "is not from a named deck. It is played as the deck 14,2,2,2."),
        ("20,4,4,4,4", "standard", "16 plain cards missing. It is played as the deck jass."),
    ],
)
def test_a_warning_compares_only_with_a_deck_that_was_meant(cards, expected, warning):
    assert deck_warning(read_deck(cards).cards, NAMED.get(expected)).endswith(warning)
