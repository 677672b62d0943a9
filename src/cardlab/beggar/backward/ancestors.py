"""The compiled walk, with its finds as games. Their lengths follow from the tree, unplayed."""

from collections import deque
from collections.abc import Iterable

import numpy as np

from cardlab.beggar.backward import kernel
from cardlab.beggar.backward.meeting import leader_first
from cardlab.beggar.game import Game
from cardlab.beggar.loops import Length, Loop
from cardlab.beggar.rows import deal_text, penalties
from cardlab.beggar.rules import Trick


def joining_game(game: Game, most_deals: int, most_positions: int) -> tuple[list[Game], bool]:
    """The evenly split deals with this finished game's ending, and whether that is all of them."""
    found, complete = _walked(game.deal, game.tricks - 1, 0, most_deals, most_positions)
    return [
        Game(
            deal,
            "finished",
            game.cards + note[kernel.GAINED],
            game.tricks + note[kernel.TRICKS_BACK] - note[kernel.JOINS],
            winner=2 if (game.winner == 2) != note[kernel.SEAT] else 1,
        )
        for deal, note in found
    ], complete


def joining_cycle(
    lap: Iterable[Trick], period: Length, most_deals: int, most_positions: int
) -> tuple[list[Game], bool]:
    """The evenly split deals that reach this cycle, and whether that is all of them."""
    [(others, last)] = deque(enumerate(lap), maxlen=1)
    entry = leader_first(last.after)
    found, complete = _walked(entry, others, len(last.pile), most_deals, most_positions)
    games = []
    for deal, note in found:
        loop = Loop(Length(note[kernel.CARDS_BACK], note[kernel.TRICKS_BACK]), period)
        games.append(
            Game(deal, "loop", loop.first_repeat.cards, loop.first_repeat.tricks, None, loop)
        )
    return games, complete


def _walked(
    start: str, tricks: int, arrived_by: int, most_deals: int, most_positions: int
) -> tuple[list[tuple[str, list[int]]], bool]:
    cards = penalties(start)
    deals = np.empty((most_deals, len(cards)), np.uint8)
    notes = np.empty((most_deals, kernel.NOTES), np.int64)
    found, _, complete = kernel.walk(
        kernel.new_scratch(),
        cards,
        start.index("/"),
        tricks,
        arrived_by,
        most_positions,
        deals,
        notes,
    )
    texts = map(deal_text, deals[:found])
    return list(zip(texts, notes[:found].tolist(), strict=True)), complete
