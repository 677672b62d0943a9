"""The plain engine: the rules of rules.py, a game at a time. It needs neither NumPy nor Numba."""

from collections import Counter
from dataclasses import replace

from cardlab.beggar.dealer import arranged, completed, shuffled
from cardlab.beggar.finds.plain import with_finds
from cardlab.beggar.job import Job, check_dealer
from cardlab.beggar.loops import fate
from cardlab.beggar.rules import Position, Rules, dealt
from cardlab.beggar.tally import LOOP, UNDECIDED, Group, Listing, Tally, empty_tally
from cardlab.runs.engines import Engine

# Roughly, in cards a second. It is not timed, so that choices repeat.
SPEED = 1.2e6


def engine_for(job: Job, games: int) -> Engine[Job, Tally]:
    """It takes every job. Python runs one thread at a time, so more would not help."""
    return Engine("plain", play, *job.chunk_limits(SPEED), threads=0)


def seconds_for(job: Job, games: int) -> float:
    return games * job.cards_a_game / SPEED


def play(job: Job, numbers: range) -> Tally:
    check_dealer(job)
    games = [(deal, *result(deal, job.max_cards, job.rules)) for deal in _deals(job, numbers)]
    listing = Listing(*zip(*games, strict=True))
    winners = Counter(listing.winners)
    counts = replace(
        empty_tally(job),
        games=len(games),
        cards=Counter(cards for _, cards, _, winner in games if winner > 0),
        tricks=Counter(tricks for _, _, tricks, winner in games if winner > 0),
        wins=tuple(winners[seat + 1] for seat in range(job.players)),
        loops=winners[LOOP],
        undecided=winners[UNDECIDED],
        groups=_groups(job, games),
        listing=listing if job.lists_games else Listing(),
    )
    return with_finds(counts, job, numbers, listing)


def result(deal: str, max_cards: int, rules: Rules) -> tuple[int, int, int]:
    """Cards, tricks and winner, as the kernels give them."""
    found = fate(Position.of(deal), max_cards, rules)
    winner = LOOP if found.loop else found.end.leader + 1 if found.end else UNDECIDED
    return found.length.cards, found.length.tricks, winner


def _deals(job: Job, numbers: range) -> list[str]:
    if job.given_deals:
        return [job.given_deals[number] for number in numbers]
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
