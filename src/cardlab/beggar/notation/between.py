"""The lines between a file's deals. Each is a claim about one of them, or is not read."""

import contextlib
import itertools
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from cardlab.beggar.notation.blocks import Listed
from cardlab.beggar.notation.claims import (
    DEAL,
    Sizes,
    Statement,
    claims_beside,
    is_only_claims,
    named_claims,
)
from cardlab.beggar.notation.source import Source, is_remark, split_remark
from cardlab.beggar.notation.unread import Unread, words_of, worth_naming
from cardlab.core.errors import InputError

_TOTAL = re.compile(r"(?i)\W*(grand )?(totals?|sum|mean|average|median)\b")
_DIGIT = re.compile(r"\d")
_COUNT = re.compile(r"(?i)\d (card|turn|trick)|^\W*\d[\d\W]*$")
_NUMBERS = re.compile(r"[-\s>(*`]*\d[\d\s,;/)*`]*")
# A sentence is about a deal only if it is within this many lines of it.
_NEAR = 6


class Gap(NamedTuple):
    """The lines between two deals. A table's row is never `above` or `below` them."""

    above: Listed | None
    lines: list[Unread]
    below: Listed | None


def give_claims(gaps: Sequence[Gap], source: Source) -> Iterator[Unread]:
    """Add to the deals what their neighbouring lines claim, and yield all that is left.

    Lines that are only claims come first, so that no sentence can take their place.
    """
    claims_come_first = False
    for above, lines, below in gaps:
        others = []
        for each in lines:
            claim = _without_marks(each.written)[0]
            if not is_only_claims(claim) or is_remark(claim):
                others.append(each)
                continue
            in_above, in_below = (_in_paragraph(each.line, deal, source) for deal in (above, below))
            if claims_come_first:
                goes_below = in_below or not in_above
            else:
                goes_below = not above or (in_below and not in_above and bool(above.statements))
            listed, source.blamed = below if below and goes_below else above, each.line
            if listed and named_claims(claim, listed.hands.names)[0]:
                claims_come_first |= not above
                yield from _give(listed, each)
            elif worth_naming(each.words):
                others.append(each)
        lines[:] = others
    yield from _give_the_rest(gaps, source)


def _give_the_rest(gaps: Sequence[Gap], source: Source) -> Iterator[Unread]:
    """The line above the first deal shows what the line above each deal is."""
    first = "".join(each.written for each in gaps[0].lines[-1:])
    are_numbered, are_introduced = first.strip(" .:)") in ("0", "1"), _COUNT.search(first)
    for above, lines, below in gaps:
        near = lines[:-1] if below and are_numbered else lines
        after = [each for each in near[:_NEAR] if _in_paragraph(each.line, above, source)]
        before = [
            each for each in lines[: -_NEAR - 1 : -1] if _in_paragraph(each.line, below, source)
        ]
        # Across a blank line go only a title before a deal, and a count after it.
        before = before or list(filter(_is_a_title, lines[-1:]))
        is_about_below = len(lines) == len(before) or (below and are_introduced and not lines[1:])
        if near and not (after or is_about_below) and _COUNT.search(near[0].written):
            after = near[:1]
        after = list(itertools.filterfalse(_is_a_title, after))
        given: set[Unread] = set()
        yield from _give_beside(above, after, given, source)
        before = [each for each in before[are_numbered:] if each not in given]
        yield from _give_beside(below, before, given, source)
        for each in itertools.filterfalse(given.__contains__, lines):
            if not is_remark(each.written):
                yield each
            elif _DIGIT.search(each.written):  # a number in a remark might be a claim
                yield each._replace(kind="words")


def _is_a_title(line: Unread) -> bool:
    return line.written.rstrip().endswith(":")


def _give_beside(
    listed: Listed | None, lines: list[Unread], given: set[Unread], source: Source
) -> Iterator[Unread]:
    """Give a deal the bare counts and the sentences on one side of it, nearest first."""
    if not (listed and lines):
        return
    nearest, is_after = lines[0], lines[0].line > listed.line
    numbers = list(itertools.takewhile(lambda each: _NUMBERS.fullmatch(each.written), lines))
    if numbers and not any(each.name.endswith(("cards", "tricks")) for each in listed.statements):
        source.blamed, text = nearest.line, " ; ".join(each.written for each in sorted(numbers))
        around = f"{DEAL} {text}" if is_after else f"{text} {DEAL}"
        statements, words = claims_beside(around, Sizes.of(listed.hands.deal), (), False)
        if statements:
            given.update(numbers)
            yield from _add(listed, nearest.line, statements, words)
    for each in lines:
        if _adds_a_claim(each, listed):
            given.add(each)
            yield from _give(listed, each)
    is_a_note = is_after and _in_paragraph(nearest.line, listed, source)
    is_a_note = is_a_note and not is_remark(nearest.written)
    if nearest not in given and (is_a_note or _DIGIT.search(nearest.written)):
        listed.unread += (nearest.text,)


def _adds_a_claim(sentence: Unread, listed: Listed) -> bool:
    """Not if the deal has such a claim already, or if it may be about a hand or the deck."""
    if is_remark(sentence.written) or _TOTAL.match(sentence.written):
        return False
    with contextlib.suppress(InputError):
        statements = named_claims(split_remark(sentence.written)[0], listed.hands.names)[0]
        kinds = {(each.name, each.told_apart) for each in statements if each.name != "outcome"}
        hands = list(map(len, listed.hands.deal.split("/")))
        cards = [int(each.value) for each in statements if each.name == "cards"]
        return (
            bool(statements if sentence.line > listed.line else kinds)
            and kinds.isdisjoint((each.name, each.told_apart) for each in listed.statements)
            and not any(count <= max(hands) or count == sum(hands) for count in cards)
        )
    return False


def _without_marks(line: str) -> tuple[str, str]:
    """The line without the mark of a heading, and any remark at its end."""
    return split_remark(line.removeprefix("## ")) if "#" in line else (line, "")


def _give(listed: Listed, line: Unread) -> Iterator[Unread]:
    claim, remark = _without_marks(line.written)
    statements, rest = named_claims(claim, listed.hands.names)
    words = worth_naming(words_of(rest + remark))
    return _add(listed, line.line, statements, words)


def _add(
    listed: Listed, line: int, statements: tuple[Statement, ...], words: Sequence[str]
) -> Iterator[Unread]:
    listed.statements += statements
    if words:
        listed.unread += (" ".join(words),)
        yield Unread(line, "words", " ".join(words))


def _in_paragraph(number: int, listed: Listed | None, source: Source) -> bool:
    if listed is None:
        return False
    last = listed.line + listed.written.count("\n")
    start, end = (last, number - 1) if number > last else (number, listed.line - 1)
    return end - start < 2 * _NEAR and all(source.lines[start:end])
