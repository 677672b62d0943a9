"""Where one hand ends and the next begins.

The strongest mark in the text decides: labels, then slashes, blank lines, lines and spaces.
"""

import re
import statistics
from collections.abc import Sequence
from typing import NamedTuple

from cardlab.beggar.notation.alphabets import is_one_by_one
from cardlab.beggar.notation.expected import Expected
from cardlab.beggar.notation.words import HAND_BREAK, HOW_TO_DIVIDE, Label, UnreadableError, Word
from cardlab.beggar.rules import MAX_PLAYERS
from cardlab.core.errors import InputError, quoted

Words = Sequence[Word]

_SLASH = re.compile("[/|]")
_BLANK_LINE = re.compile(rf"\n[^\n]*\n|{HAND_BREAK}")
_NEW_LINE = re.compile(f"[\n{HAND_BREAK}]")
_NAMES_A_RESULT = re.compile(r"\b(CARDS|TURNS|TRICKS|WINNER|OUTCOME|RESULT)$")
_HOW_TO_WRAP = "If a hand runs over several lines, put a blank line or a / between the hands."


class Layout(NamedTuple):
    """One hand is a run of cards that is still to be shared out.

    `note` says which reading was taken, where there was another.
    """

    hands: Sequence[Words]
    note: str | None = None


def find_layout(words: Words, labels: Sequence[Label], expected: Expected) -> Layout:
    if len(labels) > 1 or (labels and labels[0].start > words[0].start):
        return _by_labels(words, labels)
    if len(parts := _split(words, _SLASH)) > 1:
        return _by_slashes(parts, expected)
    if labels and labels[0].is_a_player:
        raise UnreadableError(labels[0].start, "this is the only hand with a label. Label each.")
    if len(lines := _split(words, _NEW_LINE)) > 1:
        return _by_lines(words, lines, expected)
    return _by_spaces(words, expected)


def _split(words: Words, mark: re.Pattern[str]) -> list[list[Word]]:
    parts = [[words[0]]]
    for word in words[1:]:
        if mark.search(word.gap):
            parts.append([])
        parts[-1].append(word)
    return parts


def _size(words: Words) -> int:
    return sum(len(word.cards) for word in words)


def _by_labels(words: Words, labels: Sequence[Label]) -> Layout:
    if words[0].start < labels[0].start:
        if len(labels) == 1 and not labels[0].is_a_player:
            cause = "a colon makes this a label, and the cards before it have none."
            raise UnreadableError(labels[0].start, f"{cause} Label every hand, or remove it.")
        raise UnreadableError(
            words[0].start, "this stands before the first player's label. Label every hand."
        )
    ends = [label.start for label in labels[1:]] + [words[-1].start + 1]
    hands = {
        label: [word for word in words if label.start < word.start < end]
        for label, end in zip(labels, ends, strict=True)
    }
    for label, hand in hands.items():
        _check_labelled(label, hand, labels)
    order, note = _in_seat_order(labels)
    return Layout([hands[label] for label in order], note)


def _check_labelled(label: Label, hand: Words, labels: Sequence[Label]) -> None:
    is_number = len(hand) == 1 and hand[0].text.isdigit() and len(hand[0].text) < 4
    if label.seat is None and (is_number or _NAMES_A_RESULT.search(label.name)):
        raise UnreadableError(
            label.start, "this labels a result, and not a hand. Remove it, or write Player 1:."
        )
    if not hand:
        raise UnreadableError(label.start, "no cards follow this label. Add them, or remove it.")
    if label.seat is None and label != next(each for each in labels if each.name == label.name):
        raise UnreadableError(label.start, "this label is used twice. Give each hand its own.")
    if len(parts := _split(hand, _SLASH)) > 1:
        raise UnreadableError(
            parts[1][0].start, "a / divides one player's hand here. Give one deal at a time."
        )


def _in_seat_order(labels: Sequence[Label]) -> tuple[Sequence[Label], str | None]:
    seats = [label.seat for label in labels if label.seat is not None]
    if len(seats) < len(labels):
        letters = [label.name.split()[-1] for label in labels]
        is_shuffled = letters != sorted(letters) == list("ABCDEFGHIJ"[: len(labels)])
        note = f"The hands were taken in the order written, so {quoted(labels[0].name)} leads."
        return labels, note if is_shuffled or seats else None
    first = min(*seats, 1)
    if sorted(seats) != list(range(first, first + len(seats))):
        raise InputError(
            "Each hand needs a label, counting from 1; these are labelled "
            f"{', '.join(map(str, seats))}."
        )
    note = "Players count from 1 here, so the hand labelled 0 is player 1's."
    return sorted(labels, key=lambda label: label.seat or 0), None if first else note


def _by_slashes(hands: Sequence[Words], expected: Expected) -> Layout:
    inside_lines = [hand[0] for hand in hands[1:] if not _NEW_LINE.search(hand[0].gap)]
    wrapped = [word for hand in hands for word in hand[1:] if _NEW_LINE.search(word.gap)]
    unclear = [word for word in wrapped if len(inside_lines) > 1]
    for hand in hands:
        if len(_split(hand, _BLANK_LINE)) not in (1, len(hand)):
            unclear += [word for word in hand[1:] if _BLANK_LINE.search(word.gap)]
        if len(hands) > 2 and not is_one_by_one(hand):
            unclear += [word for word in hand[1:] if word not in wrapped]
    if unclear:
        raise UnreadableError(
            unclear[0].start,
            "this could start another hand or another deal. Close the gap before it, or give "
            "one deal at a time.",
        )
    sizes = list(map(_size, hands))
    if wrapped and max(sizes) > min(sizes) + 1 and not expected.players:
        return Layout(hands, "Only a / was taken to start a new hand, and not a new line.")
    return Layout(hands)


def _by_lines(words: Words, lines: Sequence[Words], expected: Expected) -> Layout:
    paragraphs = _split(words, _BLANK_LINE)
    is_column = all(_size(line) == 1 for line in lines)
    players = expected.rules.players
    if expected.dealt != "blocks" and players not in (len(lines), len(paragraphs)):
        return Layout([words])
    if 1 < len(paragraphs) < len(lines) != expected.players:
        is_clear = expected.players or (is_column and len(paragraphs) == 2)
        note = (
            f"This was read as {len(paragraphs)} hands, with a blank line between hands. "
            "If each line is a player's hand, remove the blank lines."
        )
        return Layout(paragraphs, None if is_clear else note)
    if is_column and len(lines) > MAX_PLAYERS:
        return Layout([words])
    is_clear = expected.players or len(lines) == 2 or HAND_BREAK in lines[1][0].gap
    note = f"Each of the {len(lines)} lines was read as a player's hand. {_HOW_TO_WRAP}"
    return Layout(lines, None if is_clear else note)


def _by_spaces(words: Words, expected: Expected) -> Layout:
    if expected.dealt != "blocks" and len(words) != expected.rules.players:
        return Layout([words])
    if len(words) > 2 and is_one_by_one(words) and _size(words) < 1.5 * len(words):
        return _by_odd_gaps(words, expected)
    shortest = min(words, key=lambda word: len(word.cards))
    if len(words) > 2 and max(len(word.cards) for word in words) > 4 * len(shortest.cards):
        raise UnreadableError(
            shortest.start, f"this could be a hand of its own, or no hand at all. {HOW_TO_DIVIDE}"
        )
    return _as_groups([[word] for word in words], expected)


def _by_odd_gaps(words: Words, expected: Expected) -> Layout:
    """Cards one by one are one run, unless a gap of another kind parts them into even hands."""
    usual = statistics.mode(word.gap for word in words[1:])
    hands = _split(words, re.compile(rf"\A(?!{re.escape(usual)}\Z)"))
    sizes = list(map(_size, hands))
    is_cells = all("\t" in hand[0].gap for hand in hands[1:])
    if max(sizes) > min(sizes) + 1 and not is_cells:
        raise UnreadableError(
            hands[1][0].start, f"uneven gaps leave it unclear where a hand ends. {HOW_TO_DIVIDE}"
        )
    return _as_groups(hands, expected)


def _as_groups(hands: Sequence[Words], expected: Expected) -> Layout:
    note = (
        f"Each of the {len(hands)} groups of cards was read as a player's hand. "
        "If a hand has several, put a / between the hands."
    )
    return Layout(hands, None if expected.players or len(hands) < 4 else note)
