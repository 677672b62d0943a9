"""Finding the cards on a line by what they look like, among counts, names and other words."""

import contextlib
import functools
import itertools
import re
import statistics
from collections.abc import Callable, Iterator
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

# The places of the first and the last of some words that follow one another.
Stretch = tuple[int, int]

_WORD = re.compile(r"[^\s,;|*=:<>]+")
_CARD_CHARACTERS = re.compile(r"[-–—CTJQKA0-9/?]+")
_DATE = r"\d{4}[-/]\d\d?[-/]\d\d?(?!\d).*|\d\d?[-/]\d\d?[-/](19|20)\d\d"
_NUMBER_OR_DATE = re.compile(rf"[1-9][\d./]*|0|0\.\d+|{_DATE}")
_SMALL_NUMBERS = re.compile(r"(10|\d)(/(10|\d))?")
_NAME = re.compile(r"[a-z][a-z0-9]*(?:-[a-z0-9]+)*-\d+")
# Most lines of a long file are long hands and then counts, which need no search.
_USUAL_LINE = re.compile(
    r"(?P<label>(?:[Pp]layer |[Pp])\d: *)?"
    r"(?P<cards>[-JQKA]{12,}(?:[ ,;\t/][-JQKA]{12,})*|(?=\d*00)[0-4]{20,}(?:[- ,/][0-4]{20,})*)"
    r"(?P<counts>(?:[ ,;\t]+\d{1,5}(?: cards| tricks)?)*)"
)
_SHORTEST_RUN, _LONG_RUN = 6, 12
# Up to this many numbers may be counts or an index, on each side of a deal.
_MOST_COUNTS = 2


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


def find_cards(text: str, expected: Expected) -> Found | None:
    """A deal or a part of one, perhaps with a typo; or the name or the link of a deal."""
    if usual := _USUAL_LINE.fullmatch(text):
        return Found("", usual["label"] or "", usual["cards"], usual["counts"])
    if "deal=" in text and (link := LINK.search(text)):
        return Found(text[: link.start()], "", link[0], text[link.end() :])
    line = _Line(text)
    choices = list(line.runs_of_letters())
    if not choices and (name := line.catalogue_name()):
        return name
    choices = choices or list(line.runs_of_digits()) or list(line.short_words())
    cuts = [line.cut(stretch) for stretch in dict.fromkeys(choices)]
    if len(cuts) > 1:
        return max(cuts, key=lambda cut: _fit(cut.cards, expected))
    return cuts[0] if cuts else None


def _fit(cards: str, expected: Expected) -> tuple[bool, bool]:
    """Whether they are a whole deck, and if so whether it is dealt evenly."""
    with contextlib.suppress(InputError):
        deal = read_hands(cards, expected).deal
        sizes = [len(hand) for hand in deal.split("/")]
        if expected.is_whole_deck(deal):
            return True, max(sizes) <= min(sizes) + 1
    return False, False


class _Line:
    """The words of a line, without its labels and its named claims.

    Each way of finding cards yields the stretch to take, and then any narrower ones that are to
    be taken instead if they make a whole deck.
    """

    def __init__(self, typed: str) -> None:
        text = tidied(without_claims(typed))
        self.typed = typed
        self.labels = [label for label in labels_in(text) if not _ends_a_deal(label, text)]
        self.matches = list(_WORD.finditer(without_labels(text, self.labels)))
        self.words = [match[0] for match in self.matches]

    def cut(self, stretch: Stretch) -> Found:
        first, last = self._without_punctuation(stretch)
        start, end = self.matches[first].start(), self.matches[last].end()
        previous = self.matches[first - 1].end() if first else 0
        own = [label.start for label in self.labels if previous <= label.start < start]
        label_start = own[-1] if own else start
        if any(start < label.start < end for label in self.labels):
            start = label_start
        typed = self.typed
        return Found(typed[:label_start], typed[label_start:start], typed[start:end], typed[end:])

    def _without_punctuation(self, stretch: Stretch) -> Stretch:
        """A dash at either end is no card beside real cards or digits, nor before a label."""
        first, last = stretch
        words = self.words[first : last + 1]
        if len(words) < 3 or "-" not in (words[0], words[-1]):
            return stretch
        is_in_dashes = not any(re.search("[0-4DHST♠-♧]", word) for word in words)
        is_bullet = not is_in_dashes or ":" in self._gap_after(first)
        return first + (words[0] == "-" and is_bullet), last - (
            words[-1] == "-" and not is_in_dashes
        )

    def runs_of_letters(self) -> Iterator[Stretch]:
        """`--J-Q/K--A-`, with any shorter groups of cards beside it."""
        if not (places := self._places(_is_run)):
            return
        core = places[0], places[-1]
        size = len(self.words[core[0]])
        has_dashes = any("-" in self.words[at] for at in places)

        def belongs(word: str) -> bool:
            is_like_the_runs = word.isdigit() and abs(len(word) - size) <= size // 4
            return _is_cards(word) or (is_like_the_runs and not has_dashes)

        first, last = self._widened(core, belongs)
        beside = self.words[first : core[0]] + self.words[core[1] + 1 : last + 1]
        is_punctuation = set(beside) <= {"-", "--", "–", "—"}
        if not (is_punctuation and (size >= _LONG_RUN or "/" in self.words[core[0]])):
            yield first, last
        yield core

    def runs_of_digits(self) -> Iterator[Stretch]:
        """`00102-30040`. Most cards are plain, so these have more zeros than numbers have."""
        if any(re.search("[JQKA]", word) and _is_cards(word) for word in self.words[1:]):
            return
        if not (places := self._places(_is_digit_run)):
            return
        longest = max(places, key=lambda at: len(self.words[at]))
        size = len(self.words[longest])

        def is_as_long(word: str) -> bool:
            return word == "/" or (word.isdigit() and abs(len(word) - size) <= 2 < len(word))

        core = longest, longest
        first, last = self._widened(core, lambda word: is_as_long(word) or _is_digit_run(word))
        if first < last or size >= _LONG_RUN or not self.words[longest].isdigit():
            yield first, last
            yield self._widened(core, is_as_long)

    def short_words(self) -> Iterator[Stretch]:
        """Cards one by one, or a small deal. Most words must be cards, or this is a sentence."""
        cards, small = self._places(_is_cards), self._places(_SMALL_NUMBERS.fullmatch)
        others = self._places(lambda word: not (_is_cards(word) or _NUMBER_OR_DATE.fullmatch(word)))
        if len(small) <= _MOST_COUNTS + 1 and (deal := self._lone_deal(cards)) is not None:
            yield deal, deal
        elif (cards or len(small) > _MOST_COUNTS) and len(cards) + len(small) > len(others):
            places = cards or small
            yield from self._with_small_numbers((places[0], places[-1]), has_letters=bool(cards))

    def _lone_deal(self, cards: list[int]) -> int | None:
        """`J-/--`, or `55/66` for a deck of high penalties, with no other cards on the line."""
        places = cards or self._places(STANDARD_FORM.fullmatch)[:1]
        is_lone = len(places) == 1 and STANDARD_FORM.fullmatch(self.words[places[0]])
        return places[0] if is_lone else None

    def _with_small_numbers(self, core: Stretch, has_letters: bool) -> Iterator[Stretch]:
        """Small numbers are cards if they are spaced as the cards are. Other words may be typos."""
        first, last = core
        if any(map(_is_single_cards, self.words[first : last + 1])):
            first, last = self._widened(core, _SMALL_NUMBERS.fullmatch)
        gaps = [self._gap_after(at) for at in range(first, last)]
        usual = statistics.mode(gaps) if gaps else ""
        while first < last and self.words[first].isdigit() and self._gap_after(first) != usual:
            first += 1
        while first < last and self.words[last].isdigit() and self._gap_after(last - 1) != usual:
            last -= 1
        yield self._widened((first, last), lambda word: has_letters and _could_be_a_typo(word))
        for start, end in itertools.product(range(_MOST_COUNTS + 1), repeat=2):
            left_out = self.words[first : first + start] + self.words[last + 1 - end : last + 1]
            if first + start < last - end and all(map(str.isdigit, left_out)):
                yield first + start, last - end

    def catalogue_name(self) -> Found | None:
        """A name that is almost one in the catalogue is taken too, to be refused with a hint."""
        places = [(at, at) for at, word in enumerate(self.words) if "-" in word]
        whole_line = [(0, len(self.words) - 1)] if self.words and not self.labels else []
        for first, last in places + whole_line:
            found = self.cut((first, last))
            name = spelt_plainly(found.cards)
            is_like_a_name = first == last and _NAME.fullmatch(name) and not _is_cards(name.upper())
            if name in entries_by_name() or (is_like_a_name and names_like(name)):
                return found
        return None

    def _places(self, looks_right: Callable[[str], object]) -> list[int]:
        return [at for at, word in enumerate(self.words) if looks_right(word)]

    def _widened(self, stretch: Stretch, belongs: Callable[[str], object]) -> Stretch:
        first, last = stretch
        while first and belongs(self.words[first - 1]):
            first -= 1
        while last + 1 < len(self.words) and belongs(self.words[last + 1]):
            last += 1
        return first, last

    def _gap_after(self, at: int) -> str:
        return re.sub(" +", " ", self.typed[self.matches[at].end() : self.matches[at + 1].start()])


def _ends_a_deal(label: Label, text: str) -> bool:
    """In `--J-Q/K--A-: 12` what stands before the colon is no label."""
    last_word = label.name.rpartition(" ")[2]
    is_cards = _is_cards(last_word) or last_word.isdigit()
    only_counts_follow = re.fullmatch(r"\s*([1-9][\d,]*[\s,/]*){0,2}", text[label.end :])
    is_enough = len(last_word) > 4 or bool(text[: label.start].strip())
    return _is_run(last_word) or bool(
        is_cards and is_enough and only_counts_follow and not label.is_a_player
    )


def _is_run(word: str) -> bool:
    """Whether this is a hand or a deal in letters and dashes, perhaps with a typo or two."""
    if len(word) < _SHORTEST_RUN or not re.search("[JQKA]|--|—|CC", word):
        return False
    if strays := len(_CARD_CHARACTERS.sub("", word)):
        if len(real_cards_in(word.replace("/", ""))) >= _SHORTEST_RUN:
            return True
        return 4 * strays <= len(word) and bool(re.search("--|—|CC|[JQKA]-|-/|/-", word))
    return not _is_single_cards(word) and (bool(word.strip("-—–")) or len(word) >= _LONG_RUN)


def _is_digit_run(word: str) -> bool:
    strays = len(re.sub(r"[-\d/]", "", word))
    if len(word) < 3 or 10 * strays > len(word):
        return False
    if re.fullmatch(_DATE, word) or _SMALL_NUMBERS.fullmatch(word):
        return False
    if len(word) >= _LONG_RUN:
        return 4 * word.count("0") >= len(word)
    return word.startswith("0") or ("00" in word and len(word) > 4)


@functools.lru_cache(maxsize=1000)
def _is_cards(word: str) -> bool:
    """Whether a word can only be cards, and no number."""
    if _NUMBER_OR_DATE.fullmatch(word):
        return False
    parts = word.split("/")
    is_real = all(not part or real_cards_in(part) or real_cards_in(f"A {part}") for part in parts)
    return is_real or word == "OF" or bool(_CARD_CHARACTERS.fullmatch(word))


def _is_single_cards(word: str) -> bool:
    """One card, or the two where one hand of spaced cards meets the next."""
    return all(len(part) <= 1 or len(real_cards_in(part)) == 1 for part in word.split("/"))


def _could_be_a_typo(word: str) -> bool:
    return len(word) < 4 and not _NUMBER_OR_DATE.fullmatch(word)
