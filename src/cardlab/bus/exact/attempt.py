"""The exact course of one attempt from a full deck."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction

from cardlab.bus.rules import CASH_OUT, STAGES, SUIT, Rules
from cardlab.bus.view import Player, View, count_winners, moves_of
from cardlab.core.answers import fixed_answers
from cardlab.core.cards import Card


@dataclass(frozen=True)
class Spot:
    """A table that the player may face, the chance of facing it, and what happens there."""

    view: View
    reached: Fraction
    moves: tuple[str, ...]
    chance: Fraction


@dataclass(frozen=True)
class Attempt:
    """The chances that each question is `asked`, and that it is asked and `passed`.

    `spots` has, for each stage, those at which a player who favours no suit guesses.
    """

    asked: tuple[Fraction, ...]
    passed: tuple[Fraction, ...]
    spots: tuple[tuple[Spot, ...], ...] = ()

    @property
    def win(self) -> Fraction:
        return self.passed[SUIT]

    @property
    def stages(self) -> list[Fraction | None]:
        """Each question's chance once it is asked; None if it never is."""
        return [self.passed[s] / self.asked[s] if self.asked[s] else None for s in STAGES]

    @property
    def missed(self) -> list[Fraction]:
        return [self.asked[stage] - self.passed[stage] for stage in STAGES]

    @property
    def banked(self) -> list[Fraction]:
        """The chances of ending with no right answers in hand, with one, and so on to four."""
        cashed_out = [self.passed[stage - 1] - self.asked[stage] for stage in STAGES[1:]]
        return [total(self.missed), *cashed_out, self.win]


def total(chances: Iterable[Fraction]) -> Fraction:
    return sum(chances, Fraction(0))


def follow(rules: Rules, player: Player) -> Attempt:
    """Follow a player who favours no suit, as is true of each built-in one and of best play.

    Suits then change no chance, so one table stands for all that have its ranks, and one for
    all that reach the last question.
    """
    stages = []
    views = [(View.of(rules), Fraction(1))]
    for stage in STAGES:
        spots = []
        for view, reached in views:
            if (moves := tuple(player(view))) != (CASH_OUT,):
                chances = view.chances()
                mean_chance = total(chances[guess] for guess in moves) / len(moves)
                spots.append(Spot(view, reached, moves, mean_chance))
        stages.append(tuple(spots))
        if stage != SUIT:
            views = _views_after(spots)
    return Attempt(
        asked=tuple(total(spot.reached for spot in spots) for spots in stages),
        passed=tuple(total(spot.reached * spot.chance for spot in spots) for spots in stages),
        spots=tuple(stages),
    )


def _views_after(spots: list[Spot]) -> list[tuple[View, Fraction]]:
    examples: dict[tuple[int, ...], View] = {}
    reached: dict[tuple[int, ...], Fraction] = defaultdict(Fraction)
    for spot in spots:
        view, drawable = spot.view, 0
        ways: Counter[tuple[int, ...]] = Counter()
        for card, copies in view.unseen():
            right = view.rules.right_guesses(view.table, card)
            drawable += copies * (right is not None)
            if hits := sum(guess in (right or ()) for guess in spot.moves):
                ranks = _ranks_that_matter((*view.table, card))
                ways[ranks] += copies * hits
                if ranks not in examples:
                    examples[ranks] = view.after(card)
        for ranks, count in ways.items():
            reached[ranks] += spot.reached * Fraction(count, drawable * len(spot.moves))
    return [(view, reached[ranks]) for ranks, view in examples.items()]


def _ranks_that_matter(table: tuple[Card, ...]) -> tuple[int, ...]:
    return () if len(table) == SUIT else tuple(card.rank for card in table)


def follow_every_card(rules: Rules, player: Player) -> Attempt:
    """Follow any player, at each of up to 135,000 tables. This may raise `ChangedAnswerError`."""
    # Numerators are summed by denominator, which is far quicker than adding fractions.
    asked: list[Counter[int]] = [Counter() for _ in STAGES]
    passed: list[Counter[int]] = [Counter() for _ in STAGES]

    def visit(view: View, ways: int, out_of: int) -> None:
        stage, moves = view.stage, ask(player, view)
        guesses = [move for move in moves if move != CASH_OUT]
        winners, drawable = count_winners(rules, view.table, view.unseen_by_kind())
        out_of *= len(moves) * drawable
        asked[stage][out_of] += ways * len(guesses) * drawable
        passed[stage][out_of] += ways * sum(winners[guess] for guess in guesses)
        for card, copies in view.unseen() if stage != SUIT else ():
            right = rules.right_guesses(view.table, card) or ()
            if hits := sum(guess in right for guess in guesses):
                visit(view.after(card), ways * hits * copies, out_of)

    with fixed_answers(moves_of) as ask:
        visit(View.of(rules), 1, 1)
    return Attempt(tuple(map(_summed, asked)), tuple(map(_summed, passed)))


def _summed(numerators: Counter[int]) -> Fraction:
    return total(Fraction(top, bottom) for bottom, top in numerators.items())
