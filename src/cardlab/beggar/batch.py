"""The results of many games as arrays: what a fast engine hands over to be counted and ranked."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from cardlab.beggar.job import Job
from cardlab.beggar.rows import Bytes, Numbers, Places, deal_texts, rows_of


@dataclass(frozen=True)
class Batch:
    """Games with rising deal `numbers`. A method's `games` are indices into the arrays.

    `places` holds their deals if those were kept. Otherwise `deal` makes them from their numbers.
    """

    job: Job
    numbers: range | Numbers
    cards: NDArray[np.int32]
    tricks: NDArray[np.int32]
    winners: NDArray[np.int8]
    places: Places | None
    deal: Callable[[Numbers], Places]

    def numbers_of(self, games: Numbers) -> Numbers:
        numbers = self.numbers
        return numbers.start + games if isinstance(numbers, range) else numbers[games]

    def places_of(self, games: Numbers) -> Places:
        return self.deal(self.numbers_of(games)) if self.places is None else self.places[:, games]

    def rows(self, games: Numbers) -> Bytes:
        return rows_of(self.places_of(games), self.job.deck.size)

    def texts(self, games: Numbers) -> list[str]:
        return deal_texts(self.rows(games), self.job.hand_sizes)
