"""The lines between a file's deals. Each is a claim about one of them, or is not read."""

import contextlib
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from cardlab.beggar.notation.blocks import Listed
from cardlab.beggar.notation.claims import is_only_claims, named_claims
from cardlab.beggar.notation.source import Source, is_remark, split_remark
from cardlab.beggar.notation.unread import Unread, words_of, worth_naming
from cardlab.core.errors import InputError

_TOTAL = re.compile(r"(?i)\W*(grand )?(totals?|sum|mean|average|median)\b")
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
            claim = split_remark(each.written.removeprefix("## "))[0]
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
    for gap in gaps:
        yield from _give_sentences(gap, source)


def _give_sentences(gap: Gap, source: Source) -> Iterator[Unread]:
    above, lines, below = gap
    left = dict.fromkeys(lines)
    for listed, near in (above, lines[:_NEAR]), (below, lines[::-1][:_NEAR]):
        for each in near:
            is_beside = _in_paragraph(each.line, listed, source)
            if each.written.rstrip().endswith(":"):
                is_beside = listed is below and (is_beside or each is near[0])
            if not (listed and is_beside and each in left):
                continue
            if _adds_a_claim(each, listed):
                del left[each]
                yield from _give(listed, each)
            elif each is near[0] and re.search(r"\d", each.written):
                listed.unread += (each.text,)
    for each in left:
        if not is_remark(each.written):
            yield each
        elif re.search(r"\d", each.written):  # a number in a remark might be a claim
            yield each._replace(kind="words")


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


def _give(listed: Listed, line: Unread) -> Iterator[Unread]:
    claim, remark = split_remark(line.written.removeprefix("## "))
    statements, rest = named_claims(claim, listed.hands.names)
    listed.statements += statements
    if words := " ".join(worth_naming(words_of(rest + remark * bool(re.search(r"\d", remark))))):
        listed.unread += (words,)
        yield Unread(line.line, "words", words)


def _in_paragraph(number: int, listed: Listed | None, source: Source) -> bool:
    if listed is None:
        return False
    last = listed.line + listed.written.count("\n")
    start, end = (last, number - 1) if number > last else (number, listed.line - 1)
    return end - start < 2 * _NEAR and all(source.lines[start:end])
