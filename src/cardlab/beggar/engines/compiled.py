"""The compiled engine: kernels play a chunk in batches, which are then counted and ranked."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from cardlab.beggar.backward.kernel import longest_relatives
from cardlab.beggar.engines import general, plain
from cardlab.beggar.engines.batches import Batch, BatchPlayer
from cardlab.beggar.engines.counting import Counts
from cardlab.beggar.engines.job import Backward, Job, check_dealer
from cardlab.beggar.engines.leaderboards import Leaderboards
from cardlab.beggar.engines.tally import LOOP, UNDECIDED, Find, Listing, Tally, empty_tally
from cardlab.beggar.rows import penalties


def play(job: Job, numbers: range, *, is_short: bool = False) -> Tally:
    """The tally that the plain engine gives. A job that `is_short` compiles as little as it can."""
    check_dealer(job)
    if not general.follows(job.rules):
        return plain.play(job, numbers)
    player = BatchPlayer(job, is_short=is_short)
    keeper = _Keeper(player)
    # An empty chunk still plays one empty batch, which compiles the kernels.
    for start in range(0, max(1, len(numbers)), player.batch_games):
        keeper.add(player.play(numbers[start : start + player.batch_games]))
    return keeper.tally(len(numbers))


def play_deals(job: Job, deals: Sequence[str]) -> Listing:
    """These deals, in place of the job's own. They must have its deck and its hand sizes."""
    if not (deals and general.follows(job.rules)):
        results = ((deal, *plain.result(deal, job.max_cards, job.rules)) for deal in deals)
        return Listing(*zip(*results, strict=True))
    rows = penalties("".join(deals)).reshape(len(deals), job.deck.size)
    return _listing(deals, BatchPlayer(job).play_rows(rows))


def _listing(deals: Sequence[str], batch: Batch) -> Listing:
    cards, tricks, winners = (
        tuple(each.tolist()) for each in (batch.cards, batch.tricks, batch.winners)
    )
    return Listing(tuple(deals), cards, tricks, winners)


class _Keeper:
    """Keeps what a tally needs of each batch."""

    def __init__(self, player: BatchPlayer) -> None:
        self._player, self._job = player, player.job
        self._counts = Counts(self._job)
        self._boards = Leaderboards(player)
        self._endless: list[Find] = []
        self._gains: Counter[int] = Counter()
        self._listing = Listing()

    def add(self, batch: Batch) -> None:
        job = self._job
        self._counts.add(batch)
        if job.leaderboard:
            self._boards.offer_batch(batch, self._counts)
        if job.backward:
            self._play_backward(batch, job.backward)
        if len(self._endless) < min(job.kept_endless, self._counts.games_won_by(LOOP)):
            self._keep_endless(batch)
        if job.lists_games:
            deals = self._player.texts(batch, np.arange(len(batch.winners)))
            self._listing = self._listing.merge(_listing(deals, batch))

    def tally(self, games: int) -> Tally:
        job, counts = self._job, self._counts
        cards, tricks = counts.histograms()
        longest, most_tricks = self._boards.finds() if job.leaderboard else ((), ())
        return replace(
            empty_tally(job),
            games=games,
            cards=cards,
            tricks=tricks,
            wins=tuple(counts.games_won_by(seat + 1) for seat in range(job.players)),
            loops=counts.games_won_by(LOOP),
            undecided=counts.games_won_by(UNDECIDED),
            gains=self._gains,
            longest=longest,
            most_tricks=most_tricks,
            endless=tuple(self._endless),
            groups=counts.groups,
            listing=self._listing,
        )

    def _keep_endless(self, batch: Batch) -> None:
        room = self._job.kept_endless - len(self._endless)
        games = np.flatnonzero(batch.winners == LOOP)[:room]
        self._endless += [
            Find(deal, self._job.seed, batch.first + game)
            for deal, game in zip(self._player.texts(batch, games), games.tolist(), strict=True)
        ]

    def _play_backward(self, batch: Batch, backward: Backward) -> None:
        """Offer each long game's longest relative. Its winner is found along with its family."""
        games = np.flatnonzero(batch.cards > backward.over_cards)
        games = games[batch.winners[games] > 0]
        relatives, cards, tricks = longest_relatives(
            self._player.rows(batch, games), backward.within_tricks, backward.max_positions
        )
        self._gains.update(cards.tolist())
        lengths = cards + batch.cards[games], tricks + batch.tricks[games]
        self._boards.offer(relatives, *lengths, batch.winners[games], batch.first + games)
