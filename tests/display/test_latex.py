import shutil
import subprocess

import pytest

from cardlab import acey, beggar, bus
from cardlab.display.latex import as_latex
from cardlab.display.report import Report, Table

WIDE = Table([f"Column {n}" for n in range(12)], [[f"{n}.234% ± 0.056%" for n in range(12)]] * 60)


def test_a_table_too_large_for_a_page_is_split_and_loses_no_cell():
    latex = as_latex(Report("t", [WIDE]))
    assert [latex.count(rf" {n}.234\%") for n in range(1, 12)] == [60] * 11
    assert latex.count("Column 0") == latex.count(r"\begin{tabular}") > 3


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")
def test_reports_fit_an_article(tmp_path):
    results = [
        acey.odds(rules="red-dog"),
        bus.odds(explain=True),
        bus.compare(rules=["classic", "schedule-1"], games=20, seed=1),
        beggar.records(),
        beggar.play("casella-2024", tricks=True),
        beggar.simulate(3, deck="144,16,16,16,16", seed=1),
        beggar.compare(deck="7..9,4"),
    ]
    body = "".join([*(each.to_latex() for each in results), as_latex(Report("t", [WIDE]))])
    source = rf"\documentclass[11pt]{{article}}\begin{{document}}{body}\end{{document}}"
    (tmp_path / "a.tex").write_text(source, "utf-8")
    run = subprocess.run(["pdflatex", "-halt-on-error", "a.tex"], cwd=tmp_path, capture_output=True)
    assert run.returncode == 0, run.stdout
    assert b"Overfull" not in run.stdout


def test_a_quotation_opens_with_an_opening_quote():
    assert "A player's {`}own' rules of the '90s" in as_latex(
        Report("A player's 'own' rules of the '90s", [])
    )
