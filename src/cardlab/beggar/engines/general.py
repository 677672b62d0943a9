"""The general kernel: any deck, any number of players and every house rule, with exact loops.

It is rules.py and loops.py again. A hand is a queue of its court cards' places, as in rows.py, so
a payment takes one step. Positions in a hand count up for the whole game.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from cardlab.beggar.decks import MAX_DECK_CARDS
from cardlab.beggar.engines.tally import LOOP, UNDECIDED
from cardlab.beggar.rows import PLACE_PENALTY, PLACE_SHIFT, Numbers, Places, Results
from cardlab.beggar.rules import Rules
from cardlab.runs.jit import helper, kernel

# The changes to play that this kernel knows, in the order of `Flags`.
_CHANGES = {"pile": "reversed", "ending": "empty"}
Flags = tuple[bool, bool]

_WRAP = (1 << MAX_DECK_CARDS.bit_length()) - 1
# A hand's cards are at positions `top` to `end`, and its court cards in `courts[first:last]`.
# After those comes the position `end` with no penalty. `next` is the next seat that is in.
_HAND = np.dtype(
    [(field, np.int64) for field in ("top", "end", "first", "last", "is_in")]
    + [("next", np.uint64), ("courts", np.int64, _WRAP + 1)]
)
Hands = NDArray[Any]
# Unsigned, so that Numba does not test each index for being negative.
Seat = np.uint64

# Few games outlast this many times the square of the deck, and only those are watched for loops.
_UNWATCHED_SQUARES = 2


def follows(rules: Rules) -> bool:
    return rules.changes_to_play.items() <= _CHANGES.items()


def play_deals(places: Places, sizes: tuple[int, ...], rules: Rules, max_cards: int) -> Results:
    """What `loops.fate` gives for each deal, whose hands have `sizes` cards."""
    games = places.shape[1]
    results = np.empty(games, np.int32), np.empty(games, np.int32), np.empty(games, np.int8)
    is_reversed, last_card_loses = (rule in rules.changes_to_play for rule in _CHANGES)
    _play_deals(
        np.empty((2, len(sizes)), _HAND),
        np.empty(_WRAP + 1, np.int64),
        (is_reversed, last_card_loses),
        np.ascontiguousarray(places.T),
        np.array(sizes),
        min(max_cards, _UNWATCHED_SQUARES * sum(sizes) ** 2),
        max_cards,
        *results,
    )
    return results


@kernel
def _play_deals(
    scratch: Hands,
    pile: Numbers,
    flags: Flags,
    deals: Places,
    sizes: Numbers,
    unwatched: int,
    max_cards: int,
    cards: NDArray[np.int32],
    tricks: NDArray[np.int32],
    winners: NDArray[np.int8],
) -> None:
    hands, other = scratch[0], scratch[1]
    for game in range(len(deals)):
        _deal(hands, deals[game], sizes)
        leader, laid, begun = _play(hands, pile, flags, Seat(0), unwatched)
        winner = int(leader + 1)
        if laid > max_cards or not _is_over(hands, leader):
            laid, begun, winner = _fate(hands, other, pile, flags, deals[game], sizes, max_cards)
        cards[game], tricks[game], winners[game] = laid, begun, winner


@helper
def _deal(hands: Hands, places: Places, sizes: Numbers) -> None:
    court = start = 0
    for seat in range(len(hands)):
        hand, end, last = hands[seat], start + sizes[seat], 0
        while court < len(places) and places[court] >> PLACE_SHIFT < end:
            hand["courts"][last] = places[court]
            court, last = court + 1, last + 1
        hand["courts"][last] = end << PLACE_SHIFT
        hand["top"], hand["end"], hand["first"], hand["last"] = start, end, 0, last
        hand["is_in"], hand["next"] = True, seat + 1 if seat + 1 < len(hands) else 0
        start = end


@kernel
def _play(
    hands: Hands, pile: Numbers, flags: Flags, seat: Seat, stop: int
) -> tuple[Seat, int, int]:
    """Whole tricks, to the end or until `stop` cards. Gives the leader, cards and tricks."""
    is_reversed, last_card_loses = flags
    cards = tricks = 0
    while cards < stop and not _is_over(hands, seat):
        laid = courts = owed = 0
        challenger, has_emptied = seat, False
        while True:
            hand = hands[seat]
            place = hand["courts"][hand["first"] & _WRAP]
            plain, penalty = (place >> PLACE_SHIFT) - hand["top"], place & PLACE_PENALTY
            if plain >= max(owed, 1):
                run = max(owed, 1)
                is_paid, is_out = owed > 0, False
            elif penalty:
                run, is_paid, is_out = plain + 1, False, False
                pile[courts & _WRAP] = (laid + plain) << PLACE_SHIFT | penalty
                hand["first"] += 1
                courts, challenger, owed = courts + 1, seat, penalty
            else:
                run, is_paid, is_out = plain, False, True
                owed -= plain  # the next player takes over the rest
            hand["top"] += run
            laid += run
            if hand["top"] == hand["end"]:
                has_emptied = True
                if is_out or last_card_loses:
                    _put_out(hands, seat)
                    if _is_over(hands, hand["next"]):
                        seat = hand["next"]
                        break
            if is_paid:
                seat = challenger
                break
            seat = hand["next"]
        _pick_up(hands[seat], pile, courts, laid, is_reversed)
        if has_emptied:
            _put_out_empty_hands(hands)
        cards, tricks = cards + laid, tricks + 1
    return seat, cards, tricks


@helper
def _pick_up(hand: Any, pile: Numbers, courts: int, laid: int, is_reversed: bool) -> None:
    start, last = hand["end"] << PLACE_SHIFT, hand["last"]
    for court in range(courts):
        if is_reversed:
            place = pile[(courts - 1 - court) & _WRAP]
            place += (laid - 1 - 2 * (place >> PLACE_SHIFT)) << PLACE_SHIFT
        else:
            place = pile[court & _WRAP]
        hand["courts"][(last + court) & _WRAP] = start + place
    hand["courts"][(last + courts) & _WRAP] = start + (laid << PLACE_SHIFT)
    hand["end"] += laid
    hand["last"] = last + courts


@helper
def _is_over(hands: Hands, seat: Seat) -> bool:
    return bool(hands[seat]["next"] == seat)


@helper
def _put_out(hands: Hands, seat: Seat) -> None:
    hands[seat]["is_in"] = False
    for hand in hands:
        if hand["next"] == seat:
            hand["next"] = hands[seat]["next"]


@helper
def _put_out_empty_hands(hands: Hands) -> None:
    for seat in range(len(hands)):
        if hands[seat]["is_in"] and hands[seat]["top"] == hands[seat]["end"]:
            _put_out(hands, Seat(seat))


@helper
def _fate(
    hands: Hands,
    saved: Hands,
    pile: Numbers,
    flags: Flags,
    places: Places,
    sizes: Numbers,
    max_cards: int,
) -> tuple[int, int, int]:
    """Cards, tricks and winner, by Brent's method."""
    one_trick = min(max_cards, 1)  # a literal would make Numba compile `_play` again for it
    _deal(hands, places, sizes)
    _deal(saved, places, sizes)
    leader = saved_leader = Seat(0)
    cards = tricks = saved_cards = saved_tricks = 0
    undecided = -1
    while True:
        leader, laid, _ = _play(hands, pile, flags, leader, one_trick)
        cards, tricks = cards + laid, tricks + 1
        is_late = cards > max_cards
        if is_late and undecided < 0:
            # If the game has already repeated, this position is on the loop.
            undecided = tricks - (cards - laid == max_cards)
            _copy(hands, saved)
            saved_leader, saved_cards, saved_tricks = leader, cards, tricks
        elif leader == saved_leader and _are_alike(hands, saved):
            break
        elif not is_late and tricks >= 2 * saved_tricks:
            _copy(hands, saved)
            saved_leader, saved_cards, saved_tricks = leader, cards, tricks
        if is_late and (_is_over(hands, leader) or cards - saved_cards > max_cards):
            return max_cards, undecided, UNDECIDED
        if _is_over(hands, leader):
            return cards, tricks, int(leader + 1)

    # Two replays, a period apart, meet where the loop begins.
    _deal(hands, places, sizes)
    _deal(saved, places, sizes)
    period, cards, tricks = tricks - saved_tricks, 0, 0
    leader = saved_leader = Seat(0)
    while tricks < period or leader != saved_leader or not _are_alike(hands, saved):
        if tricks >= period:
            saved_leader, _, _ = _play(saved, pile, flags, saved_leader, one_trick)
        leader, laid, _ = _play(hands, pile, flags, leader, one_trick)
        cards, tricks = cards + laid, tricks + 1
    return (cards, tricks, LOOP) if cards <= max_cards else (max_cards, undecided, UNDECIDED)


@helper
def _are_alike(hands: Hands, others: Hands) -> bool:
    for seat in range(len(hands)):
        hand, other = hands[seat], others[seat]
        shift = (hand["top"] - other["top"]) << PLACE_SHIFT
        # The place that ends each queue is compared too, and with it the hand's size.
        for court in range(hand["last"] - hand["first"] + 1):
            place = hand["courts"][(hand["first"] + court) & _WRAP]
            if place != other["courts"][(other["first"] + court) & _WRAP] + shift:
                return False
    return True


@helper
def _copy(hands: Hands, copies: Hands) -> None:
    """Enough of the hands for `_are_alike`."""
    for seat in range(len(hands)):
        hand, copy = hands[seat], copies[seat]
        copy["top"], copy["first"] = hand["top"], hand["first"]
        for court in range(hand["first"], hand["last"] + 1):
            copy["courts"][court & _WRAP] = hand["courts"][court & _WRAP]
