"""A chunk's tally, from a device's counts and the processor's play of the notable games."""

import functools
import itertools
import random
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from cardlab.beggar.engines import compiled
from cardlab.beggar.engines.batches import BatchPlayer
from cardlab.beggar.engines.counting import BatchCounter, histogram
from cardlab.beggar.engines.gpu.checks import fault_in
from cardlab.beggar.engines.gpu.devices import Device, devices
from cardlab.beggar.engines.gpu.messages import (
    BY_CARDS,
    BY_TRICKS,
    CARD_LIMIT,
    COUNTS,
    FIRST_WINS,
    GROUP_GAMES,
    MOST_NOTABLE,
    SECOND_WINS,
    UNDECIDED_GAMES,
    Request,
)
from cardlab.beggar.finds.finder import Finder
from cardlab.beggar.job import Job, check_dealer
from cardlab.beggar.rows import Numbers
from cardlab.beggar.rules import Rules
from cardlab.beggar.tally import Tally, empty_tally

# Enough notable games that a chunk's leaderboards are nearly always among them.
_NOTABLE_A_CHUNK = 200
# The lengths that make a game notable come from a sample, which says little of its very longest.
_PILOT_GAMES, _FEWEST_NOTABLE_IN_PILOT = 1 << 18, 8
# The processor checks all of a device's first games. They are odd in both start and number.
_FIRST_TEST = range(2**40 + 1, 2**40 + 60_002)


def play(job: Job, numbers: range) -> Tally:
    check_dealer(job)
    if not numbers:
        return _get_ready(job)
    notable_games = _NOTABLE_A_CHUNK
    while True:
        if tally := _tally(job, numbers, notable_games):
            return tally
        notable_games *= 16


def _get_ready(job: Job) -> Tally:
    """A new run gives a device that has failed another chance, and tests each afresh."""
    player, pool = BatchPlayer(job), devices()
    for _ in pool.all:
        with pool.borrowed() as device:
            if device.has_failed:
                device.open()
            _test(device, player)
    return compiled.play(job, range(0))


def _tally(job: Job, numbers: range, notable_games: int) -> Tally | None:
    """None if a game that the device only counted may belong on a leaderboard."""
    player, counter, finder = BatchPlayer(job), BatchCounter(job), Finder(job)
    counts = np.zeros(COUNTS, np.int64)
    for counted, notable in _played_on_devices(player, numbers, notable_games / len(numbers)):
        counts += counted
        batch = player.play_numbers(notable)
        counter.add(batch)
        finder.add(batch, counter.lengths_reached_by)
    ordinary = _as_tally(job, counts)
    if ordinary.cards and not finder.boards.excludes(max(ordinary.cards), max(ordinary.tricks)):
        return None
    return ordinary.merge(finder.added_to(counter.tally()))


def _played_on_devices(
    player: BatchPlayer, numbers: range, notable_share: float
) -> Iterator[tuple[NDArray[np.int64], Numbers]]:
    """Checked counts and notable games, in order. A device is free again before each is yielded."""
    most_games = len(numbers)
    while numbers:
        with devices().borrowed() as device:
            if device.tested_on != player.job:
                _test(device, player)
            requests = -(-len(numbers) // min(device.games_at_once, most_games))
            request = _request(player.job, numbers[: -(-len(numbers) // requests)], notable_share)
            reply = device.play(request)
        if reply.notable is None and len(request.numbers) > MOST_NOTABLE:
            # Too many games were notable for one reply, as in a deck with many endless ones.
            most_games = len(request.numbers) // 2
            continue
        if fault := fault_in(request, reply, player.play(request.sampled_numbers)):
            raise device.fail(fault)
        assert reply.notable is not None
        yield reply.counts, reply.notable
        numbers = numbers[len(request.numbers) :]


def _test(device: Device, player: BatchPlayer) -> None:
    request = _request(player.job, _FIRST_TEST, _NOTABLE_A_CHUNK / len(_FIRST_TEST))
    if fault := fault_in(request, device.play(request), player.play(_FIRST_TEST)):
        raise device.fail(fault)
    device.tested_on = player.job


def _request(job: Job, numbers: range, notable_share: float) -> Request:
    pilot = _pilot(job.rules, job.max_cards)
    in_pilot = max(_FEWEST_NOTABLE_IN_PILOT, notable_share * _PILOT_GAMES)
    cards, tricks = (_reached_by(in_pilot, lengths) for lengths in (pilot.cards, pilot.tricks))
    played_backward = job.backward.over_cards + 1 if job.backward else CARD_LIMIT
    sampled_group = (numbers.start % 4 + random.randrange(len(numbers))) // GROUP_GAMES
    return Request(job, numbers, min(cards, played_backward, CARD_LIMIT), tricks, sampled_group)


@functools.lru_cache(maxsize=16)
def _pilot(rules: Rules, max_cards: int) -> Tally:
    job = Job(rules, 0, max_cards, leaderboard=0, kept_endless=0)
    return compiled.play(job, range(_PILOT_GAMES))


def _reached_by(games: float, lengths: Counter[int]) -> int:
    """The greatest length that so many games have reached, or 0."""
    longest_first = sorted(lengths, reverse=True)
    reached = itertools.accumulate(map(lengths.__getitem__, longest_first))
    return next((length for length, n in zip(longest_first, reached, strict=True) if n >= games), 0)


def _as_tally(job: Job, counts: NDArray[np.int64]) -> Tally:
    *wins, undecided = counts[[FIRST_WINS, SECOND_WINS, UNDECIDED_GAMES]].tolist()
    return replace(
        empty_tally(job),
        games=sum(wins) + undecided,
        cards=histogram(counts[BY_CARDS:BY_TRICKS]),
        tricks=histogram(counts[BY_TRICKS:]),
        wins=tuple(wins),
        undecided=undecided,
    )
