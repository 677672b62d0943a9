"""A tally's finds, in plain Python. This is the definition that finder.py is tested against."""

import functools
from collections import Counter
from collections.abc import Callable
from dataclasses import replace

from cardlab.beggar.backward.meeting import leader_first, position_after
from cardlab.beggar.backward.unplay import longest_relative
from cardlab.beggar.decks import PENALTY
from cardlab.beggar.job import Job
from cardlab.beggar.rules import play_trick
from cardlab.beggar.tally import LOOP, Find, Listing, Rank, Tally, best, by_cards, by_tricks
from cardlab.runs.seeds import mixed

_END_OF_HAND = 0xFF


def with_finds(counts: Tally, job: Job, numbers: range, games: Listing) -> Tally:
    finished, endless = [], []
    for number, deal, cards, tricks, winner in zip(numbers, *games, strict=True):
        if winner > 0:
            finished.append(Find(deal, job.seed, number, cards, tricks, winner))
        elif winner == LOOP:
            endless.append(Find(deal, job.seed, number))
    gains: Counter[int] = Counter()
    if backward := job.backward:
        for find in [find for find in finished if find.cards > backward.over_cards]:
            deal, gain = longest_relative(find.deal, backward.within_tricks, backward.max_positions)
            gains[gain.cards] += 1
            cards, tricks = find.cards + gain.cards, find.tricks + gain.tricks
            finished.append(Find(deal, job.seed, find.number, cards, tricks))
    return replace(
        counts,
        gains=gains,
        longest=_leaderboard(finished, by_cards, job),
        most_tricks=_leaderboard(finished, by_tricks, job),
        endless=tuple(endless[: job.kept_endless]),
    )


def _leaderboard(finds: list[Find], order: Callable[[Find], Rank], job: Job) -> tuple[Find, ...]:
    if not job.backward:
        return best(finds, order, job.leaderboard)
    # Naming a family takes a replay, so only as many are named as it takes to fill the board.
    board: tuple[Find, ...] = ()
    for find in sorted(finds, key=order):
        if len(board) == job.leaderboard:
            break
        family, winner = _family_and_winner(find.deal, find.tricks)
        board = best([*board, replace(find, family=family, winner=winner)], order, job.leaderboard)
    return board


@functools.lru_cache(maxsize=256)
def _family_and_winner(deal: str, tricks: int) -> tuple[int, int]:
    """A family's name is a hash of the position before the last trick, leader first."""
    position, digest = position_after(deal, tricks - 1), 0
    for hand in leader_first(position).split("/"):
        for card in hand:
            digest = mixed(digest + PENALTY[card] + 1)
        digest = mixed(digest + _END_OF_HAND)
    return digest >> 1, play_trick(position).winner + 1
