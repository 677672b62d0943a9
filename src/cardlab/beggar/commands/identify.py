"""`identify`: which entries of the catalogue a game joins."""

import functools
from collections.abc import Iterable
from dataclasses import dataclass, field, fields
from typing import IO, Any, overload

from cardlab.beggar.backward.meeting import catalogued, meeting_point
from cardlab.beggar.catalogue import entries_by_name
from cardlab.beggar.deal_files import read_deals
from cardlab.beggar.decks import Deck, DeckLike
from cardlab.beggar.endless.cycle import PERIOD_HEADINGS
from cardlab.beggar.endless.known import KnownFiles, destinations, read_known
from cardlab.beggar.game import Game, games_columns, replay
from cardlab.beggar.loops import DEFAULT_MAX_CARDS, read_max_cards
from cardlab.beggar.notation.deal import DealLike, read_and_warn
from cardlab.beggar.rules import Rules, RulesSource
from cardlab.core.errors import InputError, listed
from cardlab.core.files import FilePath
from cardlab.core.values import Count, Json, counted
from cardlab.display.report import Block, Report, Table
from cardlab.results.result import Result

DealsSource = FilePath | IO[Any] | Iterable[DealLike]


@dataclass(frozen=True)
class Identification(Game):
    """`known` names the catalogue's games with the same cycle or ending, longest first.

    After them come the user's known files that have such a game.
    """

    known: tuple[str, ...] = ()
    # Every known file that was searched.
    _files: tuple[str, ...] = field(default=(), repr=False, compare=False)

    def to_json(self) -> Json:
        return super().to_json() | {"known": list(self.known)}

    def _report(self) -> Report:
        played = super()._report()
        return Report(played.title, [*played.blocks, *self._verdict()])

    def _verdict(self) -> list[Block | None]:
        if self.outcome == "undecided":
            return ["An undecided game cannot be looked up. Allow it more with --max-cards."]
        subject = f"Its {'cycle' if self.loop else 'ending'} is"
        if not self.known:
            places = listed(["the catalogue", *self._files], "or")
            return [f"{subject} not in {places}. Someone may still have met it before."]
        files = [name for name in self.known if name in self._files]
        rows = [self._row(name) for name in self.known if name not in files]
        lengths = PERIOD_HEADINGS if self.loop else ("Cards", "Tricks")
        table = Table(
            ["Name", "Found by", *lengths, "Deal"], rows, f"{subject} in the catalogue", "llrrl"
        )
        return [table if rows else None, f"{subject} in {listed(files)}." if files else None]

    def _row(self, name: str) -> list[str]:
        entry = entries_by_name()[name]
        length = entry.game.loop.period if entry.game.loop else entry.game
        which = "the same" if entry.deal == self.deal else "another"
        return [name, entry.holder, f"{length.cards:,}", f"{length.tricks:,}", which]


@dataclass(frozen=True)
class Identifications(Result):
    """An `Identification` for each of several `deals`, in the order given."""

    deals: tuple[Identification, ...] = field(repr=False)

    def to_json(self) -> Json:
        return {"deals": [each.to_json() for each in self.deals]}

    def columns(self) -> dict[str, list[Any]]:
        return games_columns(self.deals) | {"known": [" ".join(each.known) for each in self.deals]}

    def _report(self) -> Report:
        rows = [
            [
                f"{number:,}",
                each.outcome,
                *(f"{count:,}" for count in (each.cards, each.tricks)),
                ", ".join(each.known) or ("cannot tell" if each.outcome == "undecided" else "no"),
            ]
            for number, each in enumerate(self.deals, 1)
        ]
        matches = sum(bool(each.known) for each in self.deals)
        return Report(
            f"{counted(len(rows), 'deal')}, {matches:,} with a known cycle or ending",
            [
                Table(["No.", "Outcome", "Cards", "Tricks", "Known"], rows, align="rlrrl"),
            ],
        )


@overload
def identify(deal: DealLike, *, deals: None = None, **options: Any) -> Identification: ...
@overload
def identify(deal: None = None, *, deals: DealsSource, **options: Any) -> Identifications: ...
def identify(
    deal: DealLike | None = None,
    *,
    deals: DealsSource | None = None,
    known: KnownFiles = None,
    max_cards: Count = DEFAULT_MAX_CARDS,
    deck: DeckLike | None = None,
    dealt: str = "blocks",
    rules: RulesSource = None,
    **house_rules: object,
) -> Identification | Identifications:
    """Play a deal, and look for its cycle or its ending in the catalogue.

    Args:
        deal: The hands, in any form that `play` takes.
        deals: In place of `deal`, a file or a list of deals, in any form that `check` reads.
        known: A file of earlier finds, or a list of files, to count as part of the catalogue.
        max_cards: How far to play a game before giving up on it.
        deck: The deck to expect.
        dealt: How a deal written as one run is shared out, as in `play`.
        rules: A preset's name, a TOML file or a `Rules`. Play must be by the standard rules.
        **house_rules: Changes to `rules`. See `Rules`.

    Returns:
        An `Identification`: the game, with the names of its matches in `known`. For `deals`, a
        result whose `deals` has one for each.

    Example:
        >>> from cardlab import beggar
        >>> beggar.identify("---K---A-KQQJ-----AAJ--J--/----------Q----KQ-J-----KA").known
        ('casella-2024',)
    """
    limit, expected = read_max_cards(max_cards), house_rules | {"deck": deck}
    if deal is not None and deals is None:
        given = [read_and_warn(deal, rules, expected, dealt)]
    elif deals is not None and deal is None:
        given = [(each.deal, each.rules) for each in read_deals(deals, rules, expected, dealt)]
    else:
        raise InputError("Give either one deal, or a file of deals with --deals.")
    for _, played_by in given:
        played_by.require_standard_play("Looking a game up in the catalogue")
    files = read_known(known)

    @functools.cache
    def names_for(deck: Deck) -> dict[str | None, tuple[str, ...]]:
        names = dict(catalogued(deck))
        for (position, _), in_files in destinations(files, deck).items():
            names[position] = names.get(position, ()) + in_files
        return names

    def identified(standard: str, played_by: Rules) -> Identification:
        game, names = replay(standard, limit, played_by), names_for(played_by.deck)
        matches = names.get(meeting_point(game), ()) if names else ()
        played = {each.name: getattr(game, each.name) for each in fields(game)}
        return Identification(**played, known=matches, _files=tuple(file.name for file in files))

    results = tuple(identified(*each) for each in given)
    return results[0] if deals is None else Identifications(results)
