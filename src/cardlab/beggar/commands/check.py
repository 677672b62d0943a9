"""`check`: replay a list of deals, and test what it claims about them."""

import logging
import os
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import IO, TYPE_CHECKING, Any

from cardlab.beggar.decks import DeckLike, deck_warning
from cardlab.beggar.game import Game, draw_lengths, games_columns
from cardlab.beggar.loops import DEFAULT_MAX_CARDS, read_max_cards
from cardlab.beggar.notation.claims import Claim, judge
from cardlab.beggar.notation.deal import DealLike, as_lines
from cardlab.beggar.notation.expected import Expected
from cardlab.beggar.notation.lists import DealList, Listed, read_deal_list
from cardlab.beggar.notation.source import MAX_FILE_BYTES
from cardlab.beggar.notation.unread import Unread, as_phrase
from cardlab.beggar.replay_many import replay_many
from cardlab.beggar.rules import RulesSource, unusual_rules
from cardlab.core.errors import InputError, Interrupted, listed
from cardlab.core.files import FilePath, read_stream, read_text
from cardlab.core.values import Count, Json, counted
from cardlab.display.report import Report, Table
from cardlab.results.result import Result
from cardlab.runs.progress import Progress, watching

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_MOST_WARNINGS_OF_A_KIND, _MOST_KINDS = 5, 30
_LINES_SHOWN = 5
_log = logging.getLogger("cardlab")


@dataclass(frozen=True, slots=True)
class Checked:
    """The game of the deal that starts on `line`, and the verdict on any claim about it."""

    line: int
    game: Game
    claim: Claim | None


@dataclass(frozen=True, repr=False)
class Check(Result):
    """Each deal of a list, replayed. `unread` is all that was neither a deal nor a claim."""

    deals: tuple[Checked, ...]
    unread: tuple[Unread, ...] = ()

    @property
    def holds(self) -> bool:
        """Whether every claim is right. It is also true if there are no `claims`."""
        return all(checked.claim.holds for checked in self.deals if checked.claim)

    @property
    def claims(self) -> int:
        """How many of the deals had a claim to test."""
        return sum(checked.claim is not None for checked in self.deals)

    def to_json(self) -> Json:
        return {
            "holds": self.holds,
            "claims": self.claims,
            "deals": [
                {"line": checked.line, **checked.game.to_json()}
                | ({"claim": asdict(checked.claim)} if checked.claim else {})
                for checked in self.deals
            ],
            "unread": [{"line": each.line, "text": each.text} for each in self.unread],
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
        failed = [each.game for each in self.deals if each.claim and not each.claim.holds]
        unchecked = sum(game.outcome == "undecided" for game in failed)
        title = f"{counted(len(self.deals), 'deal')} replayed; "
        if not self.claims:
            return f"{title}no claims were found, so none was tested"
        title += f"{counted(self.claims, 'claim')}, {len(failed) - unchecked:,} wrong"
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
        return Report(self._title(), [table, self._other_games(), self._what_was_not_read()])

    def _other_games(self) -> Table | None:
        """A file may state its own rules, and a claim that holds under those is no record."""
        lines = defaultdict(list)
        for checked in self.deals:
            lines[checked.game.rules].append(checked.line)
        rows = [
            [
                ", ".join(f"{name} {value}" for name, value in unusual.items()),
                f"{len(own):,}",
                ", ".join(map(str, own[:_LINES_SHOWN])) + ", ..." * (len(own) > _LINES_SHOWN),
            ]
            for rules, own in lines.items()
            if (unusual := unusual_rules(rules))
        ]
        headings = ["Not the standard game", "Deals", "Lines"]
        return Table(headings, rows, align="lrl") if rows else None

    def _what_was_not_read(self) -> str | None:
        parts = []
        if columns := dict.fromkeys(each.words for each in self.unread if each.kind == "column"):
            noun = "column" if len(columns) == 1 else "columns"
            parts.append(f"{noun} {listed(map(as_phrase, columns))}")
        if lines := {each.line for each in self.unread if each.kind != "column"}:
            parts.append(f"words on {counted(len(lines), 'line')}, which --json lists")
        return f"Not read: {'; '.join(parts)}." if parts else None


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
    file: FilePath | IO[Any] | Iterable[DealLike],
    *,
    deck: DeckLike | None = None,
    max_cards: Count = DEFAULT_MAX_CARDS,
    progress: Progress = False,
    dealt: str = "blocks",
    rules: RulesSource = None,
    **house_rules: object,
) -> Check:
    """Replay many deals, and test the counts and winners that are claimed for them.

    Whatever is neither a deal nor a claim is named in a warning, and in the result's `unread`.

    Args:
        file: A text or CSV file, by its path or open; a list of deals or of a file's lines;
            or a pandas DataFrame, which is read as its CSV would be.
        deck: The deck to expect.
        max_cards: Call a longer game undecided, and leave its claim unchecked.
        progress: True for a bar, or a function that takes the deals done and their total.
        dealt: How a deal written as one run is shared out: `blocks` or `alternate`.
        rules: A preset's name, a TOML file or a `Rules`. They overrule a table's own columns.
        **house_rules: Changes to `rules`, such as `pile="reversed"`. See `Rules`.
    """
    limit = read_max_cards(max_cards)
    found = _read(file, Expected.of(rules, house_rules | {"deck": deck}, dealt))
    _warn(_doubts_about_deals(found.deals))
    checked: list[Checked] = []
    unread = found.unread
    deals = [(each.hands.deal, each.expected.rules_for(each.hands.deal)) for each in found.deals]
    try:
        with watching(progress, "Checking") as tell:
            for entry, game in zip(found.deals, replay_many(deals, limit), strict=True):
                claim, words = judge(game, entry.readings)
                checked.append(Checked(entry.line, game, claim))
                if words:
                    unread.append(Unread(entry.line, "words", words))
                tell(len(checked), len(found.deals))
    except KeyboardInterrupt:
        raise Interrupted(_concluded(checked, unread)) from None
    return _concluded(checked, unread)


def _read(file: Any, expected: Expected) -> DealList:
    if hasattr(file, "iterrows"):  # a pandas table, whose header is line 1
        return read_deal_list(file.to_csv(index=False), "The table", expected)
    if isinstance(file, Mapping):
        raise InputError(
            "A mapping's values would not be checked. Pass a list of lines such as "
            "'DEAL 245 cards', or a pandas DataFrame."
        )
    if hasattr(file, "read"):
        name = "Standard input" if getattr(file, "name", "") == "<stdin>" else "The input"
        return read_deal_list(read_stream(file, name, MAX_FILE_BYTES), name, expected)
    if isinstance(file, Iterable) and not isinstance(file, str | bytes | os.PathLike):
        return read_deal_list(as_lines(file), "The list", expected)
    return read_deal_list(read_text(file, MAX_FILE_BYTES), str(file), expected)


def _concluded(checked: Sequence[Checked], unread: Iterable[Unread]) -> Check:
    in_order = tuple(sorted(unread, key=lambda each: each.line))
    _warn((each.shape, each.line, each) for each in in_order if not each.quiet)
    return Check(tuple(checked), in_order)


def _doubts_about_deals(deals: Iterable[Listed]) -> Iterator[tuple[str, int, str]]:
    for entry in deals:
        for warning in entry.hands.warnings:
            yield warning[:15], entry.line, warning
        if off_deck := deck_warning(entry.hands.deal, entry.expected.deck):
            yield "deck", entry.line, off_deck


def _warn(warnings: Iterable[tuple[str, int, object]]) -> None:
    """Each is a kind, a line and a message. Only the first few of a kind are logged."""
    seen: Counter[str] = Counter()
    held_back = 0
    for kind, line, message in warnings:
        if kind in seen or len(seen) < _MOST_KINDS:
            seen[kind] += 1
        if 0 < seen[kind] <= _MOST_WARNINGS_OF_A_KIND:
            _log.warning("Line %d: %s", line, message)
        else:
            held_back += 1
    if held_back:
        _log.warning("%s more like these.", f"{held_back:,}")
