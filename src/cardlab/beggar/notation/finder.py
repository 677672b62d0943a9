"""Finding the cards on a line: they are its longest stretch of words that can be cards."""

import contextlib
import functools
import itertools
import re
import statistics
from collections.abc import Sequence
from typing import NamedTuple

from cardlab.beggar.notation.alphabets import real_cards_in
from cardlab.beggar.notation.claims import without_claims
from cardlab.beggar.notation.expected import Expected
from cardlab.beggar.notation.hands import STANDARD_FORM, read_hands
from cardlab.beggar.notation.references import find_reference
from cardlab.beggar.notation.words import CARD_NAME, Label, labels_in, tidied, without_labels
from cardlab.core.errors import InputError

# With fewer cards than this, a word or a line may be something else that only looks like cards.
MANY_CARDS = 12

_WORD = re.compile(r"\w+ OF \w+|\b\w\w? [♠-♧](?!\w)|[^\s,;|*=:<>]+")
_BULLET_OR_ARROW = re.compile(r"^ *- (?=\S{12})| ->")
_SMALL_NUMBER = re.compile(r"\d\d?(/\d\d?)?")
_COUNTS = re.compile(rf"{_SMALL_NUMBER.pattern}|[5-9]+/[5-9]+")
_NUMBERED_CARD = re.compile(r"[CDHS♠-♧]?(1[0-3]|\d)[CDHS♠-♧]?")
_RUN = re.compile(r"[-–—JQKAC5-9?]*|(10|[2-9TJQKA?])+")
_LETTER_RUNS = re.compile("[-CJQKA]{2}[-CJQKA/ ]*")
_SIGN_OF_A_RUN = re.compile(r"--|—|CC|-/|/-|(0.?){6}|([JQKAT]\d+){3}")
# Most cards are plain, so penalties have more zeros than a number or a date has.
_PENALTY_DIGITS = re.compile(
    r"(?=(\d{3,}[-/])?0\d\d|(\d+/)*00/|(?=.{12})(?!10+$|\d{4}-\d\d-)(.*?0){4})[-\d/]+"
)
# Most lines of a long file are long hands between words and numbers, which need no search.
_USUAL_LINE = re.compile(
    r"((?:(?:(?!player|hand)[a-z]{4,}|\d+)[ ,;\t])+(?=[-JQKA]{12})|)((?:[Pp]layer |[Pp])\d: *|)"
    r"([-JQKA]{12,}(?:[ ,;\t/][-JQKA]{12,})*|(?=\d*00)[0-4]{20,}(?:[ ,/][0-4]{20,})*)"
    r"((?:[ ,;\t]+\d{1,5}(?: cards| tricks)?)*)"
)
# With these digits made alike, a log has so few distinct words that `_size` has them all cached.
# Listing all of ASCII makes the table twice as fast.
_ALIKE = {code: code for code in range(128)} | str.maketrans(
    "2346789,;|*=:<>\"'`()[]{}“”‐‑−", "5" * 7 + " " * 19 + "---"
)

Words = Sequence[re.Match[str]]


class Found(NamedTuple):
    """A line, cut in four. `label` stands just before the cards, and may name their hand.

    `size` is about how many cards there are; they cannot be read until the deal is whole.
    """

    before: str
    label: str
    cards: str
    after: str
    size: int = 0

    @property
    def has_prose(self) -> bool:
        return bool(re.search(r"[^\W\d_]|\d/\d+/", without_claims(f"{self.before} {self.after}")))

    @property
    def is_a_deal(self) -> bool:
        """Whether it has more than one hand, or is a deal's name, rank or link."""
        cards = self.cards.strip("/ ")
        return "/" in cards or (bool(cards) and not self.size)


@functools.lru_cache(maxsize=10)
def may_hold_cards(line: str) -> bool:
    """A quick test, which most lines of prose or of a log fail."""
    if "--" in line or ("/" in line and STANDARD_FORM.fullmatch(line)):
        return True
    words = line.upper().translate(_ALIKE).split()
    sizes = list(filter(None, map(_size, words)))
    if sizes and (max(sizes) > 2 or 4 * sum(sizes) > min(len(words), 2 * MANY_CARDS)):
        return True
    return line.rstrip().endswith(":") or bool(find_reference(line))


@functools.lru_cache(maxsize=1000)
def find_cards(line: str, expected: Expected) -> Found | None:
    """A deal or a part of one, perhaps with a typo; or the name, rank or link of a deal."""
    if usual := _USUAL_LINE.fullmatch(line):
        before, label, cards, after = usual.groups()
        return Found(before, label, cards, after, len(re.sub("[ ,;\t/]", "", cards)))
    found = _written_out(line, expected)
    if (not found or found.size < MANY_CARDS or "deal=" in line) and (at := find_reference(line)):
        return Found(line[: at.start()], "", line[at.start() : at.end()], line[at.end() :])
    return found


@functools.lru_cache(maxsize=20_000)
def _size(word: str) -> int:
    """How many cards a word in capitals has. A small number counts, because it may be a rank."""
    parts = word.split("/")
    if not word.strip("-JQKA/"):
        return len("".join(parts))
    if _PENALTY_DIGITS.fullmatch(word):
        return sum(map(str.isdigit, word))
    if _NUMBERED_CARD.fullmatch(word) or (
        " OF " in word and any(map(CARD_NAME.fullmatch, word.split()))
    ):
        return 1
    if re.fullmatch(r"[-/]*+\d[-\d/]*", word) and not STANDARD_FORM.fullmatch(word):
        is_two_ranks = len(parts) == 2 and all(map(_size, filter(None, parts)))
        return sum(map(_size, parts)) if is_two_ranks else 0
    if cards := real_cards_in(word):
        return len(cards)
    if _RUN.fullmatch(word):
        return len(word.replace("10", "T"))
    if len(parts) > 1 and all(_size(part) or part.isdigit() or not part for part in parts):
        return sum(_size(part) or len(part) for part in parts)
    is_mostly_cards = 4 * len(re.sub(r"[-–—JQKACT\d/?]", "", word)) <= len(word)
    is_mistyped = (
        is_mostly_cards and _SIGN_OF_A_RUN.search(word) and (len(word) > 11 or "/" in word)
    )
    return len("".join(parts)) if is_mistyped else 0


def _written_out(line: str, expected: Expected) -> Found | None:
    text = _BULLET_OR_ARROW.sub(lambda mark: " " * len(mark[0]), tidied(without_claims(line)))
    labels = [label for label in labels_in(text) if not _ends_a_deal(label, text)]
    text = without_labels(text, labels)
    words = list(_WORD.finditer(text))
    # A bullet or a count before the first label is no card.
    head = [word for word in words if labels and word.start() < labels[0].start]
    stretch = _longest_stretch(words[len(head) :] if _total(head) < 4 else words)
    cards = _without_punctuation(stretch)
    if _total(stretch) >= min(expected.deck_sizes) and _total(cards) not in expected.deck_sizes:
        cards = _whole_deck_in(stretch, expected) or cards
    if labels and not line[labels[-1].end :].strip() and _total(cards) < 4:
        return Found(line[: labels[-1].start], line[labels[-1].start :], "", "")
    if not cards:
        return None
    start, end = cards[0].start(), cards[-1].end()
    own = [each.start for each in labels if not text[each.end : start].strip(" \t|*-")]
    label = max((place for place in own if place < start), default=start)
    start = label if any(start < each.start < end for each in labels) else start
    written = re.sub(r"(?<=\S{12}) [-–—] (?=\S{12})", "   ", line[start:end])
    return Found(line[:label], line[label:start], written, line[end:], _total(cards))


def _ends_a_deal(label: Label, text: str) -> bool:
    """In `--J-Q/K--A-: 12` what stands before the colon is no label."""
    last = label.name.split()[-1]
    only_counts_follow = re.fullmatch(r"\s*([1-9][\d,]*[\s,/]*){0,2}", text[label.end :])
    is_cards = _size(last) or CARD_NAME.fullmatch(last) or last.isdigit()
    is_last_card = is_cards and text[: label.start].strip()
    return _size(last) > 3 or bool(is_last_card and only_counts_follow and not label.is_a_player)


def _total(words: Words) -> int:
    return sum(_size(word[0]) or len(word[0]) * word[0].isdigit() for word in words)


def _longest_stretch(words: Words) -> Words:
    """Of words that are cards (`c`), with any typos (`t`) or stray numbers (`n`) among them."""
    cards = [word[0] for word in words if _size(word[0]) and not _COUNTS.fullmatch(word[0])]
    longest, text = max(cards, key=_size, default=""), " ".join(cards)
    has_digit_runs = _size(longest) > 2 and re.fullmatch(r"(?!.*(--|[DHS♠-♧])).*\d.*", longest)
    group = max(_size(part) or len(part) for part in longest.split("/"))
    rank = _small_cards_beside(cards)

    def kind(word: str) -> str:
        if _SMALL_NUMBER.fullmatch(word):
            return "c" if _size(word) and re.fullmatch(rank, word) else "n"
        if word.isdigit() or re.fullmatch(r"\d+/\d+", word):
            is_as_long = group - 1 - group // 6 <= max(map(len, word.split("/"))) <= 1.5 * group
            is_run = is_as_long or (_size(word) and not re.search("[JQKA]", text))
            return "c" if has_digit_runs and is_run else "w"
        is_cards = _size(word) or word == "/" or CARD_NAME.fullmatch(word)
        return "c" if is_cards else "t" if len(word) < 4 else "w"

    matches = re.finditer("c(t?c|(?<=ccc)nccc)*", "".join(kind(word[0]) for word in words))
    return max((words[match.start() : match.end()] for match in matches), key=_total, default=[])


def _small_cards_beside(cards: Sequence[str]) -> str:
    """A pattern for the small numbers that are cards on a line with these other cards."""
    text, half = " ".join(cards), len(cards) // 2
    is_runs = max(map(_size, cards), default=0) > 2 + half or _LETTER_RUNS.fullmatch(text)
    if is_runs or len(re.findall("[DHS♠-♧]", text)) > half:
        return "none"
    if re.search(r"-.*-|C .*C ", text):
        return "[5-9]"
    return r"(10|\d)(/(10|\d))?" if re.search("[JQKA]", text) else ".*"


def _without_punctuation(words: Words) -> Words:
    """At the ends, drop a dash beside a long run or real cards, and a number that is set apart."""
    texts, gaps = [word[0] for word in words], _gaps(words)
    usual_gap, text = statistics.mode(gaps or [""]), " ".join(texts)
    has_other_cards = re.search(r"[^ ]{12}|[0-4DHS♠-♧]|^(--? )?\S\S+/\S\S+( --?)?$", text)

    def is_punctuation(word: str, gap: str) -> bool:
        is_dash = word in ("-", "--", "–", "—") and has_other_cards
        return bool(is_dash or (_SMALL_NUMBER.fullmatch(word) and gap != usual_gap))

    start, end = 0, len(words)
    while end - start > 1 and is_punctuation(texts[end - 1], gaps[end - 2]):
        end -= 1
    while end - start > 1 and is_punctuation(texts[start], gaps[start]):
        start += 1
    return words[start:end]


def _whole_deck_in(words: Words, expected: Expected) -> Words | None:
    """The most evenly dealt deck that is left when a few words are taken from the ends."""
    # A card among single cards is one too many, and a long run is another deal's.
    spare = re.compile(r"[-\d]+" if _total(words) < 2 * len(words) else r".{1,11}|[-\d]+")
    choices = []
    for start, end in itertools.product(range(4), range(len(words) - 3, len(words) + 1)):
        kept, dropped = words[start:end], [word[0] for word in (*words[:start], *words[end:])]
        is_spare = all(spare.fullmatch(word) or not _size(word) for word in dropped)
        if start < end and is_spare and _total(kept) >= min(expected.deck_sizes):
            with contextlib.suppress(InputError):
                deal = read_hands(kept[0].string[kept[0].start() : kept[-1].end()], expected).deal
                hands = list(map(len, deal.split("/")))
                if expected.is_whole_deck(deal):
                    choices.append((max(hands) - min(hands), len(set(_gaps(kept))), start, end))
    return words[slice(*min(choices)[2:])] if choices else None


def _gaps(words: Words) -> list[str]:
    pairs = itertools.pairwise(words)
    return [re.sub(" +", " ", word.string[word.end() : after.start()]) for word, after in pairs]
