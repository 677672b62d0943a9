"""One chunk of a job, from a range of deal numbers to a tally."""

from collections import Counter
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from cardlab.beggar.backward.kernel import longest_relatives
from cardlab.beggar.dealer import PURPOSE, ranked_deal
from cardlab.beggar.engines import general
from cardlab.beggar.engines import leaderboards as boards
from cardlab.beggar.engines.deals import fetch_deal, list_in_order
from cardlab.beggar.engines.job import Backward, Job
from cardlab.beggar.engines.tally import Find, Tally
from cardlab.beggar.engines.vector import kernel as vector
from cardlab.beggar.game import Game
from cardlab.beggar.rows import Bytes, deal_text, penalties
from cardlab.runs.streams import stream_key

# Large enough that lanes are rarely left waiting for a batch's last game; small enough for L2.
_BATCH_GAMES = 1 << 17
_BATCH_BYTES = 1 << 20
_NO_OFFSETS = np.zeros(0, np.int64)


@dataclass(frozen=True)
class Batch:
    """The results of deals from number `first`. `deals` is empty if they came from the seed."""

    first: int
    deals: Bytes
    cards: NDArray[np.int32]
    tricks: NDArray[np.int32]
    winners: NDArray[np.int8]


class Table:
    """Plays a job's deals. It owns scratch memory, so each thread needs its own."""

    def __init__(self, job: Job, batch_games: int) -> None:
        self.job = job
        self.deck = penalties(job.deck.cards)
        self.key = stream_key(job.seed or 0, PURPOSE)
        self.tables = general.new_tables()
        self._workspace = vector.new_workspace() if vector.fits(job.deck, job.players) else None
        self._counts = np.empty((2, batch_games), np.int32)
        self._winners = np.empty(batch_games, np.int8)

    def play(self, numbers: range, deals: Bytes | None = None) -> Batch:
        """The batch's arrays are reused by the next call."""
        job, games = self.job, len(numbers)
        if deals is None:
            deals = np.empty((games if job.seed is None else 0, job.deck.size), np.uint8)
            if len(deals):
                deals[0] = penalties(ranked_deal(job.deck, numbers.start))
            if job.seed is None:
                list_in_order(deals)
        source = (self.deck, self.key, numbers.start, deals)
        results = (self._counts[0, :games], self._counts[1, :games], self._winners[:games])
        if self._workspace:
            vector.play_in_lanes(self._workspace, *source, job.max_cards, *results)
        else:
            self._winners[:] = general.UNPLAYED
        general.play_the_rest(self.tables, *source, job.players, job.max_cards, *results)
        return Batch(numbers.start, deals, *results)

    def rows(self, batch: Batch, games: NDArray[np.int64]) -> Bytes:
        rows = np.empty((len(games), len(self.deck)), np.uint8)
        for row, game in zip(rows, games.tolist(), strict=True):
            fetch_deal(row, self.deck, self.key, batch.first, batch.deals, game)
        return rows


class _Counter:
    def __init__(self, table: Table) -> None:
        self.table, self.job = table, table.job
        self.lengths = np.zeros((2, boards.DENSE_LENGTHS), np.int64)
        self.long_cards: Counter[int] = Counter()
        self.long_tricks: Counter[int] = Counter()
        self.outcomes = np.zeros(self.job.players + 1 - general.UNDECIDED, np.int64)
        self.boards = boards.new_boards(self.job.leaderboard, self.job.deck.size)
        self.endless: list[Find] = []
        self.gains: Counter[int] = Counter()

    def add(self, batch: Batch) -> None:
        loops_before = self._outcomes(general.LOOP)
        if boards.count_games(
            self.lengths, self.outcomes, batch.cards, batch.tricks, batch.winners
        ):
            long = batch.cards >= boards.DENSE_LENGTHS
            self.long_cards.update(batch.cards[long].tolist())
            self.long_tricks.update(batch.tricks[long].tolist())
        self._offer(batch, _NO_OFFSETS)
        if self.job.backward:
            self._improve(batch, self.job.backward)
        if loops_before < min(self.job.kept_endless, self._outcomes(general.LOOP)):
            games = np.flatnonzero(batch.winners == general.LOOP)[
                : self.job.kept_endless - loops_before
            ]
            self.endless += [
                Find(deal_text(row, self.job.players), self.job.seed, batch.first + game)
                for row, game in zip(self.table.rows(batch, games), games.tolist(), strict=True)
            ]

    def tally(self, games: int) -> Tally:
        return Tally(
            games=games,
            cards=_histogram(self.lengths[0], self.long_cards),
            tricks=_histogram(self.lengths[1], self.long_tricks),
            wins=tuple(self._outcomes(seat + 1) for seat in range(self.job.players)),
            loops=self._outcomes(general.LOOP),
            undecided=self._outcomes(general.UNDECIDED),
            gains=self.gains,
            longest=self._finds(0),
            most_tricks=self._finds(1),
            endless=tuple(self.endless),
            leaderboard=self.job.leaderboard,
            kept_endless=self.job.kept_endless,
        )

    def _outcomes(self, winner: int) -> int:
        return int(self.outcomes[winner - general.UNDECIDED])

    def _improve(self, batch: Batch, backward: Backward) -> None:
        games = np.flatnonzero(batch.cards > backward.over_cards)
        games = games[batch.winners[games] > 0]
        relatives, cards, tricks = longest_relatives(
            self.table.rows(batch, games), backward.within_tricks, backward.max_positions
        )
        self.gains.update(cards.tolist())
        cards, tricks = cards + batch.cards[games], tricks + batch.tricks[games]
        counts = cards.astype(np.int32), tricks.astype(np.int32)
        self._offer(Batch(batch.first, relatives, *counts, batch.winners[games]), games)

    def _offer(self, batch: Batch, offsets: NDArray[np.int64]) -> None:
        table = self.table
        by_family = self.job.backward is not None
        source = (table.deck, table.key, batch.first, batch.deals)
        results = (batch.cards, batch.tricks, batch.winners)
        boards.offer_games(self.boards, table.tables, by_family, *source, offsets, *results)

    def _finds(self, board: int) -> tuple[Find, ...]:
        entries, rows = self.boards
        job = self.job
        return tuple(
            Find(
                deal_text(row, job.players), job.seed, number, cards, tricks, winner, family or None
            )
            for (cards, tricks, winner, number, family), row in zip(
                entries[board, :-1].tolist(), rows[board], strict=False
            )
            if cards
        )


def _histogram(counts: NDArray[np.int64], longer: Counter[int]) -> Counter[int]:
    lengths = np.flatnonzero(counts)
    return Counter(dict(zip(lengths.tolist(), counts[lengths].tolist(), strict=True)) | longer)


def play_chunk(job: Job, numbers: range) -> Tally:
    size = _BATCH_GAMES if job.seed is not None else _BATCH_BYTES // job.deck.size
    counter = _Counter(Table(job, min(size, len(numbers))))
    # An empty chunk still plays one empty batch, which compiles the kernels.
    for start in range(0, max(1, len(numbers)), size):
        counter.add(counter.table.play(numbers[start : start + size]))
    return counter.tally(len(numbers))


def finished_games(job: Job, deals: list[str]) -> list[Game]:
    """Those of `deals` that finish. They must be evenly dealt from the job's deck."""
    batch = Table(job, len(deals)).play(
        range(len(deals)), np.array([penalties(deal) for deal in deals])
    )
    results = zip(
        deals, batch.cards.tolist(), batch.tricks.tolist(), batch.winners.tolist(), strict=True
    )
    return [
        Game(deal, "finished", cards, tricks, winner)
        for deal, cards, tricks, winner in results
        if winner > 0
    ]
