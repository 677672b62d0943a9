"""`identify`: which entries of the catalogue a game joins."""

from dataclasses import dataclass, fields

from cardlab.beggar.backward.meeting import catalogued, meeting_point
from cardlab.beggar.catalogue import entries_by_name
from cardlab.beggar.commands.play import play
from cardlab.beggar.decks import Deck, DeckLike
from cardlab.beggar.game import Game
from cardlab.beggar.loops import DEFAULT_MAX_CARDS
from cardlab.beggar.notation.deal import DealLike
from cardlab.core.values import Count, Json
from cardlab.display.report import Report, Table


@dataclass(frozen=True)
class Identified(Game):
    """`known` names the catalogue's games with the same cycle or ending, longest first."""

    known: tuple[str, ...] = ()

    def to_json(self) -> Json:
        return super().to_json() | {"known": list(self.known)}

    def _report(self) -> Report:
        played = super()._report()
        shared = "cycle" if self.loop else "ending"
        if self.outcome == "undecided":
            verdict = "An undecided game cannot be looked up. Allow it more with --max-cards."
            return Report(played.title, [*played.blocks, verdict])
        if not self.known:
            verdict = f"Its {shared} is not in the catalogue. Someone may still have met it before."
            return Report(played.title, [*played.blocks, verdict])
        entries = [entries_by_name()[name] for name in self.known]
        rows = [
            [
                entry.name,
                entry.holder,
                f"{entry.game.cards:,}",
                f"{entry.game.tricks:,}",
                "the same" if entry.deal == self.deal else "another",
            ]
            for entry in entries
        ]
        headings = ["Name", "Found by", "Cards", "Tricks", "Deal"]
        title = f"Its {shared} is in the catalogue"
        return Report(played.title, [*played.blocks, Table(headings, rows, title, "llrrl")])


def identify(
    deal: DealLike, *, max_cards: Count = DEFAULT_MAX_CARDS, deck: DeckLike | None = None
) -> Identified:
    """Play a deal, and look for its cycle or its ending in the catalogue."""
    game = play(deal, max_cards=max_cards, deck=deck)
    names = catalogued(Deck.of(game.deal))
    known = names.get(meeting_point(game), ()) if names else ()
    played = {field.name: getattr(game, field.name) for field in fields(game)}
    return Identified(**played, known=known)
