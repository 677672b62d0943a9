"""Deals as people write them, turned into the standard form. What is ambiguous is refused."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NoReturn

from cardlab.beggar.decks import CARDS, MAX_DECK_CARDS, PLAIN, USUAL, Deck
from cardlab.beggar.rules import MAX_PLAYERS, dealt
from cardlab.core.cards import read_cards, without_invisibles
from cardlab.core.errors import InputError, quoted

MAX_DEAL_CHARACTERS = 20_000

_Alphabet = Literal["dashes", "digits", "ranks"]

# One character for one, so that a message can point into the text as it was typed.
_TIDY = str.maketrans(
    {
        **dict.fromkeys("‐‑−", "-"),
        **dict.fromkeys("\"'`‘’“”()[]{}\u00a0\r", " "),
        **{letter: letter.upper() for letter in "abcdefghijklmnopqrstuvwxyz"},
    }
)
_STANDARD = re.compile(r"[-JQKA]+(/[-JQKA]+){1,5}")
_LABEL = re.compile(
    r"(?<![^\s,;/|])(?:(?:PLAYER|HAND) ?(?=[1-9]\s)|(?:(?:PLAYER|HAND|P) ?)?(?=[1-9] ?[:=]))"
    r"([1-9])(?: ?[:=])?"
)
_GAP = r"[\s,;]+"
_RANK_RUN = re.compile(r"(?:10|[2-9TJQKA]){2,}")
_RANK_SIGNS = re.compile(r"[0-4T♠-♧❤]|[5-9JQKA][DHS]|\b(?:ACE|JACK|QUEEN|KING|OF)\b")
_HOW_TO_DIVIDE = "Put a / between the hands."


def parse_deal(text: str, deck: Deck | None = None, players: int | None = None) -> str:
    """The hands in `-JQKA`, joined by `/`. `deck` and `players` help to divide an unsplit deal."""
    if len(text) > MAX_DEAL_CHARACTERS:
        raise InputError(f"A deal may be written in at most {MAX_DEAL_CHARACTERS:,} characters.")
    if _STANDARD.fullmatch(text):
        hands = text.split("/")
    else:
        hands = _Reader(without_invisibles(text)).hands(deck, players or 2)
    if len(hands) > MAX_PLAYERS:
        raise InputError(
            f"This reads as {len(hands)} hands, and at most {MAX_PLAYERS} can play. "
            + _HOW_TO_DIVIDE
        )
    if players and len(hands) != players:
        raise InputError(f"This deal has {len(hands)} hands, not {players}.")
    if "" in hands:
        raise InputError(f"Hand {hands.index('') + 1} has no cards.")
    if (size := sum(map(len, hands))) > MAX_DECK_CARDS:
        raise InputError(f"A deal may have {MAX_DECK_CARDS:,} cards, and this has {size:,}.")
    return "/".join(hands)


def joined(parts: Sequence[str]) -> str:
    """Hands given one by one, or one deal that a shell has split at its spaces."""
    return ("\n" if any(len(part.split()) > 1 for part in parts) else " ").join(parts)


@dataclass(frozen=True)
class _Piece:
    """Part of the text, with its place in the whole."""

    text: str
    start: int = 0

    def split(self, separator: str) -> list["_Piece"]:
        pieces, begin = [], 0
        for match in re.finditer(separator, self.text):
            pieces.append(self.part(begin, match.start()))
            begin = match.end()
        return [*pieces, self.part(begin, len(self.text))]

    def part(self, begin: int, end: int) -> "_Piece":
        text = self.text[begin:end]
        trimmed = text.lstrip(" \t\n,;")
        return _Piece(trimmed.rstrip(" \t\n,;"), self.start + end - len(trimmed))

    def words(self) -> list["_Piece"]:
        return self.split(_GAP)


class _Reader:
    def __init__(self, typed: str) -> None:
        self.typed = typed
        tidy = typed.translate(_TIDY)
        self.labels = list(_LABEL.finditer(tidy))
        self.text = _LABEL.sub(lambda label: " " * len(label[0]), tidy)
        self.whole = _Piece(self.text).part(0, len(self.text))

    def hands(self, deck: Deck | None, players: int) -> list[str]:
        if not self.whole.text:
            raise InputError("The deal is empty.")
        if dash := re.search("[‒-―]", self.text):
            self._refuse(
                dash.start(),
                f"a word processor has turned some dashes into '{dash[0]}', and how many cannot "
                "be told. Retype them, or copy the deal from plain text",
            )
        alphabet = self._alphabet(deck)
        hands = [self._cards(piece, alphabet) for piece in self._divided(alphabet)]
        return hands if len(hands) > 1 else self._shared_out(hands[0], deck, players)

    def _alphabet(self, deck: Deck | None) -> _Alphabet:
        text = self.whole.text
        words = re.split(r"[\s,;/|]+", text)
        if re.fullmatch(r"[-0-9\s,;/|]+", text):
            if re.search("(?<!1)0", text):
                return "digits"
            if re.search("[0-4]", text) and not all(re.fullmatch("10|[2-9]|", w) for w in words):
                raise InputError(
                    "These digits could be ranks or penalties. Write ranks with spaces between "
                    "them (10 2 3), or write the deal in -JQKA."
                )
        if PLAIN in text:
            if rank := re.search("[0-4T♠-♧]", self.text):
                self._refuse(
                    rank.start(),
                    f"'{self.typed[rank.start()]}' is not one of -JQKA, or a penalty from 5 to 9. "
                    "Dashes cannot be mixed with real ranks or with penalty digits",
                )
            if (letter := self.text.find("C")) >= 0:
                self._refuse(letter, "with dashes for plain cards, C could be one more or a suit")
            return "dashes"
        if _RANK_SIGNS.search(text):
            return "ranks"
        if len(words) > 2 and all(re.fullmatch("[5-9JQKA]C", word) for word in words):
            raise InputError(
                "C could be a plain card or clubs here. Write - for plain cards, or ♣ for clubs."
            )
        if "C" in text or not re.search("[5-9]", text) or Deck.of(text) == deck:
            return "dashes"
        if len(words) > 2 and all(len(word) == 1 for word in words):
            return "ranks"
        raise InputError(
            "The digits 5 to 9 could be ranks or penalties here. Write ranks with spaces between "
            "them; for penalties, name the deck."
        )

    def _divided(self, alphabet: _Alphabet) -> list[_Piece]:
        if self.labels:
            return self._labelled()
        hands = self.whole.split("[-/|]" if alphabet == "digits" else "[/|]")
        if len(hands) > 1:
            for hand in hands:
                grouped = len(hands) > 2 and not self._one_card_a_word(hand, alphabet)
                if gap := re.search(_GAP if grouped else "\n", hand.text):
                    self._refuse(
                        hand.start + gap.start(),
                        "this gap inside a hand could start another hand or another deal",
                    )
            return hands
        lines = self.whole.split(r"\s*\n\s*")
        if len(lines) > 1 and not self._is_column(lines, alphabet):
            return lines
        words = self.whole.words()
        if len(words) > 2 and self._one_card_a_word(self.whole, alphabet):
            if len(set(re.findall(_GAP, self.whole.text))) > 1:
                raise InputError(
                    f"Uneven gaps leave it unclear where a hand ends. {_HOW_TO_DIVIDE}"
                )
            return [self.whole]
        sizes = [len(self._cards(word, alphabet)) for word in words]
        if len(words) > 2 and max(sizes) > 4 * min(sizes):
            self._refuse(
                words[sizes.index(min(sizes))].start,
                f"this could be a hand of its own, or no hand at all. {_HOW_TO_DIVIDE}",
            )
        return words

    def _labelled(self) -> list[_Piece]:
        if self.whole.start < self.labels[0].start():
            self._refuse(self.whole.start, "this stands before the first player's label")
        seats = [int(label[1]) for label in self.labels]
        if len(seats) < 2 or sorted(seats) != list(range(1, len(seats) + 1)):
            raise InputError(
                "Each hand needs a label, counting from 1; these are labelled "
                f"{', '.join(map(str, seats))}."
            )
        ends = [label.start() for label in self.labels[1:]] + [len(self.text)]
        hands = {}
        for seat, label, end in zip(seats, self.labels, ends, strict=True):
            hand = _Piece(self.text).part(label.end(), end)
            hands[seat] = hand.part(0, len(hand.text.rstrip("/|")))
        return [hands[seat] for seat in sorted(hands)]

    def _is_column(self, lines: list[_Piece], alphabet: _Alphabet) -> bool:
        return len(lines) > MAX_PLAYERS and all(
            len(self._cards(line, alphabet)) == 1 for line in lines
        )

    def _one_card_a_word(self, piece: _Piece, alphabet: _Alphabet) -> bool:
        if alphabet == "ranks":
            return not any(_RANK_RUN.fullmatch(word.text) for word in piece.words())
        return all(len(word.text) == 1 for word in piece.words())

    def _cards(self, hand: _Piece, alphabet: _Alphabet) -> str:
        if alphabet == "ranks":
            return self._ranks(hand)
        allowed = "0-9" if alphabet == "digits" else "-CJQKA5-9"
        if stray := re.search(rf"[^{allowed}\s,;]", hand.text):
            place = hand.start + stray.start()
            self._refuse(
                place,
                f"{quoted(self.typed[place])} is not a card. Write J, Q, K, A, or - for the rest",
            )
        cards = re.sub(_GAP, "", hand.text)
        if alphabet == "digits":
            return "".join(CARDS[int(digit)] for digit in cards)
        return cards.replace("C", PLAIN)

    def _ranks(self, hand: _Piece) -> str:
        spaced = " ".join(
            re.sub("10|.", r"\g<0> ", word.text) if _RANK_RUN.fullmatch(word.text) else word.text
            for word in hand.words()
        )
        try:
            cards = read_cards(spaced)
        except InputError as error:
            word = re.match("'(.+?)'", str(error))
            offset = max(0, hand.text.find(word[1].upper())) if word else 0
            if word and (alone := re.search(rf"\b{re.escape(word[1].upper())}\b", hand.text)):
                offset = alone.start()
            self._refuse(hand.start + offset, str(error))
        return "".join(card.label if card.label.isalpha() else PLAIN for card in cards)

    def _shared_out(self, cards: str, deck: Deck | None, players: int) -> list[str]:
        if len(cards) not in [each.size for each in ([deck] if deck else USUAL)]:
            raise InputError(
                f"This is one hand of {len(cards):,}, and not a whole deck to share out. "
                + _HOW_TO_DIVIDE
            )
        return list(dealt(cards, players).hands)

    def _refuse(self, place: int, cause: str) -> NoReturn:
        before, after = self.typed[:place].split("\n"), self.typed[place:].split("\n")
        where = f"character {len(before[-1]) + 1}"
        if "\n" in self.typed.strip():
            where = f"line {len(before)}, {where}"
        left = before[-1][-55:].replace("\t", " ")
        stop = "" if cause.endswith((".", "?")) else "."
        raise InputError(
            f"At {where} of the deal: {cause}{stop}\n  {left}{after[0][: 70 - len(left)]}"
            f"\n  {' ' * len(left)}^"
        ) from None
