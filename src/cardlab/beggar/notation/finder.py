"""Finding the deals in lines of text, and the typos: cards that are nearly a whole deck."""

import contextlib
import functools
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from cardlab.beggar.decks import deck_warning
from cardlab.beggar.notation.alphabets import real_cards_in
from cardlab.beggar.notation.claims import Listed, Unread, has_text, read_bare_counts, read_claims
from cardlab.beggar.notation.expected import Expected
from cardlab.beggar.notation.references import find_reference, read_written
from cardlab.beggar.notation.words import UnreadableError
from cardlab.beggar.rules import is_evenly_split
from cardlab.core.errors import InputError

HOW_TO_CLAIM = "Write a claim as in '245 cards', put a # before a remark, or give --columns."
HOW_TO_NAME_A_DECK = "If it is a deal of another deck, name that with --deck."

# A number such as #1 starts no remark, and nor does a spreadsheet's error.
_REMARK = re.compile(r"(?<!\S)#(?!\d|[A-Z]+[?!]|N/A|DIV/0).*|^\s*```\w*\s*$")
# One character for one, so that places are kept. With most digits alike, more words are cached.
_PLAINLY = {code: chr(code).upper() for code in range(128)} | str.maketrans(
    "346789=‐‑−,;|*<>\"'`()[]{}“”‘’", "255555:---" + " " * 19
)
_WORD = re.compile(
    r"\d+\s+(?:CARD|TURN|TRICK)(?!S?\s*:)"  # a count
    r"|(?:PLAYER|HAND)\s*\w\b(?:\s*:)?"  # a label of two words
    r"|\w+ OF \w+|/(?=\w+ OF )|\w\w? [♠-♧](?!\w)"  # a card with a space in it
    r"|[^\s:]+(?:\s*:)?"
)
_LONG_RUN = re.compile(
    r"[-–—JQKAC]{5}"
    r"|[-JQKA]/-|-/[-JQKA]|-[-JQKA]/|/[JQKA]-|--./|/.--"  # short hands
    r"|^(?=(?:.*?0){4})(?:\d{10,}|\d{5,}(?:[-/]\d{5,})+)$"  # penalty digits
)
_SHORT_RUN = re.compile(r"(?!\d+-\d\d-\d)(?=.*[-JQKACT])[-\dJQKACT]+|0\d+|\d{5,}|\d")
# The commonest line of all, which is read quickly for the sake of long files.
_USUAL_LINE = re.compile(r"([-JQKA]{5,}/[-JQKA]{5,})((?:[ ,\t]+(?:\d+|cards|tricks))*)\s*")
# In terms of `_kind`: long runs alone, and then all that could be cards, with any typo among them.
_STRETCHES = (
    re.compile("R(?:(?:w?l|/)*R)*"),
    re.compile("[Rc](?:(?:w?l|/)*[Rc]|w(?=[Rc/]{3})|w{1,3}(?=R))*"),
)
_LABEL = re.compile(r"(?i)(?:(?:player|hand)\s*\w\b|(?:^\s*[\w'’]+ )?\b\w+(?=\s*[:=]))\W*$")
_LABEL_OF_A_DEAL = re.compile(r"(?i)^\W*(?:(?:(?:starting )?hands|deal|position)\W*[:=]|T\d+])")
_LIST_ITEM = re.compile(r"\s*(?:[-*•]|\d+[.)])\s+(\S+(?: of \w+)?)\s*")
# As beggarmypython and bmn print one after each trick, if asked to.
_LATER_POSITION = re.compile(r"Trick \d+: [-JQKA]*/|[-JQKA]*/[-JQKA]*/$")
_FEWEST_CARDS_AMONG_WORDS = 5
_FEWEST_DIGITS_AMONG_WORDS = 13


class Cut(NamedTuple):
    """A line, cut round its cards. `size` is about how many those are."""

    before: str
    label: str
    cards: str
    after: str
    size: int


# The lines of one deal, by their places in the file.
Parts = dict[int, Cut]
# The two cuts of a line.
_RUNS, _ANY_CARDS = range(2)


def without_remark(line: str) -> str:
    return _REMARK.sub("", line) if "#" in line or "`" in line else line


@functools.lru_cache(maxsize=20_000)
def _kind(word: str) -> tuple[str, int]:
    """A long Run, other cards, a label, a slash or a word; and the cards that it holds."""
    bare = word.rstrip(" :.!")
    if _LONG_RUN.search(bare):
        return "R", len(re.sub(r"/|(?<=\d)-(?=\d)", "", re.sub("[–—]", "--", bare)))
    if re.fullmatch(r"(?!CARD|TURN|TRICK|WINNER).*:|(PLAYER|HAND)\s*\w", word):
        return "l", 0
    sizes = [
        len(real_cards_in(re.sub("^1[12]?(?!0)", "A", part)))
        or (
            len(part) - part.count("10") * (not part.isdigit()) if _SHORT_RUN.fullmatch(part) else 0
        )
        for part in filter(None, bare.split("/"))
    ]
    return ("/", 0) if word == "/" else ("c", sum(sizes)) if all(sizes or [0]) else ("w", 0)


@functools.lru_cache(maxsize=1000)
def cuts_of(line: str) -> tuple[Cut | None, ...]:
    """The line cut round its longest stretch of long runs, and round that of any cards."""
    line = without_remark(line)
    plain, cuts = line.translate(_PLAINLY), list[Cut | None]()
    kinds = "".join([_kind(word)[0] for word in plain.split()])
    if "R" not in kinds and kinds.count("w") > 3 * kinds.count("c") + 2:
        return None, None  # most lines of prose or of a log
    if (item := _LIST_ITEM.fullmatch(line)) and len(real_cards_in(item[1])) == 1:
        return None, Cut("", "", line, "", 1)
    if re.fullmatch(
        "[0-4]{2,4}(?<!^10)", digits := line.strip()
    ):  # perhaps the end of a wrapped hand
        return (Cut("", "", line, "", len(digits)),) * 2
    words = list(_WORD.finditer(plain))
    kinds, sizes = "".join(_kind(w[0])[0] for w in words), [_kind(w[0])[1] for w in words]
    for stretch in _STRETCHES:
        spans = [
            (sum(sizes[slice(*each.span())]), *each.span()) for each in stretch.finditer(kinds)
        ]
        size, first, stop = max(spans, key=lambda span: span[0], default=(0, 0, 0))
        start = end = len(line)
        if size:
            last = words[stop - 1]
            start, end = words[first].start(), last.start() + len(last[0].rstrip(" :.!"))
        label = _LABEL.search(line, 0, start) if start < 200 else None
        cut = line[: label.start() if label else start], label[0] if label else "", line[start:end]
        is_alone = not has_text(cut[0] + line[end:]) and bool(size or label or "/" in line)
        is_numbers = re.fullmatch(r"[\d\s]*", plain[start:end])
        fewest = _FEWEST_DIGITS_AMONG_WORDS if is_numbers else _FEWEST_CARDS_AMONG_WORDS
        is_enough = size >= fewest or "/" in cut[2]
        cuts.append(Cut(*cut, line[end:], size) if is_alone or is_enough else None)
    return tuple(cuts)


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


def _stretches(lines: Sequence[str], at: int, expected: Expected, way: int) -> Iterator[Parts]:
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
    for way in (_RUNS, _ANY_CARDS) if cuts_of(lines[at])[_ANY_CARDS] else ():
        sizes = [deck.size for deck in expected.whole_decks]
        for parts in reversed(list(_stretches(lines, at, expected, way))):
            may_be = _size(parts) in sizes and any(has_text(cut.cards) for cut in parts.values())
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
    """Nearly a whole deck, or hands of another deck among words."""
    runs, cards = cuts_of(lines[at])
    if not (cards and has_text(cards.label + cards.cards)):  # not a ruled line
        return None
    stretches = [it for way in (_RUNS, _ANY_CARDS) for it in _stretches(lines, at, expected, way)]
    near = [parts for parts in stretches if _is_nearly_a_deck(parts, expected)]
    parts = min(near, key=lambda it: abs(_size(it) - expected.rules.deck.size), default=None)
    if not parts and runs and _is_parted(runs):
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
    for at, text in {} if listed.statements else texts.items():
        claims, unread = read_claims(text)
        if any(map(has_text, first_texts)):  # which may be about one hand, as then may the last
            claims, unread = (), (text.strip(" |"),) * bool(has_text(text))
        listed.statements += claims
        listed.unread += (Unread(at + 1, ", ".join(unread), HOW_TO_CLAIM, True),) * bool(unread)
    listed.has_claims_on_its_line = bool(listed.statements)
    return listed
