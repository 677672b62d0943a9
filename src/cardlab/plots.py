"""The look that every plot shares. Importing this loads Matplotlib, so do it late."""

import itertools
from pathlib import Path

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, StrMethodFormatter

from cardlab.distribution import Distribution
from cardlab.files import writing
from cardlab.report import Result, round_step

COLOURS = ("#1b6b4a", "#b8323a", "#2c5f9e", "#c98a12", "#7a4e9e", "#5b6770")
_SIZE = (9.0, 5.0)
_MOST_BARS = 250


def new_figure() -> Figure:
    from matplotlib import pyplot

    return pyplot.figure(figsize=_SIZE, layout="constrained")


def new_axes() -> Axes:
    return new_figure().add_subplot()


def save(result: Result, path: Path) -> None:
    # A bare Figure needs no display and leaves pyplot's global state alone.
    figure = Figure(figsize=_SIZE, layout="constrained")
    result.plot(figure)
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


def draw_chances(distribution: Distribution, ax: Axes) -> Axes:
    table = distribution.columns()
    least, end = table["outcome"][0], distribution.ppf(0.999)
    width = round_step((end - least + 1) / _MOST_BARS)
    edges = np.arange(least - least % width, end + width + 1, width) - 0.5
    chances, _ = np.histogram(table["outcome"], edges, weights=table["chance"])
    ax.stairs(chances / width, edges, fill=True, color=COLOURS[0], alpha=0.85)
    mean, median = float(distribution.mean()), distribution.median()
    ax.axvline(median, color=COLOURS[3], label=f"median {median:,}")
    ax.axvline(mean, color=COLOURS[1], linestyle="--", label=f"mean {mean:,.2f}")
    ax.legend(frameon=False)
    return style(ax, distribution.name.capitalize(), "Chance")


def draw_tail(
    distribution: Distribution, ax: Axes, colour: str = COLOURS[0], label: str | None = None
) -> Axes:
    table = distribution.columns()
    at_least = np.array(list(itertools.accumulate(reversed(table["chance"])))[::-1])
    at_least += float(distribution.sf(table["outcome"][-1]))
    ax.step(table["outcome"], at_least, where="pre", color=colour, label=label)
    if distribution.sampled:
        spread = 2 * np.sqrt(at_least * np.clip(1 - at_least, 0, 1) / sum(table["games"]))
        low = np.maximum(at_least - spread, at_least[-1] / 3)
        ax.fill_between(
            table["outcome"], low, at_least + spread, step="pre", color=colour, alpha=0.2, lw=0
        )
    ax.set_yscale("log")
    return style(ax, distribution.name.capitalize(), "Chance of at least this many")


def draw_distributions(figure: Figure, title: str, *distributions: Distribution | None) -> None:
    """A row for each distribution: its body, and its tail on a log scale."""
    present = list(filter(None, distributions))
    titled(figure, title)
    if not present:
        figure.text(0.5, 0.5, "No game finished.", ha="center")
        return
    figure.set_size_inches(10, 0.8 + 3.2 * len(present))
    for distribution, (body, tail) in zip(
        present, figure.subplots(len(present), 2, squeeze=False), strict=True
    ):
        draw_chances(distribution, body)
        draw_tail(distribution, tail)
