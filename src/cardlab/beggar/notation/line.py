"""Finding the cards on a line by what they look like, among counts, names and other words."""

import contextlib
import functools
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from cardlab.beggar.catalogue import entries_by_name
from cardlab.beggar.notation.alphabets import real_cards_in
from cardlab.beggar.notation.counts import without_claims
from cardlab.beggar.notation.expected import Expected
from cardlab.beggar.notation.hands import STANDARD_FORM, read_hands
from cardlab.beggar.notation.references import LINK, names_like
from cardlab.beggar.notation.words import Label, labels_in, tidied, without_labels
from cardlab.core.errors import InputError
from cardlab.core.values import spelt_plainly

Words = Sequence[re.Match[str]]
# The first and the last of some words that follow one another.
Stretch = tuple[int, int]

_WORD = re.compile(r"[^\s,;|*=:<>]+")
_CARD_CHARACTERS = re.compile(r"[-–—CTJQKA0-9/?]+")
_NUMBERS = re.compile(r"[1-9][\d./]*|0|\d{4}[-/]\d\d?[-/]\d\d?\b.*|\d\d?[-/]\d\d?[-/]\d{4}")
_SMALL_NUMBER = re.compile(r"10|\d")
_NAME = re.compile(r"[a-z][a-z0-9]*(?:-[a-z0-9]+)*-\d+")
_SHORTEST_RUN, _SHORTEST_DIGIT_RUN = 6, 12


@dataclass(frozen=True, slots=True)
class Found:
    """A line, cut in four. `label` stands just before the cards, and may name their hand."""

    before: str
    label: str
    cards: str
    after: str

    @property
    def labelled(self) -> str:
        return self.label + self.cards


def find_cards(line: str, expected: Expected) -> Found | None:
    """A deal or a part of one, perhaps with a typo; or the name or the link of a deal."""
    if "deal=" in line and (link := LINK.search(line)):
        return Found(line[: link.start()], "", link[0], line[link.end() :])
    text = tidied(without_claims(line))
    labels = [label for label in labels_in(text) if not _is_run(label.name.split()[-1])]
    words = list(_WORD.finditer(without_labels(text, labels)))
    cuts = [_cut(line, words, stretch, labels) for stretch in dict.fromkeys(_stretches(words))]
    for found in cuts[1:]:
        if _is_whole_deck(found.cards, expected) and not _is_whole_deck(cuts[0].cards, expected):
            return found
    return cuts[0] if cuts else _find_name(line, words)


def _cut(line: str, words: Words, stretch: Stretch, labels: Sequence[Label]) -> Found:
    start, end = words[stretch[0]].start(), words[stretch[1]].end()
    previous = words[stretch[0] - 1].end() if stretch[0] else 0
    own = [label.start for label in labels if previous <= label.start < start]
    label_start = own[-1] if own else start
    if any(start < label.start < end for label in labels):
        start = label_start
    return Found(line[:label_start], line[label_start:start], line[start:end], line[end:])


def _is_whole_deck(cards: str, expected: Expected) -> bool:
    with contextlib.suppress(InputError):
        return expected.is_whole_deck(read_hands(cards, expected).deal)
    return False


def _stretches(words: Words) -> Iterator[Stretch]:
    """The words to take for cards; then narrower choices, to take if they make a whole deck."""
    texts = [word[0] for word in words]
    for looks_right in _is_run, _is_digit_run:
        if places := [at for at, text in enumerate(texts) if looks_right(text)]:
            yield from _around_runs(texts, places[0], places[-1])
            return
    places = [at for at, text in enumerate(texts) if _is_cards(text)]
    small = [at for at, text in enumerate(texts) if _SMALL_NUMBER.fullmatch(text)]
    others = [text for text in texts if not (_is_cards(text) or _NUMBERS.fullmatch(text))]
    if standard := [at for at in places if _is_short_deal(texts, at)]:
        yield standard[0], standard[-1]
    elif (places or len(small) > 2) and len(places) + len(small) > len(others):
        places = places or small
        yield from _around_short_words(texts, places[0], places[-1])


def _around_runs(texts: Sequence[str], first: int, last: int) -> Iterator[Stretch]:
    if first == last and "/" in texts[first].strip("/"):
        yield first, last
    else:
        yield _widened(texts, first, last, _is_cards)
        yield first, last
    if first < last:
        yield from [(first + 1, last)] if texts[first].isdigit() else []
        yield from [(first, last - 1)] if texts[last].isdigit() else []


def _around_short_words(texts: Sequence[str], first: int, last: int) -> Iterator[Stretch]:
    """Cards one by one take in small numbers, which may be ranks, and words that may be typos."""
    is_one_by_one = any(len(text) == 1 or real_cards_in(text) for text in texts[first : last + 1])
    size = len(texts[first])

    def is_card(text: str) -> bool:
        if is_one_by_one or (re.fullmatch(r"(10|\w)/(10|\w)", texts[first]) and "/" not in text):
            return bool(_SMALL_NUMBER.fullmatch(text))
        return texts[first].isdigit() and text.isdigit() and len(text) == size

    yield _widened(texts, first, last, lambda text: is_card(text) or not _NUMBERS.fullmatch(text))
    start, end = _widened(texts, first, last, is_card)
    for begin in range(start, min(start + 2, max(first, start + 1)) + 1):
        for stop in range(end, max(end - 2, min(last, end - 1)) - 1, -1):
            if begin < stop and all(
                map(str.isdigit, [*texts[start:begin], *texts[stop + 1 : end + 1]])
            ):
                yield begin, stop


def _widened(
    texts: Sequence[str], first: int, last: int, belongs: Callable[[str], bool]
) -> Stretch:
    while first and belongs(texts[first - 1]):
        first -= 1
    while last + 1 < len(texts) and belongs(texts[last + 1]):
        last += 1
    return first, last


def _is_run(word: str) -> bool:
    """Whether this is a hand or a deal in letters and dashes, perhaps with a typo or two."""
    if len(word) < _SHORTEST_RUN or not re.search("[JQKA]|--|—", word):
        return False
    strays = len(_CARD_CHARACTERS.sub("", word))
    if strays:
        return 4 * strays <= len(word) and bool(re.search("--|[/—]|CC|[JQKA]-", word))
    return len(word.strip("-—–")) > 0 or len(word) >= _SHORTEST_DIGIT_RUN


def _is_digit_run(word: str) -> bool:
    """Most cards are plain, so a hand in penalty digits has far more zeros than a number has."""
    if len(word) < _SHORTEST_DIGIT_RUN or 10 * len(re.sub(r"[-\d/]", "", word)) > len(word):
        return False
    return 4 * word.count("0") >= len(word) and not re.match(r"\d{4}-\d\d-\d\d", word)


@functools.lru_cache(maxsize=1000)
def _is_cards(word: str) -> bool:
    """Whether a short word can only be cards, and no number."""
    if _NUMBERS.fullmatch(word):
        return bool(STANDARD_FORM.fullmatch(word) or re.fullmatch(r"(10|\d)/(10|\d)", word))
    parts = word.split("/")
    is_real = all(not part or real_cards_in(part) or real_cards_in(f"A {part}") for part in parts)
    return is_real or word == "OF" or bool(_CARD_CHARACTERS.fullmatch(word))


def _is_short_deal(texts: Sequence[str], at: int) -> bool:
    """`J-/--` among other words, rather than where two hands of spaced cards meet."""
    beside = [*texts[max(0, at - 1) : at], *texts[at + 1 : at + 2]]
    return bool(STANDARD_FORM.fullmatch(texts[at])) and not any(map(_is_cards, beside))


def _find_name(line: str, words: Words) -> Found | None:
    """A name that is almost one in the catalogue is taken too, to be refused with a hint."""
    names = entries_by_name()
    spans = [word.span() for word in words]
    for start, end in [*spans, *([(spans[0][0], spans[-1][1])] if spans else [])]:
        name = spelt_plainly(line[start:end])
        is_one_word = (start, end) in spans
        if name in names or (is_one_word and _NAME.fullmatch(name) and names_like(name)):
            return Found(line[:start], "", line[start:end], line[end:])
    return None
