"""Published counts, and the counting conventions that make them differ from ours."""

from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import astuple, dataclass

from cardlab.beggar.backward.meeting import position_after
from cardlab.beggar.game import Game
from cardlab.beggar.loops import Length, Loop, told_apart
from cardlab.beggar.rules import Position, tricks_from


@dataclass(frozen=True, slots=True)
class Counts:
    """What someone says of a game. None makes no claim."""

    cards: int | None = None
    tricks: int | None = None
    lead_in_cards: int | None = None
    lead_in_tricks: int | None = None
    period_cards: int | None = None
    period_tricks: int | None = None

    def fit(self, length: Length | Game) -> bool:
        return self.cards in (None, length.cards) and self.tricks in (None, length.tricks)

    def fit_loop(self, loop: Loop | None) -> bool:
        claimed = (self.lead_in_cards, self.lead_in_tricks, self.period_cards, self.period_tricks)
        true = (*astuple(loop.lead_in), *astuple(loop.period)) if loop else (None,) * 4
        return all(count in (None, truth) for count, truth in zip(claimed, true, strict=True))


@dataclass(frozen=True)
class Claim:
    """`explanation` says what lies behind a claim that does not hold, if that can be told."""

    cards: int | None
    tricks: int | None
    holds: bool
    explanation: str | None = None


def judge(game: Game, readings: Sequence[Counts]) -> Claim:
    """By the first reading of a claim that holds, or failing that the first that is explained."""
    claims = [_judged(game, counts) for counts in readings]
    return min(claims, key=lambda claim: (not claim.holds, not claim.explanation))


def _judged(game: Game, counts: Counts) -> Claim:
    if game.outcome == "undecided":
        explanation: str | None = "the game runs past --max-cards"
    elif not counts.fit_loop(game.loop):
        explanation = "another lead-in or period than the game's"
    elif counts.fit(game):
        return Claim(counts.cards, counts.tricks, holds=True)
    else:
        explanation = next((name for name, other in _other_counts(game) if counts.fit(other)), None)
    return Claim(counts.cards, counts.tricks, holds=False, explanation=explanation)


def _other_counts(game: Game) -> Iterator[tuple[str, Length]]:
    """Simplest first."""
    start, cards, tricks = Position.of(game.deal), game.cards, game.tricks
    if loop := game.loop:
        yield "counting one period without the lead-in", loop.period
        apart = told_apart(loop, position_after(game.deal, loop.lead_in.tricks))
        yield "telling every card apart", apart.first_repeat
    else:
        (last,) = deque(tricks_from(start), maxlen=1)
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
