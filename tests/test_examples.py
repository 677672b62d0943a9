import json
from fractions import Fraction
from pathlib import Path

import matplotlib
import pytest

NOTEBOOK = Path(__file__).parent.parent / "examples" / "three-articles.ipynb"


def test_the_notebook_runs_and_bears_out_its_words():
    matplotlib.use("Agg")
    names = {}
    for cell in json.loads(NOTEBOOK.read_text("utf-8"))["cells"]:
        if cell["cell_type"] == "code":
            exec("".join(cell["source"]), names)
    names["plt"].close("all")
    assert names["ride"].win == Fraction(197, 3315)
    earlier = names["ties"].results[1]
    assert (round(earlier.cards.mean()), round(earlier.drinks.mean())) == (32, 14)
    assert names["endless"].cards == 33_034
    assert names["lengths"].cards.mean() == pytest.approx(254.7, abs=1)
    assert max(names["worth"], key=names["worth"].get) == "J"
