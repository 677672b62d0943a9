"""Published counts, and the counting conventions that make them differ from ours."""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass

from cardlab.beggar.game import Game
from cardlab.beggar.loops import Length, told_apart
from cardlab.beggar.rules import Position, tricks_from


@dataclass(frozen=True)
class Claim:
    """`explanation` names the convention behind a claim that does not hold, if one fits."""

    cards: int | None
    tricks: int | None
    holds: bool
    explanation: str | None = None


def judge(game: Game, cards: int | None, tricks: int | None) -> Claim:
    def fits(length: Length | Game) -> bool:
        return cards in (None, length.cards) and tricks in (None, length.tricks)

    if game.outcome != "undecided" and fits(game):
        return Claim(cards, tricks, holds=True)
    convention = next((name for name, length in _other_counts(game) if fits(length)), None)
    return Claim(cards, tricks, holds=False, explanation=convention)


def _other_counts(game: Game) -> Iterator[tuple[str, Length]]:
    """Simplest first."""
    start, cards, tricks = Position.of(game.deal), game.cards, game.tricks
    if loop := game.loop:
        yield "counting one period without the lead-in", loop.period
        *_, lead_in = itertools.islice(tricks_from(start), loop.lead_in.tricks or 1)
        apart = told_apart(loop, lead_in.after if loop.lead_in.tricks else start)
        yield "telling every card apart", apart.first_repeat
    elif game.outcome == "finished":
        for last in tricks_from(start):  # noqa: B007
            pass
        if last.finished:
            yield "letting the winner lead once more", Length(cards + 1, tricks)
            yield "letting the winner lead once more", Length(cards + 1, tricks + 1)
        else:
            yield "counting the failed draw", Length(cards + 1, tricks)
            yield "omitting the unfinished trick", Length(cards, tricks - 1)
            yield "omitting the unfinished trick", Length(cards - len(last.pile), tricks - 1)
        if len(start.hands) == 2:
            sudden = _until_a_hand_is_empty(start)
            yield "the first empty hand losing at once", sudden
            both = "the first empty hand losing at once, and omitting the unfinished trick"
            yield both, Length(sudden.cards, sudden.tricks - 1)
        if not last.finished:
            both = "counting the failed draw, and omitting the unfinished trick"
            yield both, Length(cards + 1, tricks - 1)
    yield "swapping the counts of cards and tricks", Length(tricks, cards)


def _until_a_hand_is_empty(position: Position) -> Length:
    cards = tricks = 0
    for trick in tricks_from(position):
        sizes, tricks = [len(hand) for hand in position.hands], tricks + 1
        for seat in trick.seats:
            sizes[seat] -= 1
            cards += 1
            if not sizes[seat]:
                return Length(cards, tricks)
        position = trick.after
    return Length(cards, tricks)
