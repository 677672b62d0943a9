import random
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from cardlab.runs.chunks import in_order, run_chunks, spans
from cardlab.runs.seeds import GAMMA, mixed, seed_key, stream_start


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
    with ThreadPoolExecutor(2) as pool:
        answers = in_order(begun.append, spans(0, 10**18, 1), pool, lambda: 4)
        for _ in range(10):
            next(answers)
        answers.close()
    assert 10 <= len(begun) <= 14


def test_a_failing_chunk_is_not_swallowed():
    with pytest.raises(ZeroDivisionError):
        run_chunks(lambda numbers: Numbers(1 / (n - 9) for n in numbers), 20, size=3)


def test_the_generator_is_splitmix64():
    # The reference generator's first outputs from a state of zero.
    assert [mixed(n * GAMMA) for n in (1, 2)] == [0xE220A8397B1DCDAF, 0x6E789E6AA1B965F4]


def test_kernels_draw_from_the_same_streams():
    from cardlab.runs.streams import start_stream, stream_key

    assert start_stream(stream_key(5, "test"), 10**18) == stream_start(5, "test", 10**18)
    assert seed_key(5, "test") != seed_key(5, "other")
