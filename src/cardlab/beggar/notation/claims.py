"""Testing a claim, and the counting conventions that make published figures differ from ours."""

from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import astuple, dataclass, replace

from cardlab.beggar.game import Game, replay
from cardlab.beggar.loops import Length, Loop, fate, told_apart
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
    winner: int | None = None
    outcome: str | None = None

    def fit(self, length: Length | Game) -> bool:
        return self.cards in (None, length.cards) and self.tricks in (None, length.tricks)

    def fit_loop(self, loop: Loop | None) -> bool:
        claimed = (self.lead_in_cards, self.lead_in_tricks, self.period_cards, self.period_tricks)
        true = (*astuple(loop.lead_in), *astuple(loop.period)) if loop else (None,) * 4
        return all(count in (None, truth) for count, truth in zip(claimed, true, strict=True))


NO_CLAIM = Counts()


@dataclass(frozen=True, slots=True)
class Reading:
    """One way to read the text around a deal, and the words that it leaves `unread`."""

    counts: Counts
    unread: tuple[str, ...] = ()


@dataclass(frozen=True)
class Claim:
    """`explanation` says what lies behind a claim that does not hold, if that can be told."""

    cards: int | None
    tricks: int | None
    holds: bool
    explanation: str | None = None


def judge(game: Game, readings: Sequence[Reading]) -> tuple[Claim | None, tuple[str, ...]]:
    """The verdict, and the words that were not read.

    The reading is the fullest one that holds, or else the first that a convention explains, or
    else the likeliest, which may claim nothing.
    """
    claims = [reading for reading in readings if reading.counts != NO_CLAIM]
    if holding := [reading for reading in claims if _holds(game, reading.counts)]:
        fullest = min(holding, key=lambda reading: len(reading.unread))
        return Claim(fullest.counts.cards, fullest.counts.tricks, holds=True), fullest.unread
    if not readings or readings[0].counts == NO_CLAIM:
        return None, readings[0].unread if readings else ()
    conventions = list(_other_counts(game)) if game.outcome != "undecided" else []
    explained = [(_explanation(game, each.counts, conventions), each) for each in claims]
    why, reading = next((pair for pair in explained if pair[0]), explained[0])
    return Claim(reading.counts.cards, reading.counts.tricks, False, why), reading.unread


def _holds(game: Game, counts: Counts) -> bool:
    if counts.outcome == "undecided" and counts.cards and counts.cards <= game.cards:
        # This claims only that the game was still going when it was stopped.
        game = replay(game.deal, counts.cards, game.rules)
    elif game.outcome == "undecided":
        return False
    return (
        counts.fit(game)
        and counts.fit_loop(game.loop)
        and counts.winner in (None, game.winner)
        and counts.outcome in (None, game.outcome)
    )


def _explanation(game: Game, counts: Counts, conventions: list[tuple[str, Length]]) -> str | None:
    if game.outcome == "undecided":
        return "the game runs past --max-cards"
    truth = f"player {game.winner} wins" if game.winner else "the game never ends"
    if counts.winner not in (None, game.winner):
        return f"not a win for player {counts.winner}: {truth}"
    if counts.outcome not in (None, game.outcome):
        return f"the outcome is not '{counts.outcome}': {truth}"
    if not counts.fit_loop(game.loop):
        return "another lead-in or period than the game's"
    return next((name for name, other in conventions if counts.fit(other)), None)


def _other_counts(game: Game) -> Iterator[tuple[str, Length]]:
    """The game's length by other conventions, the simplest first."""
    if loop := game.loop:
        yield "counting one period without the lead-in", loop.period
        if entry := fate(Position.of(game.deal), game.cards, game.rules).end:
            yield "telling every card apart", told_apart(loop, entry, game.rules).first_repeat
    else:
        yield from _other_endings(game)
    yield "swapping the counts of cards and tricks", Length(game.tricks, game.cards)


def _other_endings(game: Game) -> Iterator[tuple[str, Length]]:
    start, cards, tricks = Position.of(game.deal), game.cards, game.tricks
    (last,) = deque(tricks_from(start, game.rules), maxlen=1)
    if last.finished:
        yield "letting the winner lead once more", Length(cards + 1, tricks)
        yield "letting the winner lead once more", Length(cards + 1, tricks + 1)
    else:
        yield "counting the failed draw", Length(cards + 1, tricks)
        yield "omitting the unfinished trick", Length(cards, tricks - 1)
        yield "omitting the unfinished trick", Length(cards - len(last.pile), tricks - 1)
    if len(start.hands) == 2:
        sudden = fate(start, cards, replace(game.rules, players=2, ending="empty")).length
        yield "the first empty hand losing at once", sudden
        both = "the first empty hand losing at once, and omitting the unfinished trick"
        yield both, Length(sudden.cards, sudden.tricks - 1)
    if not last.finished:
        both = "counting the failed draw, and omitting the unfinished trick"
        yield both, Length(cards + 1, tricks - 1)
