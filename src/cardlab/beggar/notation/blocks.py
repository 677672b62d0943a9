"""A deal outside a table: the lines that its cards take, and the text around them."""

import contextlib
import functools
import itertools
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from cardlab.beggar.notation.alphabets import real_cards_in
from cardlab.beggar.notation.claims import Reading
from cardlab.beggar.notation.counts import DEAL, Context, is_only_a_claim, read_claims
from cardlab.beggar.notation.expected import Expected
from cardlab.beggar.notation.hands import STANDARD_FORM, Hands
from cardlab.beggar.notation.line import Found, find_cards
from cardlab.beggar.notation.references import read_written
from cardlab.beggar.notation.source import Source, is_remark, is_ruler, split_remark
from cardlab.beggar.notation.unread import words_of
from cardlab.beggar.notation.words import Label, labels_in, tidied
from cardlab.core.cards import card_phrases
from cardlab.core.errors import InputError

# Lines without labels are one deal only if they come this close to a whole deck.
_MOST_SLIPS = 2
_HARDLY_CARDS = re.compile(r"[-\d\s,;]{0,5}|\d{0,15}")
_BULLET = re.compile(r"-( \W*[1-9],\d{3})?")
_CARDS_AND_TRICKS = re.compile(r"([1-9]\d{0,4}) ?/ ?([1-9]\d{0,3})")
# Numbers on a line by themselves are cards only as a part of a longer deal.
_RANKS_ALONE = re.compile(r"[\s,;]*((10|\d|/)[\s,;]+)*(10|\d|/)[\s,;]*")


@dataclass
class Block:
    """`around` is the text of its lines, with `DEAL` in place of the cards."""

    line: int
    written: str
    hands: Hands
    expected: Expected
    around: str = DEAL
    remarks: list[str] = field(default_factory=list)
    is_numbered: bool = False

    @property
    def last_line(self) -> int:
        return self.line + self.written.count("\n")

    def add_claim(self, line: str) -> None:
        claim, remark = split_remark(line)
        self.around += f"\n{claim}"
        self.remarks.append(remark)

    def readings(self) -> tuple[Reading, ...]:
        remarks = [
            word for each in self.remarks if re.search(r"\d", each) for word in words_of(each)
        ]
        if self.around == DEAL and not remarks:
            return ()
        # Every player but one must run out of cards.
        *all_but_the_largest, _ = sorted(map(len, self.hands.deal.split("/")))
        shortest = sum(all_but_the_largest)
        readings = read_claims(self.around, Context(shortest, self.hands.names, self.is_numbered))
        if not remarks:
            return readings
        return tuple(replace(each, unread=(*each.unread, *remarks)) for each in readings)


@dataclass(frozen=True)
class _Part:
    """A line that has some of a deal's cards, or only the label of a hand."""

    line: int
    found: Found
    remark: str = ""

    @property
    def label(self) -> Label | None:
        return _label_in(self.found.label)

    @property
    def is_divided(self) -> bool:
        """Whether it has more than one hand."""
        return "/" in self.found.cards.strip("/ ")

    @property
    def size(self) -> int:
        """About how many cards it has; they cannot be read until the deal is whole."""
        if not self.found.cards.strip("-JQKA"):
            return len(self.found.cards)
        phrases = card_phrases(re.sub("[/|]", " ", self.found.cards))
        return sum(len(_cards_of(phrase[0])) for phrase in phrases)


@functools.lru_cache(maxsize=100)
def _label_in(text: str) -> Label | None:
    return next(iter(labels_in(tidied(text))), None)


def _cards_of(phrase: str) -> Sequence[str]:
    if phrase.isdigit() and phrase != "10":
        return phrase
    return real_cards_in(phrase) or phrase.replace("10", "T")


def take_block(line: str, source: Source, expected: Expected) -> Block | None:
    """The deal that starts on this line, if one does. Its further lines are taken too."""
    if STANDARD_FORM.fullmatch(line) and not _CARDS_AND_TRICKS.fullmatch(line):
        return Block(source.line, line, *read_written(line, expected))
    first = _part(source.line, line, expected)
    if first is None or _is_only_counts(first.found, source):
        return None
    # A title such as `Results:`, a ruler or a lone number may be no part of any deal.
    is_doubtful = is_ruler(line) or _HARDLY_CARDS.fullmatch(first.found.cards)
    failure = None
    for parts in _ways_to_gather(first, source, expected):
        try:
            block = _block(parts, expected)
        except InputError as error:
            failure = error if len(parts) > 1 else failure or error
            continue
        if not is_ruler(line) or expected.is_whole_deck(block.hands.deal):
            block.is_numbered = bool(first.found.before) and source.is_numbered(first.line)
            source.line = parts[-1].line
            return block
    if failure and not is_doubtful:
        raise failure
    return None


def _is_only_counts(found: Found, source: Source) -> bool:
    """As in `- 245` after a bullet, or in `245/34` beside deals in dashes."""
    if _BULLET.fullmatch(found.cards):
        return bool(re.search(r"\d", found.cards + found.after))
    pair = _CARDS_AND_TRICKS.search(found.before + found.cards + found.after)
    if pair is None or not found.cards or found.cards not in pair[0]:
        return False
    return int(pair[1]) > int(pair[2]) and source.has_dashes


def _part(number: int, line: str, expected: Expected) -> _Part | None:
    text, remark = split_remark(line)
    if found := find_cards(text, expected):
        return _Part(number, found, remark)
    if _RANKS_ALONE.fullmatch(text):
        return _Part(number, Found("", "", text, ""), remark)
    labels = labels_in(tidied(text))
    if labels and not text[labels[-1].end :].strip():
        start = labels[-1].start
        return _Part(number, Found(text[:start], text[start:], "", ""), remark)
    return None


def _ways_to_gather(first: _Part, source: Source, expected: Expected) -> Iterator[list[_Part]]:
    """The lines that may make up the deal, the likeliest choice first."""
    label, is_divided = first.label, first.is_divided
    has_seat = label is not None and label.seat is not None and not is_divided
    if not label and not is_divided and len(first.found.cards.split()) > 2:
        # These could be the hands of a small deal, or one hand in groups.
        choices = _about_a_deck(first, _parts_ahead(source, expected), expected)
        yield from (parts for parts in choices if _is_whole_deck(parts, expected))
    if first.found.cards and not has_seat:
        yield [first]
    if label and not is_divided:
        labelled = _labelled(first, _parts_ahead(source, expected), expected)
        if sum(part.label is not None for part in labelled) > 1:
            yield labelled
            return
    if has_seat and first.found.cards:
        yield [first]
    if first.found.cards:
        yield from _about_a_deck(first, _parts_ahead(source, expected), expected)


def _parts_ahead(source: Source, expected: Expected) -> Iterator[_Part]:
    for number, line in itertools.islice(source.ahead(), 2 * max(expected.deck_sizes)):
        if is_remark(line) and not re.search(r"\d", line):
            continue
        part = None if is_remark(line) or is_only_a_claim(line) else _part(number, line, expected)
        if part is None:
            return
        yield part


def _labelled(first: _Part, ahead: Iterator[_Part], expected: Expected) -> list[_Part]:
    """Up to a label that comes again, or to cards that the deck has no room for."""
    parts, size = [first], first.size
    seen = {first.label.name if first.label else ""}
    least, most = min(expected.deck_sizes) - _MOST_SLIPS, max(expected.deck_sizes) + _MOST_SLIPS
    for part in ahead:
        label = part.label
        has_no_room = size >= least and size + part.size > most
        if part.is_divided or (label and label.name in seen):
            break
        if has_no_room and (label is None or label.seat is None):
            break
        seen |= {label.name} if label else set()
        parts.append(part)
        size += part.size
    while len(parts) > 1 and not parts[-1].found.cards:
        parts.pop()
    return parts


def _about_a_deck(first: _Part, ahead: Iterator[_Part], expected: Expected) -> list[list[_Part]]:
    """The lines that make a whole deck, or else come closest to one, if any do."""
    parts, size, choices = [first], first.size, []
    for part in ahead:
        parts.append(part)
        size += part.size
        is_another_deal = part.size >= min(expected.deck_sizes) and part.is_divided
        if part.label or is_another_deal or size > max(expected.deck_sizes) + _MOST_SLIPS:
            break
        slips = min(abs(size - whole) for whole in expected.deck_sizes)
        if slips <= _MOST_SLIPS:
            choices.append((slips, parts.copy()))
    if len(choices) > 1:
        choices.sort(
            key=lambda each: (not _is_whole_deck(each[1], expected), each[0], -len(each[1]))
        )
    return [parts for _, parts in choices[:1]]


def _is_whole_deck(parts: Sequence[_Part], expected: Expected) -> bool:
    with contextlib.suppress(InputError):
        return expected.is_whole_deck(_block(parts, expected).hands.deal)
    return False


def _block(parts: Sequence[_Part], expected: Expected) -> Block:
    first = parts[0]
    if len(parts) == 1:
        found, written = first.found, first.found.cards
        around = f"{found.before}{found.label}{DEAL}{found.after}"
        if first.label and first.label.is_a_player and "/" not in written:
            written = found.labelled
    else:
        written = first.found.labelled + "".join(
            "\n" * (part.line - above.line) + part.found.labelled
            for above, part in itertools.pairwise(parts)
        )
        before = " ".join(part.found.before for part in parts)
        around = before + DEAL + "\n".join(_after_hands(parts))
    remarks = [part.remark for part in parts]
    return Block(first.line, written, *read_written(written, expected), around, remarks)


def _after_hands(parts: Sequence[_Part]) -> list[str]:
    """`(26 cards)` after a hand of 26 is its size. After the last hand alone it is a claim."""
    typed, trimmed = [part.found.after for part in parts], list(map(_without_size, parts))
    return typed if typed[:-1] == trimmed[:-1] else trimmed


def _without_size(part: _Part) -> str:
    after = part.found.after
    return re.sub(rf"(?<![\d,]){part.size} cards", "", after) if "cards" in after else after
