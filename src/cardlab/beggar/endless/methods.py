"""The ways to find endless games. Each is a run of short steps that depends only on the seed."""

import random
from collections.abc import Generator

from cardlab.beggar.backward.meeting import lap_from, leader_first, position_after
from cardlab.beggar.catalogue import records
from cardlab.beggar.decks import Deck
from cardlab.beggar.endless.cycle import Stop
from cardlab.beggar.endless.joining import SMALLEST_PIECE, PieceIndex, cards_for_pieces, pieces_in
from cardlab.beggar.endless.pieces import MAX_PIECE_CARDS, PieceBreeder
from cardlab.beggar.endless.scan import DealScanner
from cardlab.beggar.endless.verify import VerifiedCycles
from cardlab.beggar.rules import Position
from cardlab.runs.seeds import seed_key

# A deck with no more deals than this is played through, deal by deal.
MAX_ENUMERATED_DEALS = 20_000_000

# Each step yields the share of all deals that is played, which is 0 where it is negligible.
Steps = Generator[float, None, Stop]

_CARDS_A_STEP = 5_000_000
_MUTANTS_A_STEP = 100_000
_JOINS_A_STEP = 32


def steps(deck: Deck, seed: int, from_scratch: bool, finds: VerifiedCycles) -> Steps:
    """The first step only compiles."""
    if deck.deals <= MAX_ENUMERATED_DEALS:
        return _every_deal(deck, finds)
    return _built_and_shuffled(deck, seed, [] if from_scratch else _catalogued_cycles(), finds)


def _every_deal(deck: Deck, finds: VerifiedCycles) -> Steps:
    scanner, deals = DealScanner(deck, None), deck.deals
    _compile(scanner)
    yield 0
    while not scanner.finished:
        for deal in scanner.scan(_CARDS_A_STEP):
            finds.add_deal(deal)
            if finds.overflowed:
                return "full"
            yield scanner.played / deals
        if not scanner.finished:
            yield scanner.played / deals
    whole = not scanner.undecided and all(cycle.complete for cycle in finds.cycles.values())
    return "exhausted" if whole else "gaps"


def _built_and_shuffled(
    deck: Deck, seed: int, known: list[Position], finds: VerifiedCycles
) -> Steps:
    scanner = DealScanner(deck, seed)
    _compile(scanner)
    joins = _joins(deck, seed, known)
    next(joins, None)
    yield 0
    for entry in known:
        if Deck.of(str(entry)) == deck:
            finds.add_position(leader_first(entry))
    while True:
        positions = next(joins, None)
        for position in positions or ():
            finds.add_position(position)
            yield 0
        # Shuffling finds cycles of any form, but only in small decks, so joins come first.
        for deal in scanner.scan(_CARDS_A_STEP // 10 if positions else _CARDS_A_STEP):
            finds.add_deal(deal)
            yield 0
        if finds.overflowed and not (positions and finds.has_room_without_deals):
            return "full"
        yield 0


def _joins(deck: Deck, seed: int, known: list[Position]) -> Generator[list[str], None, None]:
    """Batches of positions on cycles. The first is empty, and comes after the first pieces."""
    if not (recipe := cards_for_pieces(deck)):
        return
    pieces, cards = recipe
    plain_for_others = len(SMALLEST_PIECE) * (pieces - 1)
    breeder = PieceBreeder((cards[0] - plain_for_others, *cards[1:]), seed)
    index = PieceIndex(pieces, cards, random.Random(seed_key(seed, "beggar-forge-joins")[0]))
    published = (piece for entry in known for piece in pieces_in(lap_from(entry)))
    for piece in dict.fromkeys([SMALLEST_PIECE, *published]):
        index.add(breeder.add(piece[:MAX_PIECE_CARDS]))
    yield []
    while True:
        index.add(breeder.breed(_MUTANTS_A_STEP))
        yield [position for _ in range(_JOINS_A_STEP) if (position := index.join())]


def _catalogued_cycles() -> list[Position]:
    return [
        position_after(entry.deal, loop.lead_in.tricks)
        for entry in records().cycles
        if (loop := entry.game.loop)
    ]


def _compile(scanner: DealScanner) -> None:
    scanner.scan(0)
    VerifiedCycles(Deck((4, 2))).add_deal("J--/-J-")
