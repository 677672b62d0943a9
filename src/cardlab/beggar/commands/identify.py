"""`identify`: which entries of the catalogue a game joins."""

from dataclasses import dataclass, fields

from cardlab.beggar.backward.meeting import catalogued, meeting_point
from cardlab.beggar.catalogue import entries_by_name
from cardlab.beggar.decks import DeckLike
from cardlab.beggar.game import Game, replay
from cardlab.beggar.loops import DEFAULT_MAX_CARDS, read_max_cards
from cardlab.beggar.notation.deal import DealLike, read_and_warn
from cardlab.beggar.rules import RulesSource
from cardlab.core.values import Count, Json
from cardlab.display.report import Report, Table


@dataclass(frozen=True)
class Identification(Game):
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
    deal: DealLike,
    *,
    max_cards: Count = DEFAULT_MAX_CARDS,
    deck: DeckLike | None = None,
    dealt: str = "blocks",
    rules: RulesSource = None,
    **house_rules: object,
) -> Identification:
    """Play a deal, and look for its cycle or its ending in the catalogue.

    Args:
        deal: The hands, in any form that `play` takes.
        max_cards: How far to play the game before giving up on it.
        deck: The deck to expect.
        dealt: How a deal written as one run is shared out: `blocks` or `alternate`.
        rules: A preset's name, a TOML file or a `Rules`. Play must be by the standard rules.
        **house_rules: Changes to `rules`. See `Rules`.
    """
    limit = read_max_cards(max_cards)
    standard, played_by = read_and_warn(deal, rules, house_rules | {"deck": deck}, dealt)
    played_by.require_standard_play("Looking a game up in the catalogue")
    game = replay(standard, limit, played_by)
    names = catalogued(played_by.deck)
    known = names.get(meeting_point(game), ()) if names else ()
    played = {field.name: getattr(game, field.name) for field in fields(game)}
    return Identification(**played, known=known)
