"""A report as HTML, for notebooks."""

from collections.abc import Sequence
from html import escape

from cardlab.display.report import POWER_OF_TEN, Block, Facts, Report, Table

_NOTEBOOK_ROWS = 100
_BAR_WIDTH = 30


def as_html(report: Report) -> str:
    body = "".join(_block_html(block) for block in report.blocks if block)
    # Without these classes Jupyter typesets the text between two dollar signs as mathematics.
    return (
        '<div class="mathjax_ignore tex2jax_ignore">'
        f"<p><strong>{escape(report.title)}</strong></p>{body}</div>"
    )


def _text_html(text: str) -> str:
    return POWER_OF_TEN.sub(lambda power: power[0].replace("^", "<sup>") + "</sup>", escape(text))


def _block_html(block: Block) -> str:
    if isinstance(block, str):
        return f"<p>{_text_html(block)}</p>"
    if isinstance(block, Facts):
        return _table_html(Table([], block.rows, align="ll"))
    return _table_html(block if isinstance(block, Table) else block.as_table(_BAR_WIDTH))


def _table_html(table: Table) -> str:
    def row_html(tag: str, cells: Sequence[str]) -> str:
        sides = ("left" if table.at_left(column) else "right" for column in range(len(cells)))
        return "<tr>{}</tr>".format(
            "".join(
                f'<{tag} style="text-align:{side}">{_text_html(cell)}</{tag}>'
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
