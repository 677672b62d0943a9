"""The plain engine: the rules of rules.py, a game at a time. It needs neither NumPy nor Numba."""

from collections import Counter
from dataclasses import replace

from cardlab.beggar.dealer import arranged, completed, shuffled
from cardlab.beggar.engines.job import Job, check_dealer
from cardlab.beggar.engines.tally import (
    LOOP,
    UNDECIDED,
    Find,
    Group,
    Listing,
    Tally,
    best,
    by_cards,
    by_tricks,
    empty_tally,
)
from cardlab.beggar.loops import fate
from cardlab.beggar.rules import Position, Rules, dealt
from cardlab.core.errors import InputError


def play(job: Job, numbers: range) -> Tally:
    check_dealer(job)
    if job.backward:
        raise InputError("A search plays backwards, which needs Numba.")
    games = [(deal, *result(deal, job.max_cards, job.rules)) for deal in _deals(job, numbers)]
    finished, endless = [], []
    for number, (deal, cards, tricks, winner) in zip(numbers, games, strict=True):
        if winner > 0:
            finished.append(Find(deal, job.seed, number, cards, tricks, winner))
        elif winner == LOOP:
            endless.append(Find(deal, job.seed, number))
    winners = Counter(winner for *_, winner in games)
    return replace(
        empty_tally(job),
        games=len(games),
        cards=Counter(find.cards for find in finished),
        tricks=Counter(find.tricks for find in finished),
        wins=tuple(winners[seat + 1] for seat in range(job.players)),
        loops=winners[LOOP],
        undecided=winners[UNDECIDED],
        longest=best(finished, by_cards, job.leaderboard),
        most_tricks=best(finished, by_tricks, job.leaderboard),
        endless=tuple(endless[: job.kept_endless]),
        groups=_groups(job, games),
        listing=Listing(*zip(*games, strict=True)) if job.lists_games else Listing(),
    )


def result(deal: str, max_cards: int, rules: Rules) -> tuple[int, int, int]:
    """Cards, tricks and winner, as the kernels give them."""
    found = fate(Position.of(deal), max_cards, rules)
    winner = LOOP if found.loop else found.end.leader + 1 if found.end else UNDECIDED
    return found.length.cards, found.length.tricks, winner


def _deals(job: Job, numbers: range) -> list[str]:
    deck, seed = job.unknown_cards, job.seed
    orders = (arranged(deck, n) if seed is None else shuffled(deck, seed, n) for n in numbers)
    if job.partial_deal:
        return [completed(job.partial_deal, cards) for cards in orders]
    return [str(dealt(cards, job.players)) for cards in orders]


def _groups(job: Job, games: list[tuple[str, int, int, int]]) -> tuple[Group, ...]:
    if not job.by:
        return ()
    groups = list(empty_tally(job).groups)
    for deal, cards, _, winner in games:
        held = deal.partition("/")[0].count(job.by)
        game = Group(1, int(winner == 1), 1, cards, cards**2) if winner > 0 else Group(games=1)
        groups[held] = groups[held].merge(game)
    return tuple(groups)
