"""A line of a plain list: a deal, then any counts."""

import contextlib
import itertools
import re

from cardlab.beggar.decks import Deck, deck_warning
from cardlab.beggar.notation.claims import Counts
from cardlab.beggar.notation.deal import read_deal
from cardlab.beggar.notation.entry import GAPS, Listed, read_count, refuse_ruined
from cardlab.beggar.notation.table import cells_of
from cardlab.core.errors import InputError

_NUMBER = r"\d{1,60}(?:[,_.'’\u00a0\u202f]\d{1,3}){0,20}"
_UNIT = r"(card|turn|trick)s?\b"
_NAMED_COUNT = re.compile(
    rf"\b{_UNIT} ?[:=] ?({_NUMBER})|(?<![^\s,;(\"])({_NUMBER}) ?{_UNIT}(?! ?[:=])", re.I
)
_SEAT_LABEL = re.compile(r"\W{0,9}(?:player|hand|p)? ?([1-6]) ?:", re.I)
# Hands that are too long to be anything else, and what may divide them.
_LONG_HAND = r"(?<![^\s,;\"'(:|])[-JQKAC\d][-JQKAC\d/|]{11,}(?![^\s,;\"')|])"
_LONG_HANDS = re.compile(rf"{_LONG_HAND}(?:[\s,;\"'/|]{{1,9}}{_LONG_HAND}){{0,5}}", re.I)
_MOST_LINES = 9


def read_line(text: str, deck: Deck | None) -> Listed:
    refuse_ruined(text)
    text = re.sub(r"(?<=\s)#.*", "", text)
    try:
        listed = _deal_then_counts(text, deck)
    except InputError:
        if whole := _whole_deck_within(text, deck):
            return whole
        raise
    return (deck_warning(listed.deal, deck) and _whole_deck_within(text, deck)) or listed


def continues(text: str, following: str) -> bool:
    """Whether the next line is a later player's hand, or the counts, of the same deal."""
    if text.count("\n") >= _MOST_LINES:
        return False
    if (label := _SEAT_LABEL.match(following)) and _SEAT_LABEL.match(text):
        return label[1] != "1"
    starts_with_a_count = _NAMED_COUNT.match(following.strip())
    return bool(starts_with_a_count) and not _NAMED_COUNT.sub("", following).strip(GAPS)


def _deal_then_counts(text: str, deck: Deck | None) -> Listed:
    written, readings = _named_counts(text)
    if not readings:
        written, numbers = _split_off_numbers(text)
        readings = _bare_readings(numbers)
    return Listed(read_deal(written, deck), readings, deck)


def _whole_deck_within(text: str, deck: Deck | None) -> Listed | None:
    """When a line plainly holds a whole deck, a bullet or a dash beside it is no further card."""
    hands = _LONG_HANDS.search(text)
    if hands is None:
        return None
    before, after = text[: hands.start()], text[hands.end() :]
    if re.match(rf"\W*{_UNIT}", after, re.I):
        after = re.sub(rf"\b{_UNIT} (?=\d)", r"\1: ", after, flags=re.I)
    after = re.sub(rf"(?<=\d) (?=\d{{3}} ?{_UNIT}(?!:))", ",", after, flags=re.I)
    with contextlib.suppress(InputError):
        deal = read_deal(hands[0], deck)
        rest, readings = _named_counts(after)
        if not readings:
            readings = _bare_readings(re.findall(_NUMBER, rest))
            rest = re.sub(_NUMBER, "", rest)
        plain_before = not (_NAMED_COUNT.search(before) or re.search("--|/", before))
        plain_after = not rest.strip(GAPS + ("-–—/|:" if readings else "|"))
        if plain_before and plain_after and not deck_warning(deal, deck):
            return Listed(deal, readings, deck)
    return None


def _named_counts(text: str) -> tuple[str, tuple[Counts, ...]]:
    """Take out `cards: 8344` and `1,164 tricks`."""
    counts = {}
    for match in _NAMED_COUNT.finditer(text):
        unit = "tricks" if (match[1] or match[4]).lower() == "trick" else "cards"
        if unit in counts:
            raise InputError(f"the {unit} are given twice.")
        counts[unit] = read_count(match[2] or match[3], unit)
    return _NAMED_COUNT.sub("", text), (Counts(**counts),) if counts else ()


def _bare_readings(numbers: list[str]) -> tuple[Counts, ...]:
    """Each way to make one count or two, since a gap may also stand between thousands."""
    if not numbers:
        return ()
    groups = [group for number in numbers[:5] for group in number.split(",")]
    ways = [[",".join(groups[:cut]), ",".join(groups[cut:])] for cut in range(1, len(groups))]
    readings = []
    for way in [numbers, *ways, [",".join(groups)]]:
        with contextlib.suppress(InputError):
            # A game has at least as many cards as tricks, so the two may stand in any order.
            counts = sorted(map(read_count, way), reverse=True)
            if len(counts) <= 2 and len(numbers) <= 4:
                readings.append(Counts(*counts))
    if not readings:
        for number in numbers:
            read_count(number)
        raise InputError(f"expected at most two counts after the deal, and found {len(numbers)}.")
    return tuple(dict.fromkeys(readings))


def _split_off_numbers(text: str) -> tuple[str, list[str]]:
    """The numbers that follow a deal, where they cannot be cards of it."""
    for delimiter in "\t;,":
        cells = cells_of(text, delimiter) if delimiter in text and "\n" not in text else []
        written, numbers = _trailing_numbers(list(filter(None, cells)))
        # In `a/b 8,344` the comma is no delimiter.
        grouping = numbers and delimiter == "," and re.search(r"\s\d+$", written[-1])
        if numbers and not grouping and _is_whole_deal(written):
            return "\n".join(written), numbers
    words, numbers = _trailing_numbers([word.strip(',;"()') for word in text.split()])
    lone_card = re.search(r"(?i)(?<!player )(?<!\S)[^\s/|](?!\S)", " ".join(words))
    if numbers and _is_whole_deal(words) and not lone_card:
        return " ".join(words), numbers
    return text, []


def _trailing_numbers(words: list[str]) -> tuple[list[str], list[str]]:
    def is_count(word: str) -> bool:
        return len(word) < 12 and bool(re.fullmatch(_NUMBER, word))

    end = len(words) - len(list(itertools.takewhile(is_count, reversed(words[1:]))))
    return words[:end], words[end:]


def _is_whole_deal(words: list[str]) -> bool:
    """False for cards listed one by one, and for digits that may only begin the deal."""
    return not "".join(words).isdigit() and (len(words) <= 3 or max(map(len, words)) > 6)
