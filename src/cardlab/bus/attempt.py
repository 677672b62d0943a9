"""The exact course of one attempt from a full deck."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from fractions import Fraction

from cardlab.bus.casino import branches
from cardlab.bus.rules import CASH_OUT, STAGES, SUIT, Rules
from cardlab.bus.view import View


@dataclass(frozen=True)
class Spot:
    """A table that the player may face, the chance of facing it, and what happens there."""

    view: View
    reached: Fraction
    moves: tuple[str, ...]
    chance: Fraction


@dataclass(frozen=True)
class Attempt:
    """For each stage, the spots at which the player guesses."""

    spots: tuple[tuple[Spot, ...], ...]

    def asked(self, stage: int) -> Fraction:
        return total(spot.reached for spot in self.spots[stage])

    def passed(self, stage: int) -> Fraction:
        return total(spot.reached * spot.chance for spot in self.spots[stage])

    def missed(self, stage: int) -> Fraction:
        return self.asked(stage) - self.passed(stage)

    def banked(self) -> list[Fraction]:
        """The chances of ending with no right answers in hand, with one, and so on to four."""
        cashed_out = [self.passed(stage - 1) - self.asked(stage) for stage in STAGES[1:]]
        return [total(map(self.missed, STAGES)), *cashed_out, self.passed(SUIT)]


def total(chances: Iterable[Fraction]) -> Fraction:
    return sum(chances, Fraction(0))


def follow(rules: Rules, player: Callable[[View], Iterable[str]]) -> Attempt:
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
    return Attempt(tuple(stages))


def _views_after(spots: list[Spot]) -> list[tuple[View, Fraction]]:
    examples: dict[tuple[int, ...], View] = {}
    reached: dict[tuple[int, ...], Fraction] = defaultdict(Fraction)
    for spot in spots:
        for card, right, chance in branches(spot.view):
            if hits := sum(guess in right for guess in spot.moves):
                table = (*spot.view.table, card)
                ranks = () if len(table) == SUIT else tuple(each.rank for each in table)
                if ranks not in examples:
                    examples[ranks] = spot.view.after(card)
                reached[ranks] += spot.reached * chance * hits / len(spot.moves)
    return [(view, reached[ranks]) for ranks, view in examples.items()]
