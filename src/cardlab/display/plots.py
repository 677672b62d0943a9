"""The look that every plot shares. Importing this loads Matplotlib, so do it late."""

import itertools
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.cbook import normalize_kwargs
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from matplotlib.ticker import MaxNLocator, PercentFormatter, StrMethodFormatter

from cardlab.core.files import writing
from cardlab.display.report import round_step

COLOURS = (
    "#1b6b4a",
    "#b8323a",
    "#2c5f9e",
    "#c98a12",
    "#7a4e9e",
    "#5b6770",
    "#1596a5",
    "#d2629b",
    "#7c8f1c",
    "#8a5a3b",
)
GREEN, RED, BLUE, GOLD, PURPLE, GREY = COLOURS[:6]
_DASHES = ("-", "--", ":", "-.")
_SIZE = (9.0, 5.0)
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


def new_figure() -> Figure:
    from matplotlib import pyplot

    return pyplot.figure(figsize=_SIZE, layout="constrained")


def new_axes() -> Axes:
    return new_figure().add_subplot()


def save(draw: Callable[[Figure], None], path: Path) -> None:
    # A bare Figure needs no display and leaves pyplot's global state alone.
    figure = Figure(figsize=_SIZE, layout="constrained")
    draw(figure)
    with writing(path) as file:
        figure.savefig(file, format=path.suffix[1:].lower(), dpi=130)


def titled(figure: Figure, title: str) -> None:
    # Users' text, and dollar amounts, must not be taken for mathematics.
    figure.suptitle(title, fontweight="bold", parse_math=False, wrap=True)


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
    ax.set_ylim(bottom=max(0, ax.get_ylim()[0]))
    ax.yaxis.set_major_formatter(PercentFormatter(1))


def panels(figure: Figure, count: int) -> list[Axes]:
    """Side by side."""
    if not count:
        figure.text(0.5, 0.5, "There is nothing to draw.", ha="center")
    figure.set_size_inches(max(_SIZE[0], 4.5 * count), _SIZE[1])
    return [figure.add_subplot(1, count, place + 1) for place in range(count)]


def draw_lines(ax: Axes, lines: Mapping[str, Sequence[tuple[int, float, float]]]) -> None:
    """Labelled lines through points of (x, y, standard error), with bars of two errors."""
    for number, (label, points) in enumerate(lines.items()):
        across, up, errors = zip(*sorted(points), strict=True)
        bars = [2 * error for error in errors]
        ax.errorbar(across, up, bars, marker="o", markersize=4, label=label, **nth_look(number))
    _show_legend(ax)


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
        ax.axvline(series.median, color=GOLD, label=f"median {series.median:,}")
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
    """Colours come round again with other dashes."""
    laps, colour = divmod(number, len(COLOURS))
    return {"color": COLOURS[colour], "linestyle": _DASHES[laps % len(_DASHES)]}


def _look(ax: Axes, label: str | None, chosen: Mapping[str, Any]) -> dict[str, Any]:
    drawn = sum(artist.get_gid() == _SERIES for artist in ax.get_children())
    return {**nth_look(drawn), "gid": _SERIES, "label": label, **chosen}


def _show_legend(ax: Axes) -> None:
    if ax.get_legend_handles_labels()[0]:
        for text in ax.legend(frameon=False).get_texts():
            text.set_parse_math(False)
