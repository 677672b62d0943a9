"""The engine in plain Python. It starts at once, needs no library, and runs users' functions."""

from collections import Counter
from collections.abc import Iterator

from cardlab.acey.accounts import Accounts, PotAccounts, open_accounts
from cardlab.acey.dealer import Dealer
from cardlab.acey.engines.job import PATH_DEALS, Job
from cardlab.acey.engines.tally import Amounts, Tally
from cardlab.acey.exact.offers import offer_of, openings, with_best_pair_call
from cardlab.acey.game import Game
from cardlab.acey.money import MAX_BANKROLL
from cardlab.core.cards import ACE


def play(job: Job, numbers: range) -> Tally:
    played = [_play_game(job, number) for number in numbers]
    ends = [accounts for accounts, _ in played]
    pots = [accounts for accounts in ends if isinstance(accounts, PotAccounts)]
    return Tally(
        Counter(map(_stop, ends)),
        Counter(accounts.deals for accounts in ends),
        tuple(
            Amounts(Counter(accounts.bankrolls[seat] for accounts in ends))
            for seat in range(len(job.players))
        ),
        tuple(tuple(path) for _, path in played if path),
        Counter(sum(1 << seat for seat in accounts.broke) for accounts in pots),
        Amounts(Counter(accounts.largest_pot for accounts in pots)),
    )


def _play_game(job: Job, number: int) -> tuple[Accounts, list[int]]:
    """The accounts at the end, and the start of the bankroll's path if that is kept."""
    path = []
    path_deals = PATH_DEALS if number < job.paths else -1
    for accounts in (_deal_by_moves if job.has_functions else _deal_from_table)(job, number):
        if accounts.deals <= path_deals:
            path.append(accounts.bankrolls[0])
        if accounts.outcome or (accounts.pot is None and accounts.bankrolls[0] >= MAX_BANKROLL):
            break
    return accounts, path


def _stop(accounts: Accounts) -> str:
    is_at_ceiling = accounts.pot is None and accounts.bankrolls[0] >= MAX_BANKROLL
    return "ceiling" if is_at_ceiling and not accounts.rules.goal else str(accounts.outcome)


def _deal_by_moves(job: Job, number: int) -> Iterator[Accounts]:
    """The accounts before each deal of a `Game`, which can show a function the cards."""
    game = Game(job.rules, job.players, job.seed, number, job.deals)
    while True:
        yield game.accounts
        game.play("deal")


def _deal_from_table(job: Job, number: int) -> Iterator[Accounts]:
    """The same for built-in players, with no events to build and each hand's offer looked up."""
    rules, table = job.rules, openings(job.rules)
    dealer = Dealer(rules, job.seed, number)
    accounts = open_accounts(rules, job.deals, dealer.draw_below)
    yield accounts
    while True:
        dealer.shuffle_if_due()
        opening = table.get((dealer.draw().rank, dealer.draw().rank))
        if opening is None:
            continue
        uncalled, hand, offer = opening
        if dealer.is_shoe:
            hand = with_best_pair_call(uncalled, dealer.unseen)
            offer = offer_of(hand, dealer.unseen)
        player, bankroll = job.players[accounts.seat], accounts.bankrolls[accounts.seat]
        stake = rules.ante + player.bet(rules, bankroll, hand.between, offer, accounts.pot)
        if stake and not hand.pushes_at_once:
            accounts.settle(stake * hand.stakes_won(hand.verdicts[dealer.draw().rank - ACE]))
        else:
            accounts.settle(0)
        yield accounts
