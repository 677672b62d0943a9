"""A report as Markdown, and what LaTeX shares with that. Users' text is escaped."""

import re
import unicodedata
from abc import ABC, abstractmethod

from cardlab.display.report import POWER_OF_TEN, Block, Facts, Formula, Histogram, Report, Table

# The fraction that follows a decimal, as in "5.943% (197/3315)"; a power of ten; or a word with
# a run of dashes, such as a deal, which a typesetter would join into one.
_SPECIAL = re.compile(
    r"(?<=[\d%×] \()(?P<sign>-?)(?P<top>\d+)/(?P<bottom>\d+)(?=\))"
    rf"|{POWER_OF_TEN.pattern}"
    r"|(?<![\w/?-])(?=[\w/?-]*--)(?P<dashes>[\w/?-]+)"
)
_BAR_WIDTH = 30


class DocumentFormat(ABC):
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
            parts += [self.escaped(text[place : match.start()]), self._typeset(match)]
            place = match.end()
        return "".join([*parts, self.escaped(text[place:])]).strip()

    def _typeset(self, match: re.Match[str]) -> str:
        if match["dashes"]:
            return self.code(match["dashes"])
        if match["exponent"]:
            factor = rf"{match['factor']} \times " if match["factor"] else ""
            return f"${factor}10^{{{match['exponent']}}}$"
        return rf"${match['sign']}\frac{{{match['top']}}}{{{match['bottom']}}}$"

    @abstractmethod
    def paragraph(self, text: str) -> str: ...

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


class _Markdown(DocumentFormat):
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


as_markdown = _Markdown().report
