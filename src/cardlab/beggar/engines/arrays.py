"""Playing the rows of a caller's own array on the kernels, a chunk at a time."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from cardlab.beggar.decks import CARDS, deck_warning
from cardlab.beggar.engines import compiled, general, plain
from cardlab.beggar.engines.batches import BatchPlayer
from cardlab.beggar.job import Job
from cardlab.beggar.rows import Bytes, Numbers, Results, deal_texts, letters, new_results
from cardlab.core.errors import InputError
from cardlab.runs.chunks import in_order, local_workers, spans
from cardlab.runs.jit import kernel


def play_array(job: Job, rows: NDArray[np.integer[Any]], threads: int) -> Results:
    """Each row's cards, tricks and winner. The first that is not the job's deck is refused."""
    games, counts = len(rows), np.array(job.deck.counts)
    cards, tricks, winners = results = new_results(games)

    def play(chunk: range) -> None:
        part = slice(chunk.start, chunk.stop)
        given = rows[part]
        if given.dtype != np.uint8 and not 0 <= given.min() <= given.max() < len(CARDS):
            given = given.clip(-1, len(CARDS))  # so that none becomes a card by overflowing a byte
        as_bytes = np.require(given, np.uint8, ["C", "W"])
        if (misfit := _first_misfit(as_bytes, counts)) < len(chunk):
            raise InputError(_what_is_wrong(job, rows[chunk[misfit]], chunk[misfit]))
        cards[part], tricks[part], winners[part] = _play_rows(job, as_bytes)

    size, _ = job.chunk_limits(compiled.speed(job))
    if 0 < games <= size:  # threads would take longer to start
        play(range(games))
        return results
    with local_workers(threads) as workers:
        for _ in in_order(play, spans(0, games, size), workers):
            pass
    return results


def _play_rows(job: Job, rows: Bytes) -> Results | Numbers:
    if not general.follows(job.rules):
        deals = deal_texts(rows, job.hand_sizes)
        return np.array([plain.result(deal, job.max_cards, job.rules) for deal in deals]).T
    batch = BatchPlayer(job).play_rows(rows)
    return batch.cards, batch.tricks, batch.winners


def _what_is_wrong(job: Job, row: NDArray[np.integer[Any]], index: int) -> str:
    if strays := [value for value in row.tolist() if not 0 <= value < len(CARDS)]:
        return f"deals[{index}] has {strays[0]}, and a penalty is from 0 to {len(CARDS) - 1}."
    difference = deck_warning(letters(row.astype(np.uint8)), job.deck) or ""
    return f"deals[{index}]: {difference.partition(' It is played')[0]}"


@kernel
def _first_misfit(rows: Bytes, counts: Numbers) -> int:
    """The first row that does not have `counts` of each penalty, or the number of rows."""
    for row in range(len(rows)):
        for penalty in range(len(counts)):
            found = np.uint16(0)
            for position in range(rows.shape[1]):
                found = np.uint16(found + (rows[row, position] == np.uint8(penalty)))
            if found != counts[penalty]:
                return row
    return len(rows)
