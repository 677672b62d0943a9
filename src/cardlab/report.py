"""How a result describes itself. The terminal and the notebook both draw this one description."""

import math
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from html import escape
from typing import TYPE_CHECKING, Any

from cardlab.distribution import Distribution
from cardlab.errors import InputError
from cardlab.estimate import Json, Number, number_text

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_BARS = 14
_NOTEBOOK_ROWS = 100


@dataclass(frozen=True)
class Facts:
    """Labelled values, one a line."""

    rows: Sequence[tuple[str, str]]


@dataclass(frozen=True)
class Table:
    """`align` has a letter for each column, l or r; by default only the first is at the left."""

    headings: Sequence[str]
    rows: Sequence[Sequence[str]]
    title: str = ""
    align: str = ""

    def at_left(self, column: int) -> bool:
        return self.align[column] == "l" if self.align else column == 0


# A string is a paragraph, and a distribution is drawn as a histogram.
Block = str | Facts | Table | Distribution


@dataclass(frozen=True)
class Report:
    title: str
    blocks: Sequence[Block | None]

    def html(self) -> str:
        body = "".join(_block_html(block) for block in self.blocks if block)
        return f"<div><p><strong>{escape(self.title)}</strong></p>{body}</div>"


class Result(ABC):
    """A frozen answer. The command line, the web routes and notebooks all show the same one."""

    @abstractmethod
    def to_json(self) -> Json:
        """What `--json` prints, as plain dictionaries and lists."""

    @abstractmethod
    def _report(self) -> Report: ...

    def columns(self) -> dict[str, list[Any]]:
        """What `--csv` writes, in a form that `pandas.DataFrame` accepts."""
        raise InputError("This result is not a table.")

    def plot(self, figure: "Figure | None" = None) -> None:
        """Draw what `--plot` saves, on `figure` or on a new pyplot figure."""
        from cardlab import plots

        self._draw(figure or plots.new_figure())

    def _draw(self, figure: "Figure") -> None:
        raise InputError("This result has nothing to plot.")

    def __str__(self) -> str:
        from cardlab.layout import as_text

        return as_text(self._report())

    def _repr_html_(self) -> str:
        return self._report().html()


def report_of(result: Result) -> Report:
    """For cardlab's own displays; the layout is no part of the public interface."""
    return result._report()


def summary_table(*distributions: Distribution | None) -> Table | None:
    rows = [
        [
            each.name.capitalize(),
            number_text(each.mean()),
            f"{each.std():,.2f}",
            *(f"{each.ppf(chance):,}" for chance in (0.25, 0.5, 0.75, 0.9, 0.99)),
        ]
        for each in filter(None, distributions)
    ]
    headings = ["", "Mean", "Deviation", "25%", "Median", "75%", "90%", "99%"]
    return Table(headings, rows) if rows else None


def histogram_bars(distribution: Distribution) -> list[tuple[str, Number]]:
    """A dozen or so ranges of round width with their chances; the last takes the whole tail."""
    least, end = distribution.ppf(0), distribution.ppf(0.99)
    width = round_step((end - least + 1) / _BARS)
    bars: list[tuple[str, Number]] = []
    for start in range(least - least % width, end + 1, width):
        label = f"{start:,}" if width == 1 else f"{start:,}-{start + width - 1:,}"
        bars.append((label, distribution.sf(start - 1) - distribution.sf(start + width - 1)))
    if beyond := distribution.sf(start + width - 1):
        bars.append((f"{start + width:,}+", beyond))
    return bars


def round_step(at_least: float) -> int:
    """The least of 1, 2, 5, 10, 20, ... that reaches `at_least`."""
    scale = int(10 ** max(0, math.floor(math.log10(at_least))))
    return next(step * scale for step in (1, 2, 5, 10) if step * scale >= at_least)


def _block_html(block: Block) -> str:
    if isinstance(block, str):
        return f"<p>{escape(block)}</p>"
    if isinstance(block, Facts):
        return _table_html(Table([], block.rows, align="ll"))
    if isinstance(block, Table):
        return _table_html(block)
    bars = histogram_bars(block)
    tallest = max(chance for _, chance in bars)
    rows = [
        [label, f"{float(chance):.1%}", "█" * round(30 * chance / tallest)]
        for label, chance in bars
    ]
    return _table_html(Table([block.name.capitalize(), "Chance", ""], rows, align="rrl"))


def _table_html(table: Table) -> str:
    def row_html(tag: str, cells: Sequence[str]) -> str:
        sides = ("left" if table.at_left(column) else "right" for column in range(len(cells)))
        return "<tr>{}</tr>".format(
            "".join(
                f'<{tag} style="text-align:{side}">{escape(cell)}</{tag}>'
                for side, cell in zip(sides, cells, strict=True)
            )
        )

    caption = f"<caption>{escape(table.title)}</caption>" if table.title else ""
    body = "".join(row_html("td", cells) for cells in table.rows[:_NOTEBOOK_ROWS])
    if (more := len(table.rows) - _NOTEBOOK_ROWS) > 0:
        body += (
            f'<tr><td colspan="{len(table.headings)}">{more:,} more rows; print shows all</td></tr>'
        )
    return f"<table>{caption}{row_html('th', table.headings)}{body}</table>"
