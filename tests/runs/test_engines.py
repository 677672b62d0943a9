import threading
from typing import NamedTuple

import pytest

from cardlab.runs.engines import Engine


class Played(NamedTuple):
    numbers: tuple
    threads: frozenset

    def merge(self, other):
        return Played(self.numbers + other.numbers, self.threads | other.threads)


def play(stop_at, numbers):
    if stop_at in numbers:
        raise KeyboardInterrupt
    return Played(tuple(numbers), frozenset({threading.get_ident()}))


@pytest.mark.parametrize("uses_threads", [False, True])
def test_every_game_is_played_in_order_and_only_some_engines_use_threads(uses_threads):
    run = Engine(play, 3, uses_threads).run(None, 10, threads=2, progress=False)
    assert (run.tally.numbers, run.games, run.interrupted) == (tuple(range(10)), 10, False)
    assert (run.tally.threads != {threading.get_ident()}) == uses_threads


def test_an_interrupt_keeps_the_finished_chunks_if_there_are_any():
    engine = Engine(play, 3, uses_threads=False)
    run = engine.run(7, 10, threads=1, progress=False)
    assert (run.tally.numbers, run.games, run.interrupted) == (tuple(range(6)), 6, True)
    with pytest.raises(KeyboardInterrupt):
        engine.run(1, 10, threads=1, progress=False)
