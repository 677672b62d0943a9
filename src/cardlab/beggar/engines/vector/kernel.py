"""The vector kernel: keeps every lane busy with a game, and notes each one's result."""

import numpy as np
from numpy.typing import NDArray

from cardlab.beggar.decks import Deck
from cardlab.beggar.engines.vector.lanes import (
    SPREAD,
    WIDTH,
    Lanes,
    align_stack,
    bits_of,
    every,
    load,
    load_words,
    lowest_bit,
    narrowed,
    new_table,
    running_total,
    spread,
    store,
    widened,
)
from cardlab.beggar.engines.vector.staging import draw_places, read_places, stage, used_slots
from cardlab.beggar.engines.vector.step import (
    DEALT_ROWS,
    MOST_CARDS,
    MOST_COURT_CARDS,
    MOST_PENALTY,
    PLAIN_RUN,
    PLAYING,
    ROWS,
    SEAT,
    TROUBLE,
    lay_court_cards,
)
from cardlab.beggar.rows import Bytes
from cardlab.runs.jit import helper, kernel
from cardlab.runs.streams import Key

# Fewer steps between refills leave fewer lanes idle, and spend more on refilling.
_STEPS = 12
# Longer games, and so all loops, go to the general kernel.
_LONGEST = 10_000
_STAGED_VECTORS = 4
# A spare vector a field, because `spread` reads past the last deal.
_STRIDE = _STAGED_VECTORS + 1
_CARDS, _TRICKS = 0, 1


def fits(deck: Deck, players: int) -> bool:
    return (
        players == 2
        and deck.size <= MOST_CARDS
        and len(deck.counts) - 1 <= MOST_PENALTY
        and 2 <= deck.size - deck.counts[0] <= MOST_COURT_CARDS
    )


def new_workspace() -> tuple[Bytes, Bytes, Bytes, NDArray[np.uint16]]:
    """The games in play, the staged deals, their places, and each game's counts."""
    counts = new_table(4).view(np.uint16)
    return new_table(ROWS), new_table(DEALT_ROWS * _STRIDE), new_table(MOST_COURT_CARDS + 1), counts


@kernel
def play_in_lanes(
    workspace: tuple[Bytes, Bytes, Bytes, NDArray[np.uint16]],
    sorted_deck: Bytes,
    key: Key,
    first: int,
    deals: Bytes,
    max_cards: int,
    cards: NDArray[np.int32],
    tricks: NDArray[np.int32],
    winners: NDArray[np.int8],
) -> None:
    """Play `deals`, or if there are none the key's deals from number `first`.

    A winner is a seat from 1, or 0 for a game that was left unplayed.
    """
    align_stack()
    table, staged, places, counts = workspace
    games, size = len(winners), len(sorted_deck)
    plain = 0
    while not sorted_deck[plain]:
        plain += 1
    used_low, used_high = used_slots(size - plain)
    longest = min(max_cards, _LONGEST)
    game_in = np.empty(WIDTH, np.uint64)
    started = 0
    # Random deals come four at a time, so the stage may begin a little before the first.
    stage_start = stage_end = 0 if len(deals) else -(first & 3)
    occupied = every(0)

    while started < games or bits_of(occupied):
        while started < games and bits_of(~occupied):
            if started >= stage_end:
                stage_start = stage_end
                for column in range(_STAGED_VECTORS):
                    if len(deals):
                        read_places(places, deals, stage_end)
                    else:
                        draw_places(places, key, first + stage_end, sorted_deck, plain)
                    stage(staged, _STRIDE, column, places, size - plain, size)
                    stage_end += WIDTH
            ready = min(SPREAD, min(stage_end, games) - started)
            fresh = _refill(table, counts, ~occupied, staged, started - stage_start, ready)
            occupied |= fresh
            lanes = bits_of(fresh)
            while lanes:
                game_in[np.uint64(lowest_bit(lanes))] = started
                started += 1
                lanes &= lanes - np.uint64(1)

        store(table, PLAYING, occupied)
        laid, begun = lay_court_cards(table, _STEPS, used_low, used_high)
        total = load_words(counts, _CARDS) + widened(laid)
        store(counts, _CARDS, total)
        store(counts, _TRICKS, load_words(counts, _TRICKS) + widened(begun))

        sound = (load(table, TROUBLE) == 0) & ~narrowed(total > longest)
        store(places, 0, (1 - load(table, SEAT)) & sound)
        still_playing = load(table, PLAYING) & sound
        lanes = bits_of(occupied & ~still_playing)
        occupied = still_playing
        while lanes:
            lane = np.uint64(lowest_bit(lanes))
            game = game_in[lane]
            cards[game] = counts[np.uint64(_CARDS * WIDTH) + lane]
            tricks[game] = counts[np.uint64(_TRICKS * WIDTH) + lane]
            winners[game] = places[lane]
            lanes &= lanes - np.uint64(1)


@helper
def _refill(
    table: Bytes, counts: NDArray[np.uint16], idle: Lanes, staged: Bytes, start: int, ready: int
) -> Lanes:
    """Give up to `ready` idle lanes the staged deals from `start`, and return those lanes."""
    turn = running_total(idle & 1) - 1
    fresh = idle & (turn < ready)
    offsets = turn | ~fresh
    for row in range(DEALT_ROWS):
        dealt = spread(staged, row * _STRIDE * WIDTH + start, offsets)
        store(table, row, (load(table, row) & ~fresh) | dealt)
    for row in range(DEALT_ROWS, ROWS):
        store(table, row, load(table, row) & ~fresh)
    kept = widened(fresh) == 0
    store(
        counts,
        _CARDS,
        (load_words(counts, _CARDS) & kept) | widened(load(table, PLAIN_RUN) & fresh),
    )
    store(counts, _TRICKS, (load_words(counts, _TRICKS) & kept) | widened(fresh & 1))
    return fresh
