"""The three ways to write cards: `-JQKA`, penalty digits and real ranks."""

import re
from collections.abc import Iterator, Sequence
from typing import Literal

from cardlab.beggar.decks import CARDS, PLAIN, UNKNOWN, Deck
from cardlab.beggar.notation.packs import JOKER, is_italian
from cardlab.beggar.notation.words import HOW_TO_DIVIDE, UnreadableError, Word
from cardlab.core.cards import card_phrases, cards_in, why_no_card
from cardlab.core.errors import InputError, quoted

Alphabet = Literal["dashes", "digits", "ranks"]

_WORD = re.compile(r"[^\s,;/|]+")
_DIGIT_WORD = re.compile(r"[^-\s,;/|]+")
_DASH_RUN = re.compile(r"[-CJQKA5-9?]+")
_RANK_RUN = re.compile(r"(?:10|[2-9TJQKA?])+")
_CLUB = re.compile("[5-9JQKA]C|C[5-9JQKA]")
FROM_DIGITS = str.maketrans("0123456789", CARDS)


def choose_alphabet(text: str, deck: Deck | None) -> Alphabet:
    """The one that most of the text fits, so that a typo is blamed and not the cards around it."""
    if dash := re.search("[‒-―]", text):
        raise UnreadableError(
            dash.start(),
            f"a word processor has turned some dashes into '{dash[0]}', and how many cannot "
            "be told. Retype them, or copy the deal from plain text.",
        )
    if re.fullmatch(r"[-0-9?\s,;/|]+", text):
        if re.search("(?<!1)0", text):
            return "digits"
        if re.search("[0-4]", text) and not is_italian(deck):
            _require_spaced_ranks(text)
    words = _WORD.findall(text)
    votes = _votes(words)
    likeliest = max(votes, key=lambda alphabet: votes[alphabet])
    return likeliest if votes[likeliest] else _for_court_cards_and_high_digits(words, deck)


def _require_spaced_ranks(text: str) -> None:
    words = _WORD.findall(text)
    ranks = sum(bool(re.fullmatch(r"10|[2-9?]", word)) for word in words)
    if 2 * ranks <= len(words) and "--" not in text:
        raise InputError(
            "These digits could be ranks or penalties. Write ranks with spaces between "
            "them (10 2 3), or write the deal in -JQKA."
        )


def _votes(words: Sequence[str]) -> dict[Alphabet, int]:
    """How many cards are written in a way that only this alphabet has."""
    votes: dict[Alphabet, int] = {"dashes": 0, "ranks": 0, "digits": 0}
    for word in words:
        if _CLUB.fullmatch(word):
            continue
        if _DASH_RUN.fullmatch(word):
            votes["dashes"] += word.count(PLAIN) + word.count("C")
        elif _RANK_RUN.fullmatch(word):
            votes["ranks"] += len(re.findall("[1-4T]", word))
        elif cards := real_cards_in(word):
            votes["ranks"] += len(cards)
        elif word == "OF" or cards_in(f"A {word}"):
            votes["ranks"] += 1
        else:
            votes["dashes"] += word.count(PLAIN) + word.count("CC")
            votes["digits"] += len(re.findall("(?<!1)0", word))
    return votes


def _for_court_cards_and_high_digits(words: Sequence[str], deck: Deck | None) -> Alphabet:
    text = "".join(words)
    if sum(bool(_CLUB.fullmatch(word)) for word in words) > max(2, len(words) - 1):
        raise InputError(
            "C could be a plain card or clubs here. Write - for plain cards, or ♣ for clubs."
        )
    if is_italian(deck) and "1" in words:
        return "ranks"
    if "C" in text or not re.search("[5-9]", text) or (deck and _has_these(deck, text)):
        return "dashes"
    if 2 * sum(len(word) == 1 for word in words) > max(len(words), 4):
        return "ranks"
    if not all(map(_RANK_RUN.fullmatch, words)):
        return "dashes"
    raise InputError(
        "The digits 5 to 9 could be ranks or penalties here. Write ranks with spaces between "
        "them; for penalties, name the deck."
    )


def _has_these(deck: Deck, text: str) -> bool:
    return all(text.count(card) <= deck.cards.count(card) for card in CARDS)


def read_words(text: str, typed: str, alphabet: Alphabet, deck: Deck | None) -> list[Word]:
    """Their cards are in standard form, or for real cards are names such as `10♥`."""
    if alphabet == "ranks":
        phrases = card_phrases(re.sub("[/|]", ",", text))
        words = _words(phrases, text)
        for word in words:
            word.cards = _real_cards(word, typed, deck)
        return words
    if alphabet == "digits":
        words = _words(_DIGIT_WORD.finditer(text), text.replace("-", "/"))
        _refuse_strays(text, typed, r"[^-0-9?\s,;/|]", "Write a digit for each card's penalty.")
        for word in words:
            word.cards = word.text.translate(FROM_DIGITS)
        return words
    words = _words(_WORD.finditer(text), text)
    _refuse_numbers(words)
    _refuse_other_alphabets(text, typed)
    _refuse_strays(text, typed, r"[^-CJQKA5-9?\s,;/|]", "Write J, Q, K, A, or - for the rest.")
    for word in words:
        word.cards = word.text.replace("C", PLAIN)
    return words


def _words(matches: Iterator[re.Match[str]], text: str) -> list[Word]:
    words, end = [], 0
    for match in matches:
        gap = text[end : match.start()].replace("AND ", "")
        words.append(Word(match[0], match.start(), gap, ()))
        end = match.end()
    return words


def real_cards_in(phrase: str) -> list[str]:
    """The names of the cards in `10h`, `10hQs` or `joker`; none if it is anything else."""
    if phrase.upper() in ("JOKER", "🃏"):
        return [JOKER]
    return [str(card) for card in cards_in(phrase)]


def _real_cards(word: Word, typed: str, deck: Deck | None) -> list[str]:
    phrase = word.text
    if is_italian(deck):
        phrase = re.sub(r"1(?!\d)", "A", phrase)
    if cards := real_cards_in(phrase):
        return cards
    if _RANK_RUN.fullmatch(phrase):
        return re.findall("10|.", phrase.replace("T", "10"))
    if len(phrase) > 4 and (start := _RANK_RUN.match(phrase)) and start.end() > 2:
        raise _stray(word.start + start.end(), typed, "Write the ranks 2 to 10, J, Q, K and A.")
    if phrase == PLAIN:
        raise UnreadableError(
            word.start, f"a dash cannot stand among real cards. Remove it. {HOW_TO_DIVIDE}"
        )
    offset, cause = why_no_card(typed[word.start : word.start + len(phrase)])
    starts_a_line = not typed[: word.start].rpartition("\n")[2].strip()
    if starts_a_line and phrase.isalpha() and len(phrase) > 2:
        cause += " If it names a hand, put a colon after it."
    raise UnreadableError(word.start + offset, cause)


def _refuse_numbers(words: Sequence[Word]) -> None:
    """Beside dashes, `99` is far likelier to be a count than two cards of penalty 9."""
    if not any(PLAIN in word.text for word in words):
        return
    for word in words:
        is_one_card_of_many = len(word.text) == 1 and is_one_by_one(words)
        if word.text.isdigit() and not is_one_card_of_many:
            raise UnreadableError(
                word.start,
                f"{quoted(word.text)} is a number, and not cards. Remove it; or, if it is cards "
                "with these penalties, write the deal with a / between hands and no spaces.",
            )


def _refuse_other_alphabets(text: str, typed: str) -> None:
    if PLAIN not in text:
        return
    if rank := re.search("[0-4T♠-♧]", text):
        raise UnreadableError(
            rank.start(),
            f"'{typed[rank.start()]}' is not one of -JQKA, or a penalty from 5 to 9. "
            "Dashes cannot be mixed with real ranks or with penalty digits.",
        )
    if "C" in text:
        raise UnreadableError(
            text.index("C"),
            "with dashes for plain cards, C could be one more or a suit. Write - for a plain card.",
        )


def _refuse_strays(text: str, typed: str, stray: str, advice: str) -> None:
    if found := re.search(stray, text):
        raise _stray(found.start(), typed, advice)


def _stray(place: int, typed: str, advice: str) -> UnreadableError:
    return UnreadableError(place, f"{quoted(typed[place])} is not a card. {advice}")


def is_one_by_one(words: Sequence[Word]) -> bool:
    """Whether most words are one card each, rather than runs of cards."""
    return 2 * sum(len(word.cards or word.text) == 1 for word in words) > len(words)


def refuse_runs_among_single_cards(hands: Sequence[Sequence[Word]]) -> None:
    """Among real cards written one by one, `QA` or `77` is a slip, and not two cards."""
    if not is_one_by_one([word for hand in hands for word in hand]):
        return
    for hand in hands:
        for word in hand if len(hand) > 1 else ():
            if len(word.cards) > 1 and _RANK_RUN.fullmatch(word.text) and word.text.strip(UNKNOWN):
                raise UnreadableError(
                    word.start,
                    f"{quoted(word.text)} is not a card. Correct it, or put a space between "
                    "its cards.",
                )
