"""How many deals a search should need to beat a game, or to find one that cannot be beaten."""

import functools
import math
from collections import Counter
from dataclasses import dataclass, replace
from typing import Literal

from cardlab.beggar.catalogue import Entry, published
from cardlab.beggar.decks import Deck
from cardlab.beggar.job import Backward, Job
from cardlab.beggar.tail import Tail
from cardlab.beggar.tally import Tally
from cardlab.results.estimate import Estimate
from cardlab.runs.engines import has_compiler

Unit = Literal["cards", "tricks"]

# A tail goes on for ever and a deck does not. Its longest games come in families of dozens, so
# where the tail predicts fewer games than this in the whole deck, there may be none.
_FEWEST_GAMES_IN_DECK = 100
_MOST_RELATIVES, _MOST_POSITIONS = 50_000, 10_000_000


@dataclass(frozen=True)
class Target:
    """A length to beat. `deals` is the mean wait, or None if there may be no longer game."""

    name: Literal["best", "record"]
    length: int
    boost: float
    deals: Estimate | None
    is_proven_maximum: bool


@dataclass(frozen=True)
class Waits:
    """The tail in cards or in tricks, and what it says of the best game and the record."""

    unit: Unit
    tail: Tail
    targets: tuple[Target, ...]


@dataclass(frozen=True)
class Maximum:
    """A deck's longest game. A search finds it from any of `relatives` deals."""

    entry: Entry
    relatives: int
    deals: float


def waits_in(unit: Unit, job: Job, tally: Tally) -> Waits | None:
    """None if there are too few long games to fit a tail."""
    in_cards = Tail.fitted(tally, job.backward.over_cards if job.backward else 0)
    unboosted = replace(tally, cards=getattr(tally, unit), gains=Counter())
    tail = Tail.fitted(unboosted)
    if not (in_cards and tail):
        return None
    records = published(job.deck)
    maximum = next((getattr(each.game, unit) for each in records if each.proven_maximum), math.inf)

    def target(name: Literal["best", "record"], length: int) -> Target:
        # Gains are counted in cards, so the boost is that of a length in cards that is as rare.
        scales = (length - tail.start) / tail.scale
        boost = in_cards.boost(round(in_cards.start + scales * in_cards.scale))
        deals = _deals_to_beat(length, tail, boost, job.deck) if length < maximum else None
        return Target(name, length, boost, deals, unit == "cards" and length == maximum)

    board = tally.longest if unit == "cards" else tally.most_tricks
    targets = [target("best", getattr(find, unit)) for find in board[:1]]
    if records:
        targets.append(target("record", max(getattr(entry.game, unit) for entry in records)))
    return Waits(unit, tail, tuple(targets))


def _deals_to_beat(length: int, tail: Tail, boost: float, deck: Deck) -> Estimate | None:
    deals = tail.deals_to_beat(length)
    # The search's own games count too: that many have not been enough.
    if not deals or max(deals, tail.deals) * _FEWEST_GAMES_IN_DECK > deck.deals:
        return None
    return Estimate(max(1.0, deals / boost), deals.stderr / boost)


def proven_maximum(job: Job) -> Maximum | None:
    """None unless the catalogue has one for the deck, and there is Numba to count its relatives."""
    entry = next((entry for entry in published(job.deck) if entry.proven_maximum), None)
    if not (entry and job.backward and has_compiler()):
        return None
    relatives = _relatives_over_threshold(entry, job.backward)
    return Maximum(entry, relatives, job.deck.deals / relatives)


@functools.cache
def _relatives_over_threshold(entry: Entry, backward: Backward) -> int:
    from cardlab.beggar.backward.ancestors import joining_game

    games, _ = joining_game(entry.game, _MOST_RELATIVES, _MOST_POSITIONS)
    return max(1, sum(game.cards > backward.over_cards for game in games))
