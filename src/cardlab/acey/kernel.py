"""Whole games, compiled. The rules arrive as tables, so a new house rule needs no new kernel."""

import itertools
import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cardlab.acey.money import MAX_BANKROLL
from cardlab.acey.offers import unseen_counts, well_called_hand
from cardlab.acey.rules import OUTCOMES, PAIR_CALLS, RANKS, Hand, Rules
from cardlab.acey.systems import SYSTEMS, System
from cardlab.runs.jit import helper, kernel
from cardlab.runs.streams import Key, draw_below, start_stream

Integers = NDArray[np.int64]
# Third cards that win, miss and post.
Counts = tuple[int, int, int]

_RANKS = len(RANKS)
_WIN, _LOSE, _POST, _PUSH = range(len(OUTCOMES))
_KELLY, _HALF_KELLY, _FLAT, _BOLD, _ALWAYS = range(len(SYSTEMS))
# The columns of `Tables.hands`. The last four hold for a freshly shuffled deck.
_REDEALT, _SIDES, _TAKES_BETS, _TURNS, _PAYOUT, _WORST, _SIDE, _WINS, _MISSES, _POSTS = range(10)


class Settings(NamedTuple):
    bankroll: int
    least_bankroll: int
    # 0 for none; a game then stops at `MAX_BANKROLL`.
    goal: int
    # 0 for an endless deck.
    decks: int
    is_shoe: bool
    ante: int
    system: int
    stake: int
    deals: int


class Tables(NamedTuple):
    # By first and second rank, from 0 for the ace.
    hands: Integers
    # By first and second rank, the side called on a pair, and third rank.
    outcomes: Integers


def settings_of(rules: Rules, system: System, deals: int) -> Settings:
    return Settings(
        rules.bankroll,
        rules.least_bankroll,
        rules.goal or 0,
        rules.decks or 0,
        rules.shuffle == "empty",
        rules.ante,
        SYSTEMS.index(system.name),
        system.stake or 1,
        deals,
    )


def tables_of(rules: Rules) -> Tables:
    hands = np.zeros((_RANKS, _RANKS, _POSTS + 1), np.int64)
    outcomes = np.zeros((_RANKS, _RANKS, len(PAIR_CALLS), _RANKS), np.int64)
    for first, second in itertools.product(RANKS, RANKS):
        hand, place = well_called_hand(rules, first, second), (first - 1, second - 1)
        outcomes[place] = [
            [
                OUTCOMES.index(Hand(rules, first, second, hand.ace_call, call).outcome(third))
                for third in RANKS
            ]
            for call in PAIR_CALLS
        ]
        side = PAIR_CALLS.index(hand.pair_call or "higher")
        counts = np.bincount(outcomes[place][side], unseen_counts(rules, (first, second)), _PUSH)
        hands[place] = (
            hand.is_redealt,
            len(PAIR_CALLS) if hand.is_called_pair else 1,
            hand.takes_bets,
            not hand.pushes_at_once,
            hand.payout,
            hand.worst,
            side,
            *counts[:_PUSH],
        )
    return Tables(hands, outcomes)


@helper
def kelly_dollars(counts: Counts, payout: int, worst: int, bankroll: int) -> int:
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
def _bet(settings: Settings, counts: Counts, payout: int, worst: int, bankroll: int) -> int:
    wins, misses, posts = counts
    if wins * payout <= misses + posts * worst and settings.system != _ALWAYS:
        return 0
    if settings.ante:
        return settings.ante if bankroll >= 2 * settings.ante * worst else 0
    wanted = settings.stake
    if settings.system == _KELLY:
        wanted = kelly_dollars(counts, payout, worst, bankroll)
    elif settings.system == _HALF_KELLY:
        wanted = kelly_dollars(counts, payout, worst, bankroll) // 2
    elif settings.system == _BOLD:
        wanted = (settings.goal - bankroll + payout - 1) // payout if settings.goal else bankroll
    wanted = max(1, wanted)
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
def _count(outcomes: Integers, first: int, second: int, side: int, unseen: Integers) -> Counts:
    wins = misses = posts = 0
    for third in range(_RANKS):
        outcome = outcomes[first, second, side, third]
        wins += unseen[third] * (outcome == _WIN)
        misses += unseen[third] * (outcome == _LOSE)
        posts += unseen[third] * (outcome == _POST)
    return wins, misses, posts


@kernel
def play_games(
    key: Key, first_game: int, settings: Settings, tables: Tables, ends: Integers, paths: Integers
) -> None:
    """Fill each row of `ends` with a game's last bankroll and its deals.

    The first games also fill the rows of `paths`, as far as they reach, with their bankrolls.
    """
    hands, outcomes = tables
    decks, target = settings.decks, settings.goal or MAX_BANKROLL
    cards = np.empty(4 * _RANKS * max(1, decks), np.int64)
    # Kept up only in a shoe; elsewhere `hands` has the counts.
    unseen = np.empty(_RANKS, np.int64)
    for game in range(len(ends)):
        state = start_stream(key, first_game + game)
        for place in range(len(cards)):
            cards[place] = place % _RANKS
        bankroll, deals, left = settings.bankroll, 0, 0
        while settings.least_bankroll <= bankroll < target and deals < settings.deals:
            if not settings.is_shoe:
                left = len(cards)
            elif left < 3:
                left = len(cards)
                unseen[:] = 4 * decks
            state, first, left = _draw(state, cards, left, decks)
            state, second, left = _draw(state, cards, left, decks)
            if settings.is_shoe:
                unseen[first] -= 1
                unseen[second] -= 1
            if hands[first, second, _REDEALT]:
                continue
            if settings.is_shoe:
                side, counts = 0, _count(outcomes, first, second, 0, unseen)
                if hands[first, second, _SIDES] > 1:
                    lower = _count(outcomes, first, second, 1, unseen)
                    if lower[0] > counts[0]:
                        side, counts = 1, lower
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
                stake += _bet(settings, counts, payout, worst, bankroll)
            if stake and hands[first, second, _TURNS]:
                state, third, left = _draw(state, cards, left, decks)
                unseen[third] -= 1
                bankroll += stake * (payout, -1, -worst, 0)[outcomes[first, second, side, third]]
            if game < len(paths) and deals < paths.shape[1]:
                paths[game, deals] = bankroll
            deals += 1
        ends[game, 0] = bankroll
        ends[game, 1] = deals
