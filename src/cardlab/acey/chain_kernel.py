"""Compiled arithmetic on a Markov chain of bankrolls.

The moves from bankroll b are `targets[starts[b]:starts[b + 1]]`, each with its entry in `chances`.
`fates` has a row for each bankroll and a column for each way that a game can end.
"""

import numpy as np
from numpy.typing import NDArray

from cardlab.runs.jit import kernel

Floats = NDArray[np.float64]
Integers = NDArray[np.int64]

# Smaller chances are dropped, since processors crawl through subnormal numbers.
_NEGLIGIBLE = 1e-280


@kernel
def deal_once(starts: Integers, targets: Integers, chances: Floats, held: Floats) -> Floats:
    """The chance of holding each bankroll, one deal after `held`."""
    after = np.zeros(len(held))
    for bankroll in range(len(held)):
        if held[bankroll] > _NEGLIGIBLE:
            for move in range(starts[bankroll], starts[bankroll + 1]):
                after[targets[move]] += held[bankroll] * chances[move]
    return after


@kernel
def sweep(starts: Integers, targets: Integers, chances: Floats, fates: Floats) -> None:
    """A Gauss-Seidel pass down the bankrolls and one back up. Fates only rise, to the truth."""
    size = len(fates)
    for step in range(2 * size):
        bankroll = size - 1 - step if step < size else step - size
        leaving = goal = ruin = stall = 0.0
        for move in range(starts[bankroll], starts[bankroll + 1]):
            target = targets[move]
            if target != bankroll:
                leaving += chances[move]
                goal += chances[move] * fates[target, 0]
                ruin += chances[move] * fates[target, 1]
                stall += chances[move] * fates[target, 2]
        if leaving:
            fates[bankroll, 0] = goal / leaving
            fates[bankroll, 1] = ruin / leaving
            fates[bankroll, 2] = stall / leaving


@kernel
def eliminate(band: Floats, reach_down: int, fates: Floats, start: int, stop: int) -> None:
    """Take bankrolls `start` to `stop` out of the chain, rerouting the moves that lead to them.

    `band[b, reach_down + d]` is the chance of moving from b to b + d. This is the elimination of
    Grassmann, Taksar and Heyman: it never subtracts, so even tiny chances keep their digits.
    """
    for bankroll in range(start, stop):
        upwards, fate = band[bankroll, reach_down + 1 :], fates[bankroll]
        leaving = 0.0
        for chance in upwards:
            leaving += chance
        for chance in fate:
            leaving += chance
        for i in range(len(upwards)):
            upwards[i] /= leaving
        for i in range(len(fate)):
            fate[i] /= leaving
        for drop in range(1, min(reach_down + 1, len(band) - bankroll)):
            arriving = band[bankroll + drop, reach_down - drop]
            if arriving > _NEGLIGIBLE:
                rerouted = band[bankroll + drop, reach_down - drop + 1 :]
                for i in range(len(upwards)):
                    rerouted[i] += arriving * upwards[i]
                for i in range(len(fate)):
                    fates[bankroll + drop, i] += arriving * fate[i]


@kernel
def substitute(band: Floats, reach_down: int, fates: Floats) -> None:
    """Once all are eliminated, each bankroll's fates follow from those of the larger ones."""
    for bankroll in range(len(band) - 1, -1, -1):
        for rise in range(1, min(band.shape[1] - reach_down, len(band) - bankroll)):
            for i in range(fates.shape[1]):
                fates[bankroll, i] += band[bankroll, reach_down + rise] * fates[bankroll + rise, i]
