"""Which deal a number means: at random from a seed, or in order for a census.

Users store seeds and deal numbers, so neither meaning may change. A different random dealer
would be a new version beside this one.
"""

from cardlab.beggar.decks import CARDS, PLAIN, UNKNOWN, Deck
from cardlab.beggar.rules import dealt
from cardlab.runs.seeds import GAMMA, mixed, stream_start

DEALER_VERSION = 1
PURPOSE = "beggar/1"
# Redraws take their words from this far along the stream, past those of any deck's first draws.
REDRAW_STRIDE = 1024


def numbered_deal(deck: Deck, seed: int, number: int = 0, players: int = 2) -> str:
    return str(dealt(shuffled(deck, seed, number), players))


def ranked_deal(deck: Deck, rank: int, players: int = 2) -> str:
    return str(dealt(arranged(deck, rank), players))


def shuffled(deck: Deck, seed: int, number: int) -> str:
    """Insert the court cards among the plain ones, each at a uniformly random place.

    Four deals share a stream of 64-bit words and take 16 bits of each, which suits vectors.
    """
    state = stream_start(seed, PURPOSE, number // 4)
    cards = [PLAIN] * deck.counts[0]
    for draw, card in enumerate(deck.cards.lstrip(PLAIN), 1):
        places = len(cards) + 1
        while True:
            bits = mixed(state + draw * GAMMA) >> 16 * (number % 4) & 0xFFFF
            place, fraction = divmod(bits * places, 2**16)
            if fraction >= 2**16 % places:  # Lemire's test: what is left is exactly uniform
                break
            draw += REDRAW_STRIDE
        cards.insert(place, card)
    return "".join(cards)


def arranged(deck: Deck, rank: int) -> str:
    """The order at `rank` when all the deck's orders are sorted by their penalties."""
    left, orders, cards = list(deck.counts), deck.deals, ""
    for size in range(deck.size, 0, -1):
        penalty = 0
        while rank >= (starting_so := orders * left[penalty] // size):
            rank, penalty = rank - starting_so, penalty + 1
        orders, cards = starting_so, cards + CARDS[penalty]
        left[penalty] -= 1
    return cards


def rank_of(deal: str) -> int:
    """The inverse of `ranked_deal`."""
    deck, rank = Deck.of(deal), 0
    left, orders = list(deck.counts), deck.deals
    for size, card in zip(range(deck.size, 0, -1), deal.replace("/", ""), strict=True):
        penalty = CARDS.index(card)
        rank += orders * sum(left[:penalty]) // size
        orders = orders * left[penalty] // size
        left[penalty] -= 1
    return rank


def cards_left(deck: Deck, partial_deal: str) -> Deck:
    """The deck without the deal's known cards."""
    counts = zip(CARDS, deck.counts, strict=False)
    return Deck.trimmed([count - partial_deal.count(card) for card, count in counts])


def completed(partial_deal: str, cards: str) -> str:
    """With `cards`, in order, in place of the unknown ones."""
    return partial_deal.replace(UNKNOWN, "{}").format(*cards)
