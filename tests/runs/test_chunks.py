import random
import threading
import time

import pytest

from cardlab.runs import chunks
from cardlab.runs.chunks import in_order, local_workers, paced_size, run_chunks, spans


class Numbers(tuple):
    def merge(self, other):
        return Numbers(self + other)


def test_chunks_merge_in_order_however_they_finish():
    def work(numbers):
        time.sleep(random.Random(numbers.start).random() / 300)
        return Numbers(numbers)

    told = []
    run = run_chunks(work, 100, size=7, threads=5, progress=lambda *both: told.append(both))
    assert run.tally == tuple(range(100))
    assert told == [(done, 100) for done in [*range(7, 100, 7), 100]]


def test_only_a_few_chunks_are_ever_in_flight():
    begun = []
    with local_workers(2) as workers:
        answers = in_order(begun.append, spans(0, 10**18, 1), workers)
        for _ in range(10):
            next(answers)
        answers.close()
    assert 10 <= len(begun) <= 31


def test_without_threads_chunks_run_in_the_caller(monkeypatch):
    monkeypatch.setattr(chunks, "_HAS_THREADS", False)
    run = run_chunks(lambda numbers: Numbers(threading.get_ident() for _ in numbers), 9, size=2)
    assert run.tally == (threading.get_ident(),) * 9


def test_a_failing_chunk_is_not_swallowed():
    with pytest.raises(ZeroDivisionError):
        run_chunks(lambda numbers: Numbers(1 / (n - 9) for n in numbers), 20, size=3)


@pytest.mark.parametrize(
    ("a_call", "a_game", "least", "most"),
    [(0, 1e-6, 140_000, 160_000), (0.025, 1e-7, 500_000, 1_500_000), (0, 0.03, 4, 6), (0, 9, 1, 1)],
)
def test_pacing_sees_through_compilation_and_the_cost_of_a_call(
    monkeypatch, a_call, a_game, least, most
):
    def work(numbers):
        compiling = 5 if len(numbers) not in sizes_seen else 0
        sizes_seen.add(len(numbers))
        spent.append(compiling + a_call + a_game * len(numbers))

    spent, sizes_seen = [], set()
    monkeypatch.setattr(chunks, "_work_clock", lambda: sum(spent))
    assert least <= paced_size(work, 10**12) <= most
