"""`check`: replay a list of deals, and test what it claims about them."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, field
from typing import TYPE_CHECKING, Any

from cardlab.beggar.deal_files import DealFile, log_first_few, read_file
from cardlab.beggar.decks import DeckLike, deck_warning
from cardlab.beggar.game import Game, draw_lengths, games_columns
from cardlab.beggar.loops import DEFAULT_MAX_CARDS, read_max_cards
from cardlab.beggar.notation.blocks import Listed
from cardlab.beggar.notation.expected import Expected
from cardlab.beggar.notation.unread import Unread, as_phrase
from cardlab.beggar.replay_many import replay_many
from cardlab.beggar.rules import RulesSource, rules_text, unusual_rules
from cardlab.beggar.verdicts import Claim, judge
from cardlab.core.errors import Interrupted, listed, quoted
from cardlab.core.values import Count, Json, counted
from cardlab.display.report import Report, Table
from cardlab.results.result import Result
from cardlab.runs.progress import Progress, watching

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_LINES_SHOWN, _RULES_SHOWN, _LONGEST_UNREAD = 5, 2, 30
_DIGIT = re.compile(r"\d")


@dataclass(frozen=True, slots=True)
class Checked:
    """The game of the deal that starts on `line`, and the verdict on any claim about it.

    `unread` is whatever stands beside the deal and was not read.
    """

    line: int
    game: Game
    claim: Claim | None
    unread: tuple[str, ...] = ()
    _tested: tuple[str, ...] = field(default=(), repr=False)


@dataclass(frozen=True, repr=False)
class Check(Result):
    """Each deal of a list, replayed. `unread` is all that was neither a deal nor a claim."""

    deals: tuple[Checked, ...]
    unread: tuple[Unread, ...] = ()
    _is_strict: bool = False

    @property
    def holds(self) -> bool:
        """Whether every claim is right. With `strict`, there must be some, and nothing unread."""
        is_right = all(checked.claim.holds for checked in self.deals if checked.claim)
        return is_right and not self._strict_failure()

    def _strict_failure(self) -> str | None:
        if not self._is_strict or (self.claims and not self.unread):
            return None
        cause = "not everything was read" if self.unread else "no claim was tested"
        return f"The strict check fails, because {cause}."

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
                | ({"unread": list(checked.unread)} if checked.unread else {})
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
        games = [checked.game for checked in self.deals]
        rules = [rules_text(each) for each in dict.fromkeys(game.rules for game in games)]
        shown = "; ".join(rules[:_RULES_SHOWN]) + "; and others" * (len(rules) > _RULES_SHOWN)
        draw_lengths(figure, f"Beggar-my-neighbour: {self._title()}\ndeck {shown}", games)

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
        notes = [self._what_was_not_read(), self._strict_failure()]
        return Report(self._title(), [table, self._other_games(), *notes])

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
        if columns := dict.fromkeys(each.text for each in self.unread if each.kind == "column"):
            noun = "column" if len(columns) == 1 else "columns"
            parts.append(f"{noun} {listed(map(as_phrase, columns))}")
        if lines := {each.line for each in self.unread if each.kind != "column"}:
            parts.append(f"words on {counted(len(lines), 'line')}, which --json lists")
        return f"Not read: {'; '.join(parts)}." if parts else None


def _verdict(checked: Checked) -> str:
    claim = checked.claim
    if claim is None or claim.holds:
        if not checked.unread:
            return "holds" if claim else ""
        unread = f"not read: {quoted(', '.join(checked.unread), _LONGEST_UNREAD)}"
        tested = dict.fromkeys(
            re.sub("_[a-z]+$", "", name).replace("_", "-") for name in checked._tested
        )
        return f"right in {listed(tested)}; {unread}" if claim else unread
    counts = [(claim.cards, "card"), (claim.tricks, "trick")]
    claimed = ", ".join(counted(count, unit) for count, unit in counts if count is not None)
    verdict = "UNCHECKED" if checked.game.outcome == "undecided" else "WRONG"
    why = f"({claim.explanation})" if claim.explanation else ""
    return " ".join(filter(None, [f"{verdict}:", claimed, why]))


def check(
    file: DealFile,
    *,
    strict: bool = False,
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
        strict: Make `holds` false also if anything was not read, or if no claim was tested.
        deck: The deck to expect.
        max_cards: Call a longer game undecided, and leave its claim unchecked.
        progress: True for a bar, or a function that takes the deals done and their total.
        dealt: How a deal written as one run is shared out: `blocks`, `alternate` or `face-down`.
        rules: A preset's name, a TOML file or a `Rules`. They overrule a table's own columns.
        **house_rules: Changes to `rules`, such as `pile="reversed"`. See `Rules`.

    Returns:
        A `Check`. `holds` says whether every claim is right, and `deals` has each game.

    Example:
        >>> from cardlab import beggar
        >>> beggar.check(["kleber-1999 5790 cards", "paulhus-1999 4800"])
        <2 deals replayed; 2 claims, 1 wrong>
    """
    limit = read_max_cards(max_cards)
    found, unread = read_file(file, Expected.of(rules, house_rules | {"deck": deck}, dealt))
    log_first_few(_doubts_about_deals(found))
    # A number that was not read may be a claim, so prose must not crowd out its warning.
    log_first_few(
        ((each.kind, not _DIGIT.search(each.written)), each.line, each) for each in unread
    )
    deals = [(each.hands.deal, each.expected.rules_for(each.hands.deal)) for each in found]
    checked: list[Checked] = []
    try:
        with watching(progress, "Checking") as tell:
            for each, game in zip(found, replay_many(deals, limit), strict=True):
                tested = tuple(statement.name for statement in each.statements if each.unread)
                claim = judge(game, each.statements)
                checked.append(Checked(each.line, game, claim, each.unread, tested))
                tell(len(checked), len(found))
    except KeyboardInterrupt:
        raise Interrupted(Check(tuple(checked), tuple(unread), strict)) from None
    return Check(tuple(checked), tuple(unread), strict)


def _doubts_about_deals(deals: Sequence[Listed]) -> Iterator[tuple[str, int, str]]:
    for each in deals:
        for warning in each.hands.warnings:
            yield warning[:15], each.line, warning
        if off_deck := deck_warning(each.hands.deal, each.expected.deck):
            yield "deck", each.line, off_deck
