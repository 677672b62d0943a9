"""The plots that only this game has. Importing this loads Matplotlib, so do it late."""

import itertools
from collections.abc import Mapping, Sequence

from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from cardlab.bus.advice import Option, best_options, in_words
from cardlab.bus.answer import Answer
from cardlab.bus.cheatsheet import Line
from cardlab.bus.rules import CASH_OUT, GUESSES, QUESTIONS, times_the_stake
from cardlab.display import plots

_GREEN, _RED, _BLUE, _GOLD, _, _GREY = plots.COLOURS[:6]
_DASHES = ("-", "--", ":", "-.")


def draw_options(figure: Figure, title: str, options: tuple[Option, ...]) -> None:
    plots.titled(figure, title)
    ax, best = figure.add_subplot(), best_options(options)
    bars = ax.bar(
        [in_words((option.guess,)) for option in options],
        [float(option.value) for option in options],
        color=[_GREEN if option in best else _GREY for option in options],
    )
    if options[0].payout is None:
        ax.bar_label(bars, fmt="{:.1%}")
        ax.set_ylabel("Chance")
        ax.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    else:
        ax.bar_label(bars, [times_the_stake(option.value) for option in options])
        ax.set_ylabel("Mean return on a stake of 1")
    ax.spines[["top", "right"]].set_visible(False)


def draw_chart(figure: Figure, title: str, panels: Mapping[str, list[Line]], footer: str) -> None:
    plots.titled(figure, title)
    figure.supxlabel(footer, fontsize="medium")
    for ax, (heading, lines) in zip(figure.subplots(1, 2), panels.items(), strict=True):
        stage = lines[0].stage
        colours = dict(zip(GUESSES[stage], (_GREEN, _BLUE), strict=True)) | {CASH_OUT: _GOLD}
        bars = ax.barh(
            [line.case for line in lines],
            [float(line.playing_on.chance) for line in lines],
            color=[_GREY if line.best[1:] else colours[line.best[0]] for line in lines],
        )
        ax.bar_label(bars, fmt="{:.0%}", padding=3)
        for place, line in enumerate(lines):
            ax.text(0.02, place, line.move, va="center", color="white", fontweight="bold")
        ax.set(title=f"{stage + 1}. {QUESTIONS[stage]}", ylabel=heading, xlim=(0, 1.1), xticks=[])
        ax.invert_yaxis()
        ax.spines[["top", "right", "bottom"]].set_visible(False)


def draw_comparison(figure: Figure, labels: Sequence[str], results: Sequence[Answer]) -> None:
    """The tails, on a plain scale and as far as the longest 99th percentile."""
    plots.titled(figure, "Ride the Bus: how long a ride lasts")
    panels = figure.subplots(1, 2)
    for ax, quantity in zip(panels, ("cards", "drinks"), strict=True):
        distributions = [getattr(result, quantity) for result in results]
        styles = itertools.product(_DASHES, plots.COLOURS)
        for label, each, (dashes, colour) in zip(labels, distributions, styles, strict=False):
            each.plot(ax, tail=True, label=label, color=colour)
            ax.lines[-1].set_linestyle(dashes)
        ax.set_yscale("linear")
        ax.set(xlim=(0, max(each.ppf(0.99) for each in distributions) + 1), ylim=(0, 1.02))
        ax.yaxis.set_major_formatter(PercentFormatter(1))
    for text in panels[0].legend(panels[0].lines, labels, frameon=False).get_texts():
        text.set_parse_math(False)
