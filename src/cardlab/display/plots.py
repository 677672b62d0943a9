"""The look that every plot shares. Importing this loads Matplotlib, so do it late."""

import itertools
import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.cbook import normalize_kwargs
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from matplotlib.ticker import MaxNLocator, PercentFormatter, ScalarFormatter, StrMethodFormatter

from cardlab.display.report import round_step

# Okabe and Ito's colours for colour-blind readers, less their yellow, and two of Paul Tol's.
GREEN, RED, BLUE, GOLD, PURPLE = "#009e73", "#d55e00", "#0072b2", "#e69f00", "#cc79a7"
GREY = "#555555"
COLOURS = (GREEN, RED, BLUE, GOLD, PURPLE, GREY, "#56b4e9", "#000000", "#882255", "#332288")
# Seven, so that with ten colours the first seventy series all differ.
_DASHES = ("-", "--", ":", "-.", (0, (8, 2)), (0, (4, 1, 1, 1, 1, 1)), (0, (2, 3)))
_MARKERS = "os^Dv"
SIZE = (9.0, 5.0)
TITLE = "title"
_LEGEND_ROWS = 12
_LEAST_PERCENTAGE_AXIS = 1e-5
_MOST_ON_A_PLAIN_SCALE = 5000
_MOST_BARS = 250
# Marks what a distribution drew, so that the next takes another colour.
_SERIES = "distribution"


@dataclass(frozen=True)
class Chances:
    """A distribution as drawn. Its body stops at `end`, and `games` is None if it is exact."""

    name: str
    pairs: Sequence[tuple[int, float]]
    # The chance of an outcome above the last of `pairs`.
    unlisted: float
    mean: float
    median: int
    end: int
    games: int | None


def titled(figure: Figure, title: str) -> None:
    """By convention the first line names the game, and the second its rules and player."""
    # Users' text, and dollar amounts, must not be taken for mathematics.
    figure.suptitle(_drawable(title), parse_math=False, gid=TITLE)


def _drawable(text: str) -> str:
    """A control character would make an SVG file invalid."""
    return re.sub(r"[\0-\t\v-\x1f\x7f-\x9f\ud800-\udfff]", " ", text)


def style(ax: Axes, across: str, up: str) -> Axes:
    """Label axes whose horizontal scale counts something."""
    ax.set_xlabel(across, parse_math=False)
    ax.set_ylabel(up, parse_math=False)
    ax.spines[["top", "right"]].set_visible(False)
    ax.grid(alpha=0.25)
    ax.set_axisbelow(True)
    ax.xaxis.set_major_locator(MaxNLocator("auto", integer=True, steps=[1, 2, 5, 10]))
    ax.xaxis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))
    return ax


def as_percentages(ax: Axes, up_to: int) -> None:
    """Show chances on a plain scale, for outcomes from 0 to `up_to`."""
    ax.set_yscale("linear")
    ax.set(xlim=(0, up_to), ylim=(0, 1.02))
    label_percentages(ax)


def label_percentages(ax: Axes) -> None:
    """Call it after drawing. Chances too small for percentages are given in powers of ten."""
    bottom, top = ax.get_ylim()
    ax.set_ylim(bottom=max(0, bottom))
    ax.yaxis.set_major_formatter(
        PercentFormatter(1) if top > _LEAST_PERCENTAGE_AXIS else ScalarFormatter(useMathText=True)
    )


def label_counts(ax: Axes) -> None:
    """Call it after drawing. The scale is logarithmic, with a place for 0, if counts get large."""
    if (top := ax.get_ylim()[1]) > _MOST_ON_A_PLAIN_SCALE:
        ax.set_yscale("symlog", linthresh=1, linscale=0.5)
        ax.set_ylim(-0.2, 2 * top)
    else:
        ax.set_ylim(-0.03 * max(1, top), max(1, top))
        ax.yaxis.set_major_locator(MaxNLocator("auto", integer=True, steps=[1, 2, 5, 10]))
    ax.yaxis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))


def panels(figure: Figure, count: int) -> list[Axes]:
    """Side by side, or in rows of two if there are more than three."""
    if not count:
        figure.text(0.5, 0.5, "There is nothing to draw.", ha="center")
    rows, columns = (1, count) if count <= 3 else (-(-count // 2), 2)
    figure.set_size_inches(max(SIZE[0], 4.5 * columns), max(SIZE[1], 3.3 * rows))
    return [figure.add_subplot(rows, columns, place + 1) for place in range(count)]


def draw_lines(ax: Axes, lines: Mapping[str, Sequence[tuple[int, float, float]]]) -> None:
    """Labelled lines through points of (x, y, standard error), with bars of two errors.

    A line breaks where y is NaN. Label the axes first.
    """
    for number, (label, points) in enumerate(lines.items()):
        if all(math.isnan(up) for _, up, _ in points):
            continue
        across, up, errors = zip(*sorted(points), strict=True)
        bars = [2 * error for error in errors]
        look: dict[str, Any] = nth_look(number) | {
            "marker": _MARKERS[number % len(_MARKERS)],
            "markersize": 4,
        }
        ax.errorbar(across, up, bars if any(bars) else None, label=_legend_label(label), **look)
    if any(error for points in lines.values() for *_, error in points):
        explain_bars(ax)
    _show_legend(ax)


def explain_bars(ax: Axes) -> None:
    """Tables give one standard error, so a figure says that it shows two."""
    ax.set_ylabel(f"{ax.get_ylabel()}\n(bars: ± 2 standard errors)", parse_math=False)


def rows_of_two(figure: Figure, title: str, rows: int) -> list[tuple[Axes, Axes]]:
    titled(figure, title)
    if not rows:
        figure.text(0.5, 0.5, "No game finished.", ha="center")
        return []
    figure.set_size_inches(10, 0.8 + 3.2 * rows)
    return [(left, right) for left, right in figure.subplots(rows, 2, squeeze=False)]


def draw_chances(ax: Axes, series: Chances, label: str | None, look: Mapping[str, Any]) -> Axes:
    """Alone it is filled, with its mean and median. Beside others it is an outline."""
    outcomes, chances = zip(*series.pairs, strict=True)
    width = round_step((series.end - outcomes[0] + 1) / _MOST_BARS)
    edges = np.arange(outcomes[0] - outcomes[0] % width, series.end + width + 1, width) - 0.5
    heights = np.histogram(outcomes, edges, weights=chances)[0] / width
    alone = label is None and not ax.has_data()
    usual = {"fill": True, "alpha": 0.85} if alone else {"linewidth": 1.5}
    ax.stairs(heights, edges, **_look(ax, label, usual | normalize_kwargs(dict(look), Patch)))
    if alone:
        if len(outcomes) == 1:
            ax.set_xlim(outcomes[0] - 3, outcomes[0] + 3)
        ax.axvline(series.median, color=GREY, label=f"median {series.median:,}")
        ax.axvline(series.mean, color=RED, linestyle="--", label=f"mean {series.mean:,.2f}")
    _show_legend(ax)
    return style(ax, series.name.capitalize(), "Chance")


def draw_tail(ax: Axes, series: Chances, label: str | None, look: Mapping[str, Any]) -> Axes:
    # It starts before the least outcome, so that even a single one makes a line.
    least = series.pairs[0][0]
    outcomes, chances = zip((0 if least > 0 else least - 1, 0.0), *series.pairs, strict=True)
    at_least = np.array(list(itertools.accumulate(reversed(chances)))[::-1]) + series.unlisted
    chosen = _look(ax, label, normalize_kwargs(dict(look), Line2D))
    ax.step(outcomes, at_least, where="pre", **chosen)
    if series.games:
        spread = 2 * np.sqrt(at_least * np.clip(1 - at_least, 0, 1) / series.games)
        low = np.maximum(at_least - spread, at_least[-1] / 3)
        ax.fill_between(
            outcomes, low, at_least + spread, step="pre", color=chosen["color"], alpha=0.2, lw=0
        )
    ax.set_yscale("log")
    _show_legend(ax)
    return style(ax, series.name.capitalize(), "Chance of at least this many")


def nth_look(number: int) -> dict[str, Any]:
    """The colour and dashes of a series. Both change from each series to the next."""
    return {"color": COLOURS[number % len(COLOURS)], "linestyle": _DASHES[number % len(_DASHES)]}


def _look(ax: Axes, label: str | None, chosen: Mapping[str, Any]) -> dict[str, Any]:
    drawn = sum(artist.get_gid() == _SERIES for artist in ax.get_children())
    return {**nth_look(drawn), "gid": _SERIES, "label": label and _legend_label(label), **chosen}


def _legend_label(label: str) -> str:
    """Matplotlib leaves a label out of the legend if it starts with an underscore."""
    return re.sub("^_", " _", _drawable(str(label)))


def _show_legend(ax: Axes) -> None:
    if labels := ax.get_legend_handles_labels()[1]:
        columns = -(-len(labels) // _LEGEND_ROWS)
        size = "x-small" if columns > 1 else None
        for text in ax.legend(frameon=False, ncols=columns, fontsize=size).get_texts():
            text.set(text=text.get_text().strip(), parse_math=False)
