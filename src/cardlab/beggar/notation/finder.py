"""Finding the deals in lines of text, and the typos: cards that are nearly a whole deck."""

import contextlib
import re
from collections.abc import Iterator, Sequence

from cardlab.beggar.decks import deck_warning
from cardlab.beggar.notation.claims import (
    Listed,
    Statement,
    Unread,
    has_text,
    read_bare_counts,
    read_claims,
)
from cardlab.beggar.notation.cuts import Cut, cuts_of, without_remark
from cardlab.beggar.notation.expected import Expected
from cardlab.beggar.notation.references import find_reference, read_written
from cardlab.beggar.notation.words import UnreadableError
from cardlab.beggar.rules import is_evenly_split
from cardlab.core.errors import InputError

HOW_TO_CLAIM = "Write a claim as in '245 cards', move a remark behind a #, or give --columns."
HOW_TO_NAME_A_DECK = "If it is a deal of another deck, name that with --deck."

# The commonest line of all, which is read quickly for the sake of long files.
_USUAL_LINE = re.compile(r"([-JQKA]{5,}/[-JQKA]{5,})((?:[ ,\t]+(?:\d+|cards|tricks))*)\s*")
_LABEL_OF_A_DEAL = re.compile(r"(?i)^\W*(?:(?:(?:starting )?hands|deal|position)\W*[:=]|T\d+])")
_A_HAND = re.compile(r"(?=.*-)(?=.*[JQKA])[-JQKA]{13,}")
# As beggarmypython and bmn print one after each trick, if asked to.
_LATER_POSITION = re.compile(r"Trick \d+: [-JQKA]*/|[-JQKA]*/[-JQKA]*/$")

# The lines of one deal, by their places in the file.
Parts = dict[int, Cut]


def may_hold_a_deal(shape: str) -> bool:
    """For any digits in place of the 5s of `shape`. Tens and zeros are the most like cards."""
    line = re.sub("5{3,}", lambda digits: "0" * len(digits[0]), shape).replace("55", "10")
    return bool(any(cuts_of(line)) or re.search(r"(?i)deal=|rank:|[a-z]\d*-\w", line))


def find_deal(
    lines: Sequence[str], at: int, expected: Expected, is_numbered: bool = False
) -> tuple[Listed | Unread | None, int]:
    """The deal or the typo that starts on this line, if one does, and the line after it.

    If the line `is_numbered`, that number is no count of cards or tricks.
    """
    if usual := _USUAL_LINE.fullmatch(lines[at]):
        with contextlib.suppress(InputError):
            listed = Listed(at + 1, *read_written(usual[1], expected))
            return _with_claims(listed, {at: f"|{usual[2]}"}, is_numbered=False), at + 1
    if _LATER_POSITION.match(lines[at]):
        return None, at + 1
    parts = _whole_deck(lines, at, expected)
    if not parts and (cut := _of_any_deck(lines[at], expected)):
        parts = {at: cut}
    is_a_deal, parts = bool(parts), parts or _typo(lines, at, expected)
    if not parts:
        return None, at + 1
    written = _written(parts)
    try:
        hands, expected = read_written(written, expected)
        if is_a_deal:
            is_labelled = _has_labelled_hands(parts)
            texts = {n: _beside(cut, "" if is_labelled else cut.label) for n, cut in parts.items()}
            is_numbered = is_numbered and bool(has_text(parts[at].before))
            return _with_claims(Listed(at + 1, hands, expected), texts, is_numbered), max(parts) + 1
        fault = (deck_warning(hands.deal, expected.deck) or "Its hands are unclear").split(".")[0]
        why = f"{fault}. {HOW_TO_NAME_A_DECK}"
    except InputError as error:
        why = str(error)
        if isinstance(typo := error.__cause__, UnreadableError):
            *above, before = written[: typo.place].split("\n")
            at += len(above)
            why = UnreadableError(len(before), typo.cause).shown_in(lines[at], "line")
    return Unread.typo(at + 1, lines[at], why), max(parts) + 1


def _stretches(lines: Sequence[str], at: int, expected: Expected) -> Iterator[Parts]:
    """What may be a deal that starts on this line: by its long runs first, and longest first."""
    for way in range(len(cuts_of(lines[at]))):
        yield from reversed(list(_line_by_line(lines, at, expected, way)))


def _line_by_line(lines: Sequence[str], at: int, expected: Expected, way: int) -> Iterator[Parts]:
    """The line's cards, and then those with each further line's, up to about a deck."""
    parts: Parts = {}
    size, most = 0, max(deck.size for deck in expected.whole_decks) * 5 // 4
    for place in range(at, min(len(lines), at + 4 * most)):
        if parts and not without_remark(lines[place]).strip():
            continue
        cut = cuts_of(lines[place])[way]
        is_another = cut and "/" in cut.cards and any("/" in it.cards for it in parts.values())
        if not cut or (parts and (size + cut.size > most or is_another)):
            return
        parts[place], size = cut, size + cut.size
        if cut.size:
            yield dict(parts)


def _size(parts: Parts) -> int:
    return sum(cut.size for cut in parts.values())


def _has_labelled_hands(parts: Parts) -> bool:
    """One label alone names no hand, and is only text beside the deal."""
    inner = any(re.search("(?i)[a-z] ?\\d? ?[:=]|player|hand", cut.cards) for cut in parts.values())
    return inner or sum(bool(cut.label) for cut in parts.values()) > 1


def _written(parts: Parts) -> str:
    """The cards and their labels, each at its own place in its line."""
    lines, is_labelled = [""] * (max(parts) - min(parts) + 1), _has_labelled_hands(parts)
    for place, cut in parts.items():
        label = re.sub(r"[^\w:='’]" if is_labelled else ".", " ", cut.label)
        lines[place - min(parts)] = " " * len(cut.before) + label + (cut.cards or "/" * (not label))
    return re.sub(r"[^\S\n\t]|[*<>]", " ", "\n".join(lines))


def _deal_in(parts: Parts, expected: Expected) -> str:
    """In standard form, or empty if it cannot be read."""
    with contextlib.suppress(InputError):
        return read_written(_written(parts), expected)[0].deal
    return ""


def _whole_deck(lines: Sequence[str], at: int, expected: Expected) -> Parts | None:
    for parts in _stretches(lines, at, expected) if cuts_of(lines[at]).cards else ():
        has_courts = any(has_text(cut.cards) for cut in parts.values())
        may_be = has_courts and _size(parts) in [deck.size for deck in expected.whole_decks]
        if may_be and expected.is_whole_deck(deal := _deal_in(parts, expected)):
            # A line of dashes may be a ruled line that happens to make up the numbers.
            is_ruled = any(set(cut.cards) == {"-"} for cut in parts.values())
            if not is_ruled or is_evenly_split(deal):
                return parts
    return None


def _of_any_deck(line: str, expected: Expected) -> Cut | None:
    """A name, a rank, a link, or hands parted by / or |, with only claims or numbers beside it."""
    runs, cards = cuts_of(line)
    if found := find_reference(line := without_remark(line)):
        cut = Cut(line[: found.start()], "", line[slice(*found.span())], line[found.end() :], 0)
        if not has_text(cut.before):
            return cut
    elif cards:
        cut = runs if runs and _is_parted(runs) else cards
        # A dash that stands apart may be a card, and so may a number beside real cards.
        is_unclear = cards.cards.count("-") != cut.cards.count("-") or (
            cut is cards and _is_nearly_a_deck({0: cut}, expected)
        )
        if is_unclear or not _is_parted(cut) or (cut is cards and not _deal_in({0: cut}, expected)):
            return None
    else:
        return None
    _, unread = read_claims(_beside(cut, cut.label))
    return None if re.search(r"[^\W\d_]", "".join(unread)) else cut


def _is_parted(cut: Cut) -> bool:
    """Not a legend such as J/Q/K/A, a table's ruled line, a date or a fraction."""
    hands = len(re.split("[/|]", cut.cards))
    has_cards = re.search(r"(?i)[JQKADHS♠-♧]|-.*[5-9]|[5-9].*-|\d{5}\D+\d{5}", cut.cards)
    return bool(has_cards) and hands > 1 and (cut.size >= 2 * hands or "-" in cut.cards)


def _is_nearly_a_deck(parts: Parts, expected: Expected) -> bool:
    """About as many cards as a deck has, with at least half of its court cards."""
    size, cards = _size(parts), "".join(cut.cards for cut in parts.values()).upper()
    courts = len(re.findall("[1-9]" if 2 * cards.count("0") > size else "[JQKA]", cards))
    return any(
        3 * deck.size <= 4 * size <= 5 * deck.size and 2 * courts >= deck.size - deck.counts[0]
        for deck in expected.usual_decks
    )


def _typo(lines: Sequence[str], at: int, expected: Expected) -> Parts | None:
    """Nearly a whole deck, a hand alone, or hands of another deck among words."""
    runs, cards = cuts_of(lines[at])
    if not (cards and has_text(cards.label + cards.cards)):  # not a ruled line
        return None
    near = [it for it in _stretches(lines, at, expected) if _is_nearly_a_deck(it, expected)]
    parts = min(near, key=lambda it: abs(_size(it) - expected.rules.deck.size), default=None)
    if not parts and runs and (_is_parted(runs) or _A_HAND.fullmatch(runs.cards)):
        return {at: runs}
    is_anothers = parts and any(_whole_deck(lines, place, expected) for place in list(parts)[1:])
    return None if is_anothers else parts


def _beside(cut: Cut, label: str) -> str:
    """The text before the cards and after them, with a | for the cards."""
    before = _LABEL_OF_A_DEAL.sub("", cut.before + label)
    return f"{before}|{cut.after}".replace("<|>", "|")


def _with_claims(listed: Listed, texts: dict[int, str], is_numbered: bool) -> Listed:
    """`texts` are what stands beside the cards on each of the deal's lines."""
    *first_texts, last_text = texts.values()
    if not (first_texts or is_numbered):
        listed.statements = read_bare_counts(last_text, min(map(len, listed.hands.deal.split("/"))))
    size_of_hand = Statement("cards", len(listed.hands.deal.rpartition("/")[2]))
    for at, text in {} if listed.statements else texts.items():
        claims, unread = read_claims(text)
        # Text beside one hand may be about that hand alone.
        if any(map(has_text, first_texts)) or (first_texts and size_of_hand in claims):
            claims, unread = (), (text.strip(" |,;"),) * bool(has_text(text))
        listed.statements += claims
        listed.unread += (Unread(at + 1, ", ".join(unread), HOW_TO_CLAIM, True),) * bool(unread)
    listed.has_claims_on_its_line = bool(listed.statements)
    return listed
