"""A report as text, on whichever Rich console the caller brings."""

import io
import unicodedata
from typing import IO

from rich import box
from rich.console import Console, RenderableType
from rich.table import Table as RichTable
from rich.text import Text

from cardlab.display.report import Block, Facts, Report, Table

# Off a screen, tables are not folded to fit, so that a deal stays whole on its line.
UNLIMITED_WIDTH = 100_000
_PROSE_WIDTH = 100
_BAR_WIDTH = 44


def literal_console(file: IO[str], width: int | None, *, coloured: bool) -> Console:
    """Markup is off, so that users' text stays text; style output with `rich.text.Text`."""
    return Console(
        file=file,
        width=width,
        color_system="auto" if coloured else None,
        markup=False,
        highlight=False,
        emoji=False,
        force_jupyter=False,
    )


def as_text(report: Report) -> str:
    text = io.StringIO()
    show_report(report, literal_console(text, UNLIMITED_WIDTH, coloured=False))
    return text.getvalue().rstrip()


def printable(text: str) -> str:
    """Control characters from a user's file must not reach the terminal as commands."""
    if text.isprintable():
        return text
    return "".join("?" if c != "\n" and unicodedata.category(c) == "Cc" else c for c in text)


def show_report(report: Report, screen: Console) -> None:
    screen.print(Text(printable(report.title), style="bold"), soft_wrap=True)
    for block in filter(None, report.blocks):
        screen.print()
        show_block(block, screen)


def show_block(block: Block, screen: Console) -> None:
    if isinstance(block, str):
        for line in Text(printable(block)).wrap(screen, min(screen.width, _PROSE_WIDTH)):
            screen.print(line.plain.rstrip())
    elif isinstance(block, Table):
        _show_table(block, screen)
    elif isinstance(block, Facts):
        _show_trimmed(_facts(block), screen)
    else:
        _show_table(block.as_table(max(1, min(_BAR_WIDTH, screen.width - 24))), screen)


def _facts(facts: Facts) -> RenderableType:
    grid = RichTable(box=None, show_header=False, pad_edge=False)
    grid.add_column(style="cyan", no_wrap=True)
    grid.add_column(overflow="fold")
    for label, value in facts.rows:
        grid.add_row(printable(label), printable(value))
    return grid


def _show_trimmed(renderable: RenderableType, screen: Console) -> None:
    for segments in screen.render_lines(renderable, pad=False):
        line = Text.assemble(*((segment.text, segment.style or "") for segment in segments))
        line.rstrip()
        screen.print(line, soft_wrap=True)


def _show_table(table: Table, screen: Console) -> None:
    """Laid out here when it fits, since Rich takes a minute over 100,000 rows."""
    rows = [[printable(cell) for cell in row] for row in (table.headings, *table.rows)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    if table.title:
        screen.print(Text(printable(table.title), style="bold"), soft_wrap=True)
    full_width = sum(widths) + 2 * (len(widths) - 1)
    if full_width > screen.width and len(rows) <= 1000:
        _show_trimmed(_folded(table, rows), screen)
        return
    heading, *lines = (
        "  ".join(
            cell.ljust(width) if table.at_left(column) else cell.rjust(width)
            for column, (cell, width) in enumerate(zip(row, widths, strict=True))
        ).rstrip()
        for row in rows
    )
    screen.print(Text(heading, style="cyan"), soft_wrap=True)
    screen.print(Text("─" * len(max([heading, *lines], key=len)), style="dim"), soft_wrap=True)
    screen.file.writelines(f"{line}\n" for line in lines)


def _folded(table: Table, rows: list[list[str]]) -> RenderableType:
    folded = RichTable(
        box=box.Box("    \n    \n ── \n    \n    \n    \n    \n    \n"),
        header_style="cyan",
        border_style="dim",
        show_edge=False,
        padding=(0, 1, 0, 0),
        pad_edge=False,
    )
    for column, heading in enumerate(rows[0]):
        folded.add_column(
            heading, justify="left" if table.at_left(column) else "right", overflow="fold"
        )
    for row in rows[1:]:
        folded.add_row(*row)
    return folded
