"""A batch of deals through the kernels: a vector kernel if one fits, then the general one."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from cardlab.beggar.dealer import PURPOSE, arranged, shuffled
from cardlab.beggar.decks import PLAIN, UNKNOWN
from cardlab.beggar.engines import deals, general, plain
from cardlab.beggar.engines.job import Job
from cardlab.beggar.engines.tally import UNPLAYED
from cardlab.beggar.engines.vector import dealing
from cardlab.beggar.engines.vector.choice import choose_kernel
from cardlab.beggar.rows import (
    Bytes,
    Numbers,
    Places,
    Results,
    deal_texts,
    penalties,
    places_of,
    rows_of,
)
from cardlab.runs.streams import stream_key

# Large enough that little time goes on Python, or on lanes that wait for a batch's last game.
_BATCH_GAMES = 1 << 18
# Dealing goes over the places many times, so they should stay in the cache.
_BATCH_PLACES = 1 << 19
# Kernels read and write past the last game. The odd half keeps the rows in different cache sets.
_PADDING = 64 + 32
# In a short job, the most that plain Python deals of a chunk, and plays of a batch.
_FEW_DEALS, _FEW_GAMES, _FEW_CARDS = 300, 24, 5000
# Leftovers that are commoner than one in this many are worth a kernel.
_RARE = 1000


@dataclass(frozen=True)
class Batch:
    """The results of the deals from number `first`. `places` is None if they were not kept."""

    first: int
    places: Places | None
    cards: NDArray[np.int32]
    tricks: NDArray[np.int32]
    winners: NDArray[np.int8]


class BatchPlayer:
    """Deals and plays a job's games. It owns scratch memory, so each thread needs its own.

    In a job that `is_short`, no kernel is compiled just for a few games.
    """

    def __init__(self, job: Job, *, is_short: bool = False) -> None:
        self.job, self._is_short = job, is_short
        self._deck = penalties(job.deck.cards)
        self._unknown = job.unknown_cards
        self._courts = job.deck.size - job.deck.counts[0]
        self._key = stream_key(job.seed or 0, PURPOSE)
        self._vector_kernel = choose_kernel(job.rules, job.hand_sizes, job.max_cards)
        self._kernel_deals = bool(self._vector_kernel) and not (
            job.seed is None or job.partial_deal or job.by or job.lists_games
        )
        listed = max(64, _BATCH_PLACES // max(self._courts, 4) // 64 * 64)
        self.batch_games = _BATCH_GAMES if self._kernel_deals else listed
        self._places = np.empty((self._courts, 0), np.uint16)
        self._counts = np.empty((2, 0), np.int32)
        self._plain_deals_left = _FEW_DEALS if is_short and not deals.is_loaded() else 0

    def play(self, numbers: range) -> Batch:
        """The next call reuses the batch's arrays."""
        games = len(numbers)
        if self._kernel_deals:
            return self._play(numbers.start, None, games)
        places = self._room_for(games)
        cards = self._unknown
        if self.job.seed is None:
            first = arranged(cards, numbers.start if numbers else 0)
            deals.arrange(places, games, _places_in(first), cards.size)
        elif self._vector_kernel:
            dealing.shuffle(places, self._key, numbers, penalties(cards.cards), cards.counts[0])
        else:
            self._shuffle(places, np.arange(numbers.start, numbers.stop))
        self._complete(places, games)
        return self._play(numbers.start, places, games)

    def play_rows(self, rows: Bytes) -> Batch:
        """Play these deals of the job's deck, in place of its own."""
        places = self._room_for(len(rows))
        places[:, : len(rows)] = places_of(rows)
        return self._play(0, places, len(rows))

    def places(self, batch: Batch, games: Numbers) -> Places:
        """The deals of some of a batch's games, dealt again if they were not kept."""
        if batch.places is not None:
            return batch.places[:, games]
        places = np.empty((self._courts, len(games)), np.uint16)
        self._plain_deals_left -= len(games)
        if self._is_short and self._plain_deals_left >= 0:
            for column, number in enumerate((batch.first + games).tolist()):
                places[:, column] = _places_in(shuffled(self._unknown, self.job.seed or 0, number))
            return places
        self._shuffle(places, batch.first + games)
        return places

    def rows(self, batch: Batch, games: Numbers) -> Bytes:
        return rows_of(self.places(batch, games), len(self._deck))

    def texts(self, batch: Batch, games: Numbers) -> list[str]:
        return deal_texts(self.rows(batch, games), self.job.hand_sizes)

    def _room_for(self, games: int) -> Places:
        if self._places.shape[1] < games + _PADDING:
            self._places = np.zeros((self._courts, games + _PADDING), np.uint16)
        return self._places

    def _shuffle(self, places: Places, numbers: Numbers) -> None:
        cards = self._unknown
        deals.shuffle(places, self._key, numbers, penalties(cards.cards), cards.counts[0])

    def _complete(self, places: Places, games: int) -> None:
        if self.job.partial_deal:
            cards = self.job.partial_deal.replace("/", "")
            unknown = [position for position, card in enumerate(cards) if card == UNKNOWN]
            known = _places_in(cards.replace(UNKNOWN, PLAIN))
            deals.complete(places, games, np.array(unknown, np.uint16), known)

    def _play(self, first: int, places: Places | None, games: int) -> Batch:
        if self._counts.shape[1] < games:
            self._counts = np.empty((2, games), np.int32)
        cards, tricks = self._counts[:, :games]
        batch = Batch(first, places, cards, tricks, np.full(games, UNPLAYED, np.int8))
        self._play_in_vectors(batch)
        left = np.flatnonzero(batch.winners == UNPLAYED)
        cards[left], tricks[left], batch.winners[left] = self._play_singly(batch, left)
        return batch

    def _play_in_vectors(self, batch: Batch) -> None:
        if self._vector_kernel:
            places = np.empty((0, 0), np.uint16) if batch.places is None else batch.places
            results = batch.cards, batch.tricks, batch.winners
            self._vector_kernel(self._key, batch.first, places, results)

    def _play_singly(self, batch: Batch, games: Numbers) -> Results | Numbers:
        job = self.job
        are_few = len(games) <= min(_FEW_GAMES, len(batch.winners) // _RARE)
        if self._is_short and self._vector_kernel and are_few and not general.is_loaded():
            limit = min(job.max_cards, _FEW_CARDS)
            results = [plain.result(deal, limit, job.rules) for deal in self.texts(batch, games)]
            if all(winner > 0 for _, _, winner in results):
                return np.array(results, np.int64).reshape(-1, 3).T
        return general.play_deals(
            self.places(batch, games), job.hand_sizes, job.rules, job.max_cards
        )


def _places_in(cards: str) -> Places:
    return places_of(penalties(cards)[None]).ravel()
