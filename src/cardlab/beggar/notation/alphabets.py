"""The three ways to write cards: `-JQKA`, penalty digits and real ranks."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Literal

from cardlab.beggar.decks import CARDS, PLAIN, UNKNOWN, Deck
from cardlab.beggar.notation.packs import JOKER, is_italian
from cardlab.beggar.notation.words import HOW_TO_DIVIDE, UnreadableError, Word
from cardlab.core.cards import card_phrases, cards_in, why_no_card
from cardlab.core.errors import InputError, quoted

Alphabet = Literal["dashes", "digits", "ranks"]

_WORD = re.compile(r"[^\s,;/|]+")
_DIGIT_WORD = re.compile(r"[^-\s,;/|]+")
_RANK_RUN = re.compile(r"(?:10|[2-9TJQKA?])+")
_CLUB = re.compile("[5-9JQKA]C|C[5-9JQKA]")
# What only this alphabet has.
_SIGNS: dict[Alphabet, str] = {
    "dashes": r"-|(?<![0-4T])C(?![0-4TEL])",
    "ranks": r"[1-4TDHS♠-♧❤🃏]|\b(?:OF|JOKER|ACE|JACK|KING|KNAVE|QUEEN|FOUR|FIVE|NINE)\b",
    "digits": r"(?<!1)0",
}
_NO_LETTER = r"[^-CJQKA5-9?\s,;/|]", "{} is not a card. Write J, Q, K, A, or - for the rest."
# The characters that do not belong among digits, letters, or letters and dashes, and why.
_STRAYS = {
    "digits": [(r"[^-0-9?\s,;/|]", "{} is not a card. Write a digit for each card's penalty.")],
    "letters": [_NO_LETTER],
    "dashes": [
        ("[0-4T♠-♧]", "{} is not one of -JQKA. Dashes cannot be mixed with ranks or with 0 to 4."),
        ("C", "beside dashes, C could be one more or a suit. Write - for a plain card."),
        _NO_LETTER,
    ],
}
_NUMBERED = {"1": "A", "11": "J", "12": "Q", "13": "K"}
FROM_DIGITS = str.maketrans("0123456789", CARDS)


def choose_alphabet(text: str, deck: Deck | None) -> Alphabet:
    """The one that most of the text fits, so that a typo is blamed and not the cards around it."""
    if dash := re.search("[‒-―]", text):
        raise UnreadableError(
            dash.start(),
            f"a word processor has turned some dashes into '{dash[0]}', and how many cannot "
            "be told. Retype them, or copy the deal from plain text.",
        )
    words = _WORD.findall(text)
    if re.fullmatch(r"[-0-9?\s,;/|]+", text):
        if re.search("(?<!1)0", text):
            return "digits"
        ranks = sum(bool(re.fullmatch(r"1[0-3]?|[2-9?]", word)) for word in words)
        is_unclear = re.search("[0-4]", text) and "--" not in text and not is_italian(deck)
        if is_unclear and 2 * ranks <= len(words):
            raise InputError(
                "These digits could be ranks or penalties. Write ranks with spaces between "
                "them (10 2 3), or write the deal in -JQKA."
            )
    others = " ".join(word for word in words if not _CLUB.fullmatch(word))
    votes = {name: len(re.findall(sign, others)) for name, sign in _SIGNS.items()}
    likeliest = max(votes, key=votes.__getitem__)
    return likeliest if votes[likeliest] else _for_court_cards_and_high_digits(words, deck)


def _for_court_cards_and_high_digits(words: Sequence[str], deck: Deck | None) -> Alphabet:
    text = "".join(words)
    if sum(bool(_CLUB.fullmatch(word)) for word in words) > max(2, len(words) - 1):
        raise InputError(
            "C could be a plain card or clubs here. Write - for plain cards, or ♣ for clubs."
        )
    is_of_the_deck = deck and all(text.count(card) <= deck.cards.count(card) for card in CARDS)
    if "C" in text or not re.search("[5-9]", text) or is_of_the_deck:
        return "dashes"
    if 2 * sum(len(word) == 1 for word in words) > max(len(words), 4):
        return "ranks"
    if not all(map(_RANK_RUN.fullmatch, words)):
        return "dashes"
    raise InputError(
        "The digits 5 to 9 could be ranks or penalties here. Write ranks with spaces between "
        "them; for penalties, name the deck."
    )


def read_words(text: str, typed: str, alphabet: Alphabet, deck: Deck | None) -> list[Word]:
    """Their cards are in standard form, or for real cards are names such as `10♥`."""
    if alphabet == "ranks":
        words = _words(card_phrases(re.sub("[/|]", ",", text)), text)
        has_numbered_pictures = re.search(r"(?<!\d)1[1-3](?!\d)", text)
        is_numbered = has_numbered_pictures and not re.search(r"[JQKA](?![A-Z]{2})", text)
        numbered = _NUMBERED if is_numbered else {"1": "A"} if is_italian(deck) else {}
        for word in words:
            word.cards = _real_cards(word, typed, numbered)
        return words
    if alphabet == "digits":
        words, table = _words(_DIGIT_WORD.finditer(text), text.replace("-", "/")), FROM_DIGITS
    else:
        words, table = _words(_WORD.finditer(text), text), {ord("C"): ord(PLAIN)}
        _refuse_numbers(words)
    for stray, cause in _STRAYS[alphabet if PLAIN in text or alphabet == "digits" else "letters"]:
        if found := re.search(stray, text):
            raise UnreadableError(found.start(), cause.format(quoted(typed[found.start()])))
    for word in words:
        word.cards = word.text.translate(table)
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


def _real_cards(word: Word, typed: str, numbered: Mapping[str, str]) -> list[str]:
    phrase = re.sub(r"1[0-3]?", lambda number: numbered.get(number[0], number[0]), word.text)
    if cards := real_cards_in(phrase):
        return cards
    if _RANK_RUN.fullmatch(phrase):
        return re.findall("10|.", phrase.replace("T", "10"))
    if len(phrase) > 4 and (start := _RANK_RUN.match(phrase)) and start.end() > 2:
        place, advice = word.start + start.end(), "Write the ranks 2 to 10, J, Q, K and A."
        raise UnreadableError(place, f"{quoted(typed[place])} is not a card. {advice}")
    if phrase == PLAIN:
        raise UnreadableError(
            word.start, f"a dash cannot stand among real cards. Remove it. {HOW_TO_DIVIDE}"
        )
    offset, cause = why_no_card(typed[word.start : word.start + len(word.text)])
    starts_a_line = not typed[: word.start].rpartition("\n")[2].strip()
    if starts_a_line and phrase.isalpha() and len(phrase) > 2:
        cause += " If it names a hand, put a colon after it."
    raise UnreadableError(word.start + offset, cause)


def _refuse_numbers(words: Sequence[Word]) -> None:
    """Beside dashes, `99` is far likelier to be a count than two cards of penalty 9."""
    for word in words if any(PLAIN in word.text for word in words) else ():
        if word.text.isdigit() and (len(word.text) > 1 or not is_one_by_one(words)):
            raise UnreadableError(
                word.start,
                f"{quoted(word.text)} is a number, and not cards. Remove it; or, if it is cards "
                "with these penalties, write the deal with a / between hands and no spaces.",
            )


def is_one_by_one(words: Sequence[Word]) -> bool:
    """Whether most words are one card each, rather than runs of cards."""
    return 2 * sum(len(word.cards or word.text) == 1 for word in words) > len(words)


def refuse_runs_among_single_cards(hands: Sequence[Sequence[Word]]) -> None:
    """Among real cards written one by one, `QA` or `77` is a slip, and not two cards."""
    words = [word for hand in hands if len(hand) > 1 for word in hand]
    for word in words if is_one_by_one([word for hand in hands for word in hand]) else ():
        if len(word.cards) > 1 and _RANK_RUN.fullmatch(word.text) and word.text.strip(UNKNOWN):
            cause = "is not a card. Correct it, or put a space between its cards."
            raise UnreadableError(word.start, f"{quoted(word.text)} {cause}")
