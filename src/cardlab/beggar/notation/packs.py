"""Real cards: what each costs in a deck, and whether together they make a pack."""

import statistics
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from cardlab.beggar.decks import CARDS, NAMED, PLAIN, UNKNOWN, Deck
from cardlab.core.cards import SUIT_SIGNS
from cardlab.core.errors import listed
from cardlab.core.values import counted

JOKER = "joker"

# Each hand's cards by name, such as `10♥`, `Q` or `joker`.
RealHands = Sequence[Sequence[str]]

_SIGNS = "".join(SUIT_SIGNS.values())
_ENGLISH = {"J": "J", "Q": "Q", "K": "K", "A": "A"}
_ITALIAN = {"A": "J", "2": "Q", "3": "K"}
_JOKER_PENALTY = 5
# With fewer cards, or more of them missing, a deal is not meant to be a whole pack.
_SMALLEST_PACK, _MOST_MISSING = 24, 3
_MOST_NAMED = 4


def is_italian(deck: Deck | None) -> bool:
    return deck == NAMED["camicia"]


def in_standard_form(hands: RealHands, deck: Deck | None) -> tuple[list[str], list[str]]:
    """The hands, and warnings about how they were read and about slips in the pack."""
    # A joker has the deck's highest penalty if that is above an ace's, and is otherwise plain.
    highest = len(deck.counts) - 1 if deck else _JOKER_PENALTY
    others = {JOKER: CARDS[highest] if highest >= _JOKER_PENALTY else PLAIN, UNKNOWN: UNKNOWN}
    english, italian = (
        ["".join(costs.get(_rank(card), PLAIN) for card in hand) for hand in hands]
        for costs in (_ENGLISH | others, _ITALIAN | others)
    )
    warnings = _slips(hands)
    if any(JOKER in hand for hand in hands) and not deck:
        warnings.append(
            f"A joker was read as a card of penalty {_JOKER_PENALTY}. If jokers are plain cards, "
            "name the deck, such as 38,4,4,4,4."
        )
    fits_english, fits_italian = (is_italian(Deck.of("".join(way))) for way in (english, italian))
    if is_italian(deck) and (fits_italian or not fits_english):
        return italian, warnings
    if fits_italian and not deck and not fits_english:
        warnings.append(
            "These 40 cards were read as in the English game. For Camicia, where the ace, two "
            "and three cost 1, 2 and 3, name the deck camicia."
        )
    return english, warnings


def _rank(card: str) -> str:
    return card.rstrip(_SIGNS)


def _slips(hands: RealHands) -> list[str]:
    """A warning of the cards that do not fit a pack, with their places, and of those missing."""
    placed = [
        (card, f"hand {seat}, card {number}")
        for seat, hand in enumerate(hands, 1)
        for number, card in enumerate(hand, 1)
        if card not in (JOKER, UNKNOWN)
    ]
    cards = [card for card, _ in placed]
    has_suits = 4 * sum(map(_has_suit, cards)) > 3 * len(cards)
    pack = _pack_like(cards, has_suits)
    missing = pack - Counter(cards if has_suits else map(_rank, cards))
    is_whole = len(cards) >= _SMALLEST_PACK and missing.total() <= _MOST_MISSING
    clauses = list(_misfits(placed, pack, has_suits, is_whole)) if is_whole or has_suits else []
    if has_suits or (is_whole and missing):
        which = "no suit" if has_suits else "a suit"
        odd = [(card, place) for card, place in placed if _has_suit(card) != has_suits]
        clauses += [f"{card} has {which} ({place})" for card, place in odd]
    if len(clauses) > _MOST_NAMED:
        clauses[_MOST_NAMED:] = [f"so on for {len(clauses) - _MOST_NAMED} more"]
    if is_whole and missing and not any(UNKNOWN in hand for hand in hands):
        names = [card if has_suits else f"one {card}" for card in missing.elements()]
        clauses.append(f"{listed(names)} {'is' if len(names) == 1 else 'are'} missing")
    return [f"Check the cards: {listed(clauses)}."] if clauses else []


def _misfits(
    placed: Sequence[tuple[str, str]], pack: Counter[str], has_suits: bool, is_whole: bool
) -> Iterator[str]:
    """Cards that are there too often, or whose rank the rest of a whole pack does not have."""
    places = defaultdict(list)
    for card, place in placed:
        if _has_suit(card) or not has_suits:
            places[card if has_suits else _rank(card)].append(place)
    copies = max(pack.values(), default=1)
    for card, at in places.items():
        if len(at) > copies:
            times = "twice" if len(at) == 2 else counted(len(at), "time")
            yield f"{card} is there {times} ({'; '.join(at)})"
        elif is_whole and card not in pack:
            yield f"{card} is not in this pack ({'; '.join(at)})"


def _has_suit(card: str) -> bool:
    return card != _rank(card)


def _pack_like(cards: Sequence[str], has_suits: bool) -> Counter[str]:
    """Whole packs of the ranks that are in use, as many as most ranks suggest."""
    ranks = Counter(map(_rank, cards))
    packs = max(1, round(statistics.median(ranks.values() or [0]) / len(_SIGNS)))
    suits = _SIGNS if has_suits else [""] * len(_SIGNS)
    in_use = [rank for rank, count in ranks.items() if count > 1]
    return Counter([rank + suit for rank in in_use for suit in suits] * packs)
