"""`advise`: the exact chance of every option, from a full or a partly used deck."""

from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from cardlab.bus.commands.figures import warn
from cardlab.bus.exact.best_play import BestPlay, best_moves
from cardlab.bus.real_table import RealTable
from cardlab.bus.rules import CASH_OUT, Rules, RulesSource, read_rules, times_the_stake
from cardlab.bus.view import View, cards_text
from cardlab.core.cards import SUITS, Card, Cards, read_cards
from cardlab.core.errors import listed
from cardlab.core.values import Json, counted
from cardlab.display.report import Facts, Report, Table
from cardlab.results.estimate import chance_text, number_json
from cardlab.results.result import Result

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_SHUFFLED_BACK = (
    "These rules have shuffled the seen cards back into the deck, so they are not counted. "
    "To count them, set shuffle to empty."
)


@dataclass(frozen=True)
class Option:
    """`payout` is the mean return on a stake of 1, with best play afterwards."""

    guess: str
    chance: Fraction
    payout: Fraction | None = None

    @property
    def value(self) -> Fraction:
        return self.chance if self.payout is None else self.payout

    def to_json(self) -> Json:
        shape = {"guess": self.guess, "chance": number_json(self.chance)}
        return shape if self.payout is None else {**shape, "payout": number_json(self.payout)}


def options_at(view: View, best_play: BestPlay) -> tuple[Option, ...]:
    chances = view.chances()
    if not view.rules.payouts:
        return tuple(Option(guess, chance) for guess, chance in chances.items())
    chances[CASH_OUT] = Fraction(1)
    payouts = best_play.payouts(view)
    return tuple(Option(move, chances[move], payout) for move, payout in payouts.items())


def best_options(options: tuple[Option, ...]) -> tuple[Option, ...]:
    best = best_moves({option.guess: option.value for option in options})
    return tuple(option for option in options if option.guess in best)


def in_words(moves: tuple[str, ...]) -> str:
    """'higher', 'either', 'clubs or spades', 'cash out'."""
    if len(moves) == len(SUITS):
        return "any suit"
    if len(moves) == 2 and moves[0] not in SUITS:
        return "either"
    return listed(moves, "or").replace("-", " ")


@dataclass(frozen=True)
class Advice(Result):
    """The answer of `advise` and of `Game.hint`: the `best` move, and all the `options`."""

    rules: Rules
    table: tuple[Card, ...]
    question: str
    cards_left: int
    options: tuple[Option, ...]
    notes: tuple[str, ...] = ()

    @property
    def equally_good(self) -> tuple[str, ...]:
        """The likeliest guesses or, where there are payouts, the moves that return most."""
        return tuple(option.guess for option in best_options(self.options))

    @property
    def best(self) -> str:
        return self.equally_good[0]

    @property
    def move(self) -> str:
        """`best`, under the name that every game's hint has."""
        return self.best

    def to_json(self) -> Json:
        return {
            "rules": self.rules.to_json(),
            "table": [str(card) for card in self.table],
            "question": self.question,
            "cards_left": self.cards_left,
            "best": self.best,
            "move": self.move,
            "equally_good": list(self.equally_good),
            "options": [option.to_json() for option in self.options],
            "notes": list(self.notes),
        }

    def columns(self) -> dict[str, list[Any]]:
        table: dict[str, list[Any]] = {
            "guess": [option.guess for option in self.options],
            "chance": [float(option.chance) for option in self.options],
        }
        if self.rules.payouts:
            table["payout"] = [float(option.value) for option in self.options]
        return table

    def options_table(self) -> Table:
        pays = bool(self.rules.payouts)
        rows = [
            [
                in_words((option.guess,)),
                chance_text(option.chance),
                *[times_the_stake(option.value)] * pays,
                "best" if option.guess in self.equally_good else "",
            ]
            for option in self.options
        ]
        headings = ["Option", "Chance", *["Mean return"] * pays, ""]
        return Table(headings, rows, align="ll" + "r" * pays + "l")

    @property
    def _title(self) -> str:
        return f"{self.question}? {in_words(self.equally_good).capitalize()}."

    def _report(self) -> Report:
        facts = [
            ("Table", cards_text(self.table) or "empty"),
            ("Deck", f"{counted(self.cards_left, 'card')} left"),
            ("Rules", str(self.rules)),
        ]
        return Report(self._title, [self.options_table(), Facts(facts)])

    def _draw(self, figure: "Figure") -> None:
        from matplotlib.ticker import PercentFormatter

        from cardlab.display import plots

        after = f", after {cards_text(self.table)}" if self.table else ""
        plots.titled(figure, f"Ride the Bus{after}. {self._title}\n{self.rules}")
        ax, best = figure.add_subplot(), self.equally_good
        bars = ax.bar(
            [in_words((option.guess,)) for option in self.options],
            [float(option.value) for option in self.options],
            color=[plots.GREEN if each.guess in best else plots.GREY for each in self.options],
        )
        if self.rules.payouts:
            ax.bar_label(bars, [times_the_stake(option.value) for option in self.options])
            ax.set_ylabel("Mean return on a stake of 1")
        else:
            ax.bar_label(bars, fmt="{:.1%}")
            ax.set_ylabel("Chance")
            ax.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
        ax.spines[["top", "right"]].set_visible(False)


def advice_at(view: View, best_play: BestPlay, notes: tuple[str, ...] = ()) -> Advice:
    options = options_at(view.remembered(), best_play)
    return Advice(view.rules, view.table, view.question, view.cards_left, options, notes)


def advise(
    *table: Cards, seen: Cards = (), rules: RulesSource = None, **house_rules: object
) -> Advice:
    """The best move at a real table, and the exact chance of each option.

    Args:
        *table: This attempt's cards in the order dealt, such as `"3♦ 9s"`.
        seen: The cards of earlier attempts, in the order dealt.
        rules: A preset's name, a TOML file or a `Rules`. The default shuffle is "empty".
        **house_rules: Single rules to change; `help(bus.Rules)` lists them.

    Returns:
        An `Advice`: the `best` move, and all the `options`, each with its `guess` and `chance`.

    Example:
        >>> from cardlab import bus
        >>> bus.advise("3d 9s", seen="Ah As Kd Kc Qh").best
        'inside'
    """
    real = RealTable(
        read_rules(rules, house_rules, "empty"),
        read_cards(*(card for card in table if card is not None)),
        read_cards(() if seen is None else seen),
    )
    notes = warn(_SHUFFLED_BACK) if real.seen and real.rules.shuffle != "empty" else ()
    return advice_at(real.view, BestPlay(), notes)
