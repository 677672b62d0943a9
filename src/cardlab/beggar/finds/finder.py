"""A tally's finds, from the batches of any fast engine."""

from collections import Counter
from dataclasses import replace

import numpy as np

from cardlab.beggar.backward.kernel import longest_relatives
from cardlab.beggar.batch import Batch
from cardlab.beggar.finds.leaderboards import Leaderboards, LengthsReachedBy
from cardlab.beggar.job import Backward, Job
from cardlab.beggar.tally import LOOP, Find, Tally


class Finder:
    """Give it a chunk's batches in order. They may leave out games too short to be of note."""

    def __init__(self, job: Job) -> None:
        self._job = job
        self.boards = Leaderboards(job)
        self._endless: list[Find] = []
        self._gains: Counter[int] = Counter()

    def add(self, batch: Batch, lengths_reached_by: LengthsReachedBy) -> None:
        job = self._job
        if job.leaderboard:
            self.boards.offer_batch(batch, lengths_reached_by)
        if job.backward:
            self._play_backward(batch, job.backward)
        games = np.flatnonzero(batch.winners == LOOP)[: job.kept_endless - len(self._endless)]
        if len(games):
            deals = zip(batch.texts(games), batch.numbers_of(games).tolist(), strict=True)
            self._endless += [Find(deal, job.seed, number) for deal, number in deals]

    def added_to(self, counts: Tally) -> Tally:
        longest, most_tricks = self.boards.finds() if self._job.leaderboard else ((), ())
        return replace(
            counts,
            gains=self._gains,
            longest=longest,
            most_tricks=most_tricks,
            endless=tuple(self._endless),
        )

    def _play_backward(self, batch: Batch, backward: Backward) -> None:
        """Offer each long game's longest relative. Its winner is found along with its family."""
        games = np.flatnonzero(batch.cards > backward.over_cards)
        games = games[batch.winners[games] > 0]
        relatives, cards, tricks = longest_relatives(
            batch.rows(games), backward.within_tricks, backward.max_positions
        )
        self._gains.update(cards.tolist())
        lengths = cards + batch.cards[games], tricks + batch.tricks[games]
        self.boards.offer(relatives, *lengths, batch.winners[games], batch.numbers_of(games))
