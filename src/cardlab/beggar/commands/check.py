"""`check`: replay a file of deals, and test the counts that it claims."""

import logging
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from typing import IO, TYPE_CHECKING, Any

from cardlab.beggar.decks import Deck, DeckLike, deck_warning, read_deck
from cardlab.beggar.engines.job import Job
from cardlab.beggar.game import Game, draw_lengths, games_columns, replay
from cardlab.beggar.loops import DEFAULT_MAX_CARDS, read_max_cards
from cardlab.beggar.notation.claims import Claim, judge
from cardlab.beggar.notation.entry import Listed
from cardlab.beggar.notation.lists import MAX_FILE_BYTES, read_deal_list
from cardlab.beggar.rules import Rules, hand_sizes
from cardlab.core.errors import Interrupted
from cardlab.core.files import FilePath, read_stream, read_text
from cardlab.core.values import Count, Json, counted
from cardlab.display.report import Report, Table
from cardlab.results.result import Result
from cardlab.runs.progress import Progress, watching

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_MOST_WARNINGS = 5
# With fewer deals, loading the kernel takes longer than the plain rules do.
_WORTH_COMPILING = 5000
_BLOCK = 1000
_log = logging.getLogger("cardlab")


@dataclass(frozen=True, slots=True)
class Checked:
    line: int
    game: Game
    claim: Claim | None


@dataclass(frozen=True, repr=False)
class Check(Result):
    deals: tuple[Checked, ...]

    @property
    def holds(self) -> bool:
        """Whether every claim is right."""
        return all(checked.claim.holds for checked in self.deals if checked.claim)

    def to_json(self) -> Json:
        return {
            "holds": self.holds,
            "deals": [
                {"line": checked.line, **checked.game.to_json()}
                | ({"claim": asdict(checked.claim)} if checked.claim else {})
                for checked in self.deals
            ],
        }

    def columns(self) -> dict[str, list[Any]]:
        return {
            "line": [checked.line for checked in self.deals],
            **games_columns(checked.game for checked in self.deals),
            "verdict": [_verdict(checked) for checked in self.deals],
        }

    def __repr__(self) -> str:
        return f"<{self._title()}>"

    def _title(self) -> str:
        claims = [checked.claim for checked in self.deals if checked.claim]
        unchecked = sum(each.game.outcome == "undecided" for each in self.deals if each.claim)
        wrong = sum(not claim.holds for claim in claims) - unchecked
        title = f"{counted(len(self.deals), 'deal')} replayed"
        if claims:
            title += f"; {counted(len(claims), 'claim')}, {wrong:,} wrong"
        return f"{title}, {unchecked:,} unchecked" if unchecked else title

    def _draw(self, figure: "Figure") -> None:
        draw_lengths(figure, self._title(), [checked.game for checked in self.deals])

    def _report(self) -> Report:
        rows = [
            [
                str(checked.line),
                f"player {game.winner} wins" if (game := checked.game).winner else game.outcome,
                f"{game.cards:,}",
                f"{game.tricks:,}",
                _verdict(checked),
            ]
            for checked in self.deals
        ]
        table = Table(["Line", "Outcome", "Cards", "Tricks", "Claim"], rows, align="rlrrl")
        return Report(self._title(), [table])


def _verdict(checked: Checked) -> str:
    claim = checked.claim
    if claim is None or claim.holds:
        return "holds" if claim else ""
    counts = [(claim.cards, "card"), (claim.tricks, "trick")]
    claimed = ", ".join(counted(count, unit) for count, unit in counts if count is not None)
    verdict = "UNCHECKED" if checked.game.outcome == "undecided" else "WRONG"
    why = f"({claim.explanation})" if claim.explanation else ""
    return " ".join(filter(None, [f"{verdict}:", claimed, why]))


def check(
    file: FilePath | IO[Any],
    *,
    deck: DeckLike | None = None,
    max_cards: Count = DEFAULT_MAX_CARDS,
    progress: Progress = False,
) -> Check:
    """Replay the deals of a text or CSV file. `deck` is the deck to expect."""
    limit, expected = read_max_cards(max_cards), None if deck is None else read_deck(deck)
    if hasattr(file, "read"):
        name = "Standard input" if getattr(file, "name", "") == "<stdin>" else "The input"
        text = read_stream(file, name, MAX_FILE_BYTES)  # type: ignore[arg-type]
    else:
        name, text = str(file), read_text(file, MAX_FILE_BYTES)
    deals = read_deal_list(text, name, expected)
    _warn_of_odd_decks(deals)
    checked: list[Checked] = []
    try:
        with watching(progress, "Checking") as tell:
            games = _games([listed.deal for listed in deals.values()], limit)
            for (line, listed), game in zip(deals.items(), games, strict=True):
                claim = judge(game, listed.readings) if listed.readings else None
                checked.append(Checked(line, game, claim))
                if len(checked) % 100 == 0 or len(deals) < _WORTH_COMPILING:
                    tell(len(checked), len(deals))
    except KeyboardInterrupt:
        raise Interrupted(Check(tuple(checked))) from None
    return Check(tuple(checked))


def _warn_of_odd_decks(deals: dict[int, Listed]) -> None:
    odd = 0
    for line, listed in deals.items():
        if warning := deck_warning(listed.deal, listed.deck):
            odd += 1
            if odd <= _MOST_WARNINGS:
                _log.warning("Line %d: %s", line, warning)
    if odd > _MOST_WARNINGS:
        _log.warning("%s more like these.", f"{odd - _MOST_WARNINGS:,}")


def _games(deals: Sequence[str], max_cards: int) -> Iterator[Game]:
    for start in range(0, len(deals), _BLOCK):
        block = deals[start : start + _BLOCK]
        quick = _by_kernel(block, max_cards) if len(deals) >= _WORTH_COMPILING else {}
        for deal in block:
            yield quick.get(deal) or replay(deal, max_cards)


def _by_kernel(deals: Sequence[str], max_cards: int) -> dict[str, Game]:
    """The finished games among the deals that are shared out as a dealer would."""
    from cardlab.beggar.engines.compiled import play_deals

    groups = defaultdict(list)
    for deal in deals:
        sizes = [len(hand) for hand in deal.split("/")]
        if sizes == hand_sizes(sum(sizes), len(sizes)):
            groups[Deck.of(deal), len(sizes)].append(deal)
    return {
        deal: Game(deal, "finished", cards, tricks, winner)
        for (deck, players), group in groups.items()
        for deal, cards, tricks, winner in zip(
            *play_deals(Job(Rules(deck=deck, players=players), None, max_cards), group), strict=True
        )
        if winner > 0
    }
