"""A report as Markdown or LaTeX, to paste into a document. Users' text is escaped."""

import re
import unicodedata
from abc import ABC, abstractmethod

from cardlab.display.report import Block, Facts, Formula, Histogram, Report, Table

# The fraction that follows a decimal, as in "5.943% (197/3315)"; or a word with a run of dashes,
# such as a deal, which a typesetter would join into one.
_SPECIAL = re.compile(
    r"(?<=[\d%×] \()(?P<sign>-?)(?P<top>\d+)/(?P<bottom>\d+)(?=\))"
    r"|(?<![\w/?-])(?=[\w/?-]*--)(?P<dashes>[\w/?-]+)"
)
_LATEX_SIGNS = {
    **{sign: "\\" + sign for sign in "#$%&_{}"},
    "\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}",
    "<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}",
    "[": "{[}", "]": "{]}", "*": "{*}", "`": "{`}",
    "♣": r"$\clubsuit$", "♦": r"$\diamondsuit$", "♥": r"$\heartsuit$", "♠": r"$\spadesuit$",
    "±": r"$\pm$", "×": r"$\times$", "·": r"$\cdot$", "−": "$-$", "→": r"$\to$", "≈": r"$\approx$",
    "≥": r"$\ge$", "≤": r"$\le$", "…": r"\dots{}", "█": r"\rule{0.3em}{1.3ex}",
}  # fmt: skip
_BAR_WIDTH = 30
_LONGEST_UNWRAPPED_CELL = 56


class _Format(ABC):
    def report(self, report: Report) -> str:
        blocks = (self._block(block) for block in report.blocks if block)
        return "\n\n".join([self.heading(report.title), *blocks]) + "\n"

    def _block(self, block: Block) -> str:
        if isinstance(block, str):
            lines = [block] if isinstance(block, Formula) else block.split("\n")
            return "\n\n".join(map(self.paragraph, lines))
        if isinstance(block, Facts):
            return self.table(Table(["", ""], block.rows, align="ll"))
        table = block.as_table(_BAR_WIDTH) if isinstance(block, Histogram) else block
        title = [self.subheading(table.title)] if table.title else []
        return "\n\n".join([*title, self.table(table)])

    def inline(self, text: str) -> str:
        if isinstance(text, Formula):
            return f"${text.latex}$"
        text = "".join(" " if unicodedata.category(c) in ("Cc", "Zl", "Zp") else c for c in text)
        parts, place = [], 0
        for match in _SPECIAL.finditer(text):
            fraction = rf"${match['sign']}\frac{{{match['top']}}}{{{match['bottom']}}}$"
            parts.append(self.escaped(text[place : match.start()]))
            parts.append(self.code(match["dashes"]) if match["dashes"] else fraction)
            place = match.end()
        return "".join([*parts, self.escaped(text[place:])]).strip()

    def paragraph(self, text: str) -> str:
        return self.inline(text)

    @abstractmethod
    def escaped(self, text: str) -> str: ...

    @abstractmethod
    def code(self, word: str) -> str: ...

    @abstractmethod
    def heading(self, text: str) -> str: ...

    @abstractmethod
    def subheading(self, text: str) -> str: ...

    @abstractmethod
    def table(self, table: Table) -> str: ...


class _Markdown(_Format):
    def escaped(self, text: str) -> str:
        return re.sub(r"[\\`*_\[\]<>|$&~#]", r"\\\g<0>", text)

    def code(self, word: str) -> str:
        return f"`{word}`"

    def paragraph(self, text: str) -> str:
        """It must not start a list."""
        return re.sub(r"^(\d*)([-+.)])(?=\s)", r"\1\\\2", self.inline(text))

    def heading(self, text: str) -> str:
        return f"## {self.inline(text)}"

    def subheading(self, text: str) -> str:
        return f"### {self.inline(text)}"

    def table(self, table: Table) -> str:
        rule = ["---" if table.at_left(column) else "--:" for column in range(len(table.headings))]
        headings, *rows = ([*map(self.inline, row)] for row in (table.headings, *table.rows))
        return "\n".join(f"| {' | '.join(row)} |" for row in (headings, rule, *rows))


class _Latex(_Format):
    """It needs no package."""

    def escaped(self, text: str) -> str:
        return "".join(_LATEX_SIGNS.get(sign, sign) for sign in text)

    def code(self, word: str) -> str:
        return rf"\texttt{{{re.sub('-(?=-)', '-{}', self.escaped(word))}}}"

    def heading(self, text: str) -> str:
        return rf"\subsection*{{{self.inline(text)}}}"

    def subheading(self, text: str) -> str:
        return rf"\subsubsection*{{{self.inline(text)}}}"

    def table(self, table: Table) -> str:
        columns = "".join(self._column(table, column) for column in range(len(table.headings)))
        headings, *rows = (
            " & ".join(map(self.inline, row)) + r" \\" for row in (table.headings, *table.rows)
        )
        return "\n".join(
            [
                r"\medskip\noindent{\renewcommand{\arraystretch}{1.3}%",
                rf"\begin{{tabular}}{{{columns}}}",
                *([headings, r"\hline"] if any(table.headings) else []),
                *rows,
                r"\end{tabular}}\medskip",
            ]
        )

    def _column(self, table: Table, column: int) -> str:
        cells = [row[column] for row in table.rows if not isinstance(row[column], Formula)]
        if any(len(cell) > _LONGEST_UNWRAPPED_CELL and " " in cell for cell in cells):
            return r"p{0.6\linewidth}"
        return "l" if table.at_left(column) else "r"


as_markdown = _Markdown().report
as_latex = _Latex().report
