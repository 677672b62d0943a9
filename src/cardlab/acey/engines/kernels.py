"""Whole games, compiled. The cards' rules arrive as tables, so a new one needs no new kernel."""

import math
from typing import Any, NamedTuple, cast

import numpy as np
from numpy.typing import NDArray

from cardlab.acey.dealer import CARDS_IN_A_DEAL
from cardlab.acey.money import MAX_BANKROLL
from cardlab.acey.players import PLAYERS
from cardlab.acey.rules import RANKS, VERDICTS
from cardlab.runs.jit import Function, helper, kernel
from cardlab.runs.streams import Key, draw_below, start_stream

Integers = NDArray[np.int64]
# Third cards that win, miss and post.
ThirdCards = tuple[int, int, int]
# A place in `PLAYERS`, and the flat stake.
Bettor = tuple[int, int]

_RANKS = len(RANKS)
_WIN, _LOSE, _POST, _PUSH = range(len(VERDICTS))
_KELLY, _HALF_KELLY, _FLAT, _BOLD, _ALWAYS = range(len(PLAYERS))
# The columns of `Tables.hands`. `_TURNS_AT` is the least stake for which a third card is turned.
# The last four hold for a freshly shuffled deck.
HAND_COLUMNS = 10
_PLAYED, _SIDES, _TAKES_BETS, _TURNS_AT, _PAYOUT, _WORST = range(6)
_SIDE, _WINS, _MISSES, _POSTS = range(6, HAND_COLUMNS)
# The columns of a game's row of results. Only a pot has the last two; `BROKE` has a bit a seat.
DEALS, STOP, LARGEST_POT, BROKE = range(4)
# What the column `STOP` may hold.
STOPS = ("goal", "ruin", "limit", "ceiling", "too-few-players", "pot-won")
_GOAL, _RUIN, _LIMIT, _CEILING, _TOO_FEW, _POT_WON = range(len(STOPS))
_PLAYING = -1


class Settings(NamedTuple):
    bankroll: int
    least_bankroll: int
    # 0 for none; a game against the bank then stops at `MAX_BANKROLL`.
    goal: int
    # 0 for an endless deck.
    decks: int
    is_shoe: bool
    ante: int
    max_bet: int
    pot_ante: int
    # A pot that is emptied after more deals than this ends the game. A flag would be slower.
    last_ante: int
    deals: int


class Tables(NamedTuple):
    # By first and second rank, from 0 for the ace.
    hands: Integers
    # By first and second rank, the side called (higher or lower), and third rank.
    verdicts: Integers
    # A `Bettor` for each seat.
    players: Integers


def _without_reference_counts(dispatcher: Function) -> Function:
    """For a kernel that makes no array. Counting those that helpers get would halve its speed."""
    cast(Any, dispatcher).targetoptions["_nrt"] = False
    return dispatcher


@helper
def kelly_dollars(counts: ThirdCards, payout: int, worst: int, bankroll: int) -> int:
    """As `Offer.kelly_dollars`, and as exact, for a favourable offer."""
    wins, misses, posts = counts
    edge = wins * payout - misses - posts * worst
    square = payout * worst * (wins + misses + posts)
    linear = wins * payout * (1 + worst) + misses * (payout - worst) + posts * worst * (payout - 1)
    share = 2 * edge / (linear + math.sqrt(linear * linear - 4 * square * edge))
    nearest = int(share * bankroll + 0.5)
    # The quadratic's terms overflow, but so near a root their sum is small, and wraps back exactly.
    bet, held = np.uint64(nearest), np.uint64(bankroll)
    growth = (np.uint64(square) * bet - np.uint64(linear) * held) * bet
    growth += np.uint64(edge) * held * held
    too_much = growth >> np.uint64(63) != 0 or 2 * square * nearest > linear * bankroll
    return nearest - 1 if too_much else nearest


@helper
def _bet(
    settings: Settings, player: Bettor, counts: ThirdCards, payout: int, worst: int, bankroll: int
) -> int:
    """As `Player.bet`, apart from the pot."""
    (kind, wanted), (wins, misses, posts) = player, counts
    if wins * payout <= misses + posts * worst and kind != _ALWAYS:
        return 0
    if settings.ante:
        return settings.ante if bankroll >= 2 * settings.ante * worst else 0
    if kind in (_KELLY, _HALF_KELLY):
        wanted = kelly_dollars(counts, payout, worst, bankroll) >> (kind == _HALF_KELLY)
    elif kind == _BOLD:
        wanted = (settings.goal - bankroll + payout - 1) // payout if settings.goal else bankroll
    wanted = min(max(1, wanted), settings.max_bet)
    return wanted if wanted * worst <= bankroll else bankroll // worst


@helper
def _draw(state: np.uint64, cards: Integers, left: int, decks: int) -> tuple[np.uint64, int, int]:
    """As `Dealer.draw`: the next state, the rank drawn, and the cards left."""
    state, place = draw_below(state, left)
    rank = cards[place]
    if decks:
        left -= 1
        cards[place] = cards[left]
        cards[left] = rank
    return state, rank, left


@helper
def _count(verdicts: Integers, first: int, second: int, side: int, unseen: Integers) -> ThirdCards:
    wins = misses = posts = 0
    for third in range(_RANKS):
        verdict = verdicts[first, second, side, third]
        wins += unseen[third] * (verdict == _WIN)
        misses += unseen[third] * (verdict == _LOSE)
        posts += unseen[third] * (verdict == _POST)
    return wins, misses, posts


@helper
def _best_side(tables: Tables, first: int, second: int, unseen: Integers) -> tuple[int, ThirdCards]:
    """As `with_best_pair_call` and `offer_of`."""
    counts = _count(tables.verdicts, first, second, 0, unseen)
    if tables.hands[first, second, _SIDES] > 1:
        lower = _count(tables.verdicts, first, second, 1, unseen)
        if lower[0] > counts[0]:
            return 1, lower
    return 0, counts


@helper
def _play_deal(
    settings: Settings,
    tables: Tables,
    deck: tuple[Integers, Integers],
    state: np.uint64,
    left: int,
    seat: int,
    bankroll: int,
    pot: int,
) -> tuple[np.uint64, int, int]:
    """The next state, the cards left and the dollars won.

    `deck` has the cards, and the counts by rank that only a shoe keeps up.
    """
    (cards, unseen), hands = deck, tables.hands
    while True:
        if not settings.is_shoe:
            left = len(cards)
        elif left < CARDS_IN_A_DEAL:
            left = len(cards)
            for rank in range(_RANKS):
                unseen[rank] = 4 * settings.decks
        state, first, left = _draw(state, cards, left, settings.decks)
        state, second, left = _draw(state, cards, left, settings.decks)
        if settings.is_shoe:
            unseen[first] -= 1
            unseen[second] -= 1
        if hands[first, second, _PLAYED]:
            break
    if settings.is_shoe:
        side, counts = _best_side(tables, first, second, unseen)
    else:
        side = hands[first, second, _SIDE]
        counts = (
            hands[first, second, _WINS],
            hands[first, second, _MISSES],
            hands[first, second, _POSTS],
        )
    payout, worst = hands[first, second, _PAYOUT], hands[first, second, _WORST]
    stake = settings.ante
    if hands[first, second, _TAKES_BETS]:
        player = (tables.players[seat, 0], tables.players[seat, 1])
        stake += min(pot, _bet(settings, player, counts, payout, worst, bankroll))
    if stake < hands[first, second, _TURNS_AT]:
        return state, left, 0
    state, third, left = _draw(state, cards, left, settings.decks)
    unseen[third] -= 1
    verdict = tables.verdicts[first, second, side, third]
    stakes_won = payout * (verdict == _WIN) - (verdict == _LOSE) - worst * (verdict == _POST)
    return state, left, stake * stakes_won


@helper
def _put_in_order(cards: Integers) -> None:
    for place in range(len(cards)):
        cards[place] = place % _RANKS


@_without_reference_counts
@kernel
def play_bank_games(
    key: Key,
    first_game: int,
    settings: Settings,
    tables: Tables,
    deck: tuple[Integers, Integers],
    results: Integers,
    bankrolls: Integers,
    paths: Integers,
) -> None:
    """Fill a row of `results` and of `bankrolls` for each game, as `Accounts` would.

    The first games also fill the rows of `paths`, as far as they reach, with their bankrolls.
    """
    target = settings.goal or MAX_BANKROLL
    for game in range(len(results)):
        state = start_stream(key, first_game + game)
        _put_in_order(deck[0])
        bankroll, deals, left = settings.bankroll, 0, 0
        while settings.least_bankroll <= bankroll < target and deals < settings.deals:
            state, left, won = _play_deal(settings, tables, deck, state, left, 0, bankroll, target)
            bankroll += won
            if game < len(paths) and deals < paths.shape[1]:
                paths[game, deals] = bankroll
            deals += 1
        stop = _RUIN if bankroll < settings.least_bankroll else _LIMIT
        if bankroll >= target:
            stop = _GOAL if settings.goal else _CEILING
        results[game, DEALS], results[game, STOP], bankrolls[game, 0] = deals, stop, bankroll


@helper
def _collect_antes(held: Integers, ante: int) -> tuple[int, int]:
    """The new pot, and how many seats still have money."""
    pot = with_money = 0
    for seat in range(len(held)):
        paid = min(held[seat], ante)
        held[seat] -= paid
        pot += paid
        with_money += held[seat] > 0
    return pot, with_money


@helper
def _next_seat(held: Integers, seat: int) -> int:
    while True:
        seat = seat + 1 if seat + 1 < len(held) else 0
        if held[seat]:
            return seat


@helper
def _share_pot(held: Integers, pot: int, state: np.uint64) -> int:
    """Returns a bit for each seat that had no money."""
    seats, broke = len(held), 0
    _, lucky = draw_below(state, seats)
    for seat in range(seats):
        broke |= (held[seat] == 0) << seat
        held[seat] += pot // seats + ((seat - lucky) % seats < pot % seats)
    return broke


@_without_reference_counts
@kernel
def play_pot_games(
    key: Key,
    first_game: int,
    settings: Settings,
    tables: Tables,
    deck: tuple[Integers, Integers],
    results: Integers,
    bankrolls: Integers,
) -> None:
    """Fill a row of `results` and of `bankrolls` for each game, as `PotAccounts` would."""
    for game in range(len(results)):
        state, held = start_stream(key, first_game + game), bankrolls[game]
        _put_in_order(deck[0])
        held[:] = settings.bankroll
        pot = largest = with_money = deals = left = 0
        seat, stop = -1, _PLAYING
        while stop == _PLAYING:
            if not pot:
                if deals > settings.last_ante:
                    break
                pot, with_money = _collect_antes(held, settings.pot_ante)
                largest = max(largest, pot)
            if with_money < 2:
                stop = _TOO_FEW
                break
            seat = _next_seat(held, seat)
            state, left, won = _play_deal(
                settings, tables, deck, state, left, seat, held[seat], pot
            )
            held[seat] += won
            pot, deals = pot - won, deals + 1
            largest = max(largest, pot)
            with_money -= held[seat] == 0
            if 0 < settings.goal <= held[seat]:
                stop = _GOAL
            elif deals == settings.deals:
                stop = _LIMIT
        if not pot and deals > settings.last_ante and stop != _GOAL:
            stop = _POT_WON
        results[game, DEALS], results[game, STOP], results[game, LARGEST_POT] = deals, stop, largest
        results[game, BROKE] = _share_pot(held, pot, state)
