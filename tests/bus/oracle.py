"""Ride the Bus by brute force over physical cards. It shares no code with the library.

A card is (height, suit, copy), and suits 1 and 2 are red.
"""

import itertools
from fractions import Fraction

# The settings for both questions at once, and some that differ by question.
TIES = ["lose", "win", "higher-inside", "redraw", "lower,outside", "redraw,inside", "win,redraw"]
OPTIONS = [("red", "black"), ("higher", "lower"), ("inside", "outside"), (0, 1, 2, 3)]


class Oracle:
    def __init__(self, ranks, ties="lose", shuffle="attempt", decks=1):
        settings = ties.replace("-", ",").split(",")
        self.ties, self.shuffle = {1: settings[0], 2: settings[-1]}, shuffle
        self.full = frozenset(itertools.product(range(ranks), range(4), range(decks)))

    def is_tie(self, table, card):
        return len(table) in (1, 2) and any(card[0] == other[0] for other in table)

    def is_redrawn(self, table, card):
        return self.is_tie(table, card) and self.ties[len(table)] == "redraw"

    def wins(self, table, guess, card):
        if self.is_tie(table, card):
            return self.ties[len(table)] in ("win", guess)
        below = sum(other[0] < card[0] for other in table)
        if len(table) == 0:
            return (card[1] in (1, 2)) == (guess == "red")
        if len(table) == 3:
            return card[1] == guess
        return (below == 1) == (guess in ("higher", "inside"))

    def drawable(self, table, deck):
        """The deck after any shuffle, and those of its cards that count."""
        if self.shuffle == "card":
            deck = self.full
        cards = [c for c in deck if not self.is_redrawn(table, c)]
        return (deck, cards) if cards else self.drawable(table, self.full)

    def guesses(self, player, table, cards):
        options = OPTIONS[len(table)]
        if player == "observant" and len(table) == 3:
            return [suit for suit in options if all(card[1] != suit for card in table)]
        if player == "random" or (player != "smart" and len(table) in (0, 3)):
            return options
        if player != "smart":
            cards = [c for c in self.full if not self.is_redrawn(table, c)]
            for shown in table:
                copy = next((card for card in cards if card[0] == shown[0]), None)
                cards = [card for card in cards if card != copy]
        scores = [sum(self.wins(table, guess, card) for card in cards) for guess in options]
        return [guess for guess, score in zip(options, scores, strict=True) if score == max(scores)]

    def attempts(self, player, deck, table=(), one=Fraction(1)):
        """Each way to end: its chance, the right answers, and the deck that is left."""
        deck, cards = self.drawable(table, deck)
        guesses = self.guesses(player, table, cards)
        for card in cards:
            hits = sum(self.wins(table, guess, card) for guess in guesses)
            each, rest = one / (len(guesses) * len(cards)), deck - {card}
            if hits < len(guesses):
                yield each * (len(guesses) - hits), len(table), rest
            if hits and len(table) == 3:
                yield each * hits, 4, rest
            elif hits:
                yield from self.attempts(player, rest, (*table, card), each * hits)

    def values(self, decks, table=(), prizes=(0, 0, 0, 0), misses=(0, 0, 0, 0)):
        """Each move's mean prize, less the cost of a miss. The `decks` are equally likely."""
        if len(table) == 4:
            return {"cash-out": prizes[3]}
        dealt = [self.drawable(table, deck) for deck in decks]
        draws = [(card, deck - {card}) for deck, cards in dealt for card in cards]
        values = dict.fromkeys(OPTIONS[len(table)], Fraction(0))
        for card in {card for card, _ in draws}:
            rests = [rest for drawn, rest in draws if drawn == card]
            if right := [guess for guess in values if self.wins(table, guess, card)]:
                later = max(self.values(rests, (*table, card), prizes, misses).values())
            for guess in values:
                values[guess] += len(rests) * (later if guess in right else -misses[len(table)])
        values = {guess: value / len(draws) for guess, value in values.items()}
        return values | ({"cash-out": prizes[len(table) - 1]} if table and any(prizes) else {})
