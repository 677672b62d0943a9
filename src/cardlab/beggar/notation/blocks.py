"""A deal outside a table: the lines that its cards take, and the claims on those lines."""

import functools
import itertools
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from cardlab.beggar.notation.claims import (
    DEAL,
    Sizes,
    Statement,
    claims_beside,
    is_a_line_of_claims,
)
from cardlab.beggar.notation.expected import Expected
from cardlab.beggar.notation.finder import MANY_CARDS, Found, find_cards
from cardlab.beggar.notation.hands import STANDARD_FORM, Hands
from cardlab.beggar.notation.references import read_written
from cardlab.beggar.notation.source import Source, is_remark, is_ruler, split_remark
from cardlab.beggar.notation.words import Label, labels_in, tidied
from cardlab.core.errors import InputError

# Lines without labels are one deal only if they come this close to a whole deck.
_MOST_SLIPS = 2


@dataclass(slots=True)
class Listed:
    """A deal of a file, as `written` and as read, with its claims and what is `unread` by it."""

    line: int
    written: str
    hands: Hands
    expected: Expected
    statements: tuple[Statement, ...] = ()
    unread: tuple[str, ...] = ()


class NotADealError(InputError):
    """Cards that make no deal, and are too far from one to be a typo."""


class _Part(NamedTuple):
    """A line that has some of a deal's cards, or only the label of a hand."""

    line: int
    found: Found
    label: Label | None
    remark: str

    @property
    def is_a_hand(self) -> bool:
        return self.label is not None and self.label.is_a_player


# Lines that may make up a deal, and whether they do only if they make a whole deck.
_Choice = tuple[list[_Part], bool]


def _part(number: int, line: str, expected: Expected) -> _Part | None:
    text, remark = split_remark(line)
    if is_remark(line) or is_a_line_of_claims(text) or not (found := find_cards(text, expected)):
        return None
    return _Part(number, found, _label(found.label), remark)


@functools.lru_cache(maxsize=100)
def _label(text: str) -> Label | None:
    return next(iter(labels_in(tidied(text))), None)


def take_deal(line: str, source: Source, expected: Expected) -> Listed | None:
    """The deal that starts on this line, if one does. Its further lines are taken too."""
    if STANDARD_FORM.fullmatch(line) and "-" in line:
        return Listed(source.line, line, *read_written(line, expected))
    if not (first := _part(source.line, line, expected)):
        return None
    failure = None
    for parts, must_be_whole in _choices(first, source, expected):
        written = _written(parts)
        try:
            hands, stated = read_written(written, expected)
        except InputError as error:
            if not must_be_whole and _is_a_typo([part.found for part in parts], expected):
                failure = error
            elif first.found.size >= MANY_CARDS:
                failure = failure or NotADealError(str(error).partition("\n")[0])
            continue
        is_enough = not must_be_whole and _is_evident(first.found, written, hands.deal, source)
        if stated.is_whole_deck(hands.deal) or is_enough:
            source.line = parts[-1].line
            return _with_claims(Listed(first.line, written, hands, stated), parts, source)
    if failure and not is_ruler(line):
        raise failure
    return None


def _is_evident(found: Found, written: str, deal: str, source: Source) -> bool:
    """Whether cards that make no whole deck are still meant as a deal, unlike a legend's."""
    # Beside deals in runs, `86/9` is two counts and `J/Q/K/A` is a legend.
    is_alike = "-" in written or "CC" in written or not source.has_runs
    is_standard = is_alike and bool(STANDARD_FORM.fullmatch(found.cards))
    hands = deal.count("/") + 1
    size = len(deal) - hands + 1
    is_divided = is_alike and bool(re.search("[/:]", written) or found.label)
    if not (is_alike or re.search("(?i)[JQKA]", written) or size >= MANY_CARDS):
        return False
    if not re.search("[JQKA]", deal) and (found.has_prose or not is_divided):
        return False
    if found.has_prose and size < MANY_CARDS * (1 if re.search("(?i)[JQKA]", found.cards) else 3):
        return bool(re.search("(?i)[JQKA](-|CC)|(-|CC)[JQKA]", found.cards)) or not found.size
    return size >= 2 * hands or is_standard


def _is_a_typo(lines: Sequence[Found], expected: Expected) -> bool:
    """Whether cards that cannot be read are nearly a whole deck, or can only be meant as a deal."""
    size, cards = sum(found.size for found in lines), " ".join(found.cards for found in lines)
    if cards.count("?") > 1 or not re.search("(?i)[JQKA-]|00", cards):
        return False
    is_hands = not size or ("--" in cards and ("/" in cards or len(lines) > 1))
    is_nearly_whole = any(3 * whole <= 4 * size <= 5 * whole for whole in expected.deck_sizes)
    return is_nearly_whole or (is_hands and not any(found.has_prose for found in lines))


def _choices(first: _Part, source: Source, expected: Expected) -> Iterator[_Choice]:
    """In order of preference: a whole deck, the first line, labelled hands, nearly a deck."""
    found, decks = first.found, expected.deck_sizes
    if found.size in decks and not first.is_a_hand:
        yield [first], True
    parts = [first, *_following(first, source, expected)]
    sizes = list(itertools.accumulate(part.found.size for part in parts))
    ends = [end for end in range(len(parts), 1, -1) if parts[end - 1].found.cards]
    slips = {end: min(abs(sizes[end - 1] - whole) for whole in decks) for end in ends}
    labels = [part.label for part in parts if part.label]
    if found.cards or len(labels) > 1:  # one label alone is a title
        fewest = max((end for end, part in enumerate(parts, 1) if part.is_a_hand), default=0)
        yield from ((parts[:end], True) for end in ends if not slips[end] and end >= fewest)
    if found.cards and found.size != 1 and not (len(labels) > 1 and labels[0].seat is not None):
        yield [first], False
    if len(labels) > 1 and ends:
        yield parts[: ends[0]], False
    elif found.cards and ends and slips[end := min(ends, key=slips.__getitem__)] <= _MOST_SLIPS:
        is_like_the_rest = all(part.found.size < 2 * found.size for part in parts[:end])
        yield parts[:end], found.has_prose or not is_like_the_rest


def _following(first: _Part, source: Source, expected: Expected) -> Iterator[_Part]:
    """The next lines of cards, up to one that must belong to another deal."""
    least, most = min(expected.deck_sizes) - _MOST_SLIPS, max(expected.deck_sizes) + _MOST_SLIPS
    size, names = first.found.size, [first.label.name] if first.label else []
    above = first
    for number, line in () if first.found.is_a_deal else source.ahead(4 * most):
        if is_remark(line) and not re.search(r"\d", line):
            continue
        part = _part(number, line, expected)
        if not part or part.found.is_a_deal or re.search(r"\d", part.found.before):
            return
        # A label with no cards above another is a title.
        if part.label and (not names or not size or part.label.name in names):
            return
        if names[1:] and above.found.cards and not part.label and number > above.line + 1:
            return  # a blank line ends the last labelled hand
        has_no_room = size >= least and size + part.found.size > most
        if has_no_room and not (part.label and part.label.seat is not None):
            return
        size, above = size + part.found.size, part
        names += [part.label.name] if part.label else []
        yield part


def _written(parts: Sequence[_Part]) -> str:
    """The cards and their labels, on lines that are as far apart as in the file."""
    first, *others = parts
    if not others and (first.found.is_a_deal or not first.is_a_hand):
        return first.found.cards
    return "".join(
        "\n" * (part.line - above.line) + part.found.label + part.found.cards
        for above, part in itertools.pairwise([first, *parts])
    )


def _with_claims(listed: Listed, parts: Sequence[_Part], source: Source) -> Listed:
    lines, hands = [part.found for part in parts], listed.hands
    before, after = lines[0].before, [each.after for each in lines]
    is_numbered = bool(re.match(r"[\s|]*\d", before)) and source.is_numbered(listed.line)
    # `(26 cards)` after each hand of 26 is its size. After the last hand alone it is a claim.
    if any(f"{each.size} cards" in each.after for each in lines[:-1]):
        after = [re.sub(rf"(?<![\d,]){each.size} cards", "", each.after) for each in lines]
    after += [each.before for each in lines[1:] if each.before]
    around = before + lines[0].label * (len(lines) == 1) + DEAL + "\n".join(after)
    listed.statements, words = claims_beside(around, Sizes.of(hands.deal), hands.names, is_numbered)
    words += tuple(part.remark for part in parts if part.remark)
    listed.unread = (" ".join(words),) if words else ()
    return listed
