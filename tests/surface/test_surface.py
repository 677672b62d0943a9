"""Everything that users' programs may rely on, against the list in promised.txt.

A line of that list is a subject and its items, and removing one needs an upgrade step in
CHANGELOG.md. An item such as `cards=<distribution>` stands for the line of that shape. To add what
is new, run `python -m surface.test_surface` in tests/.
"""

import itertools
from pathlib import Path

from surface.offered import offered

LIST = Path(__file__).with_name("promised.txt")


def promised():
    lines = (line.partition(":") for line in LIST.read_text("utf-8").splitlines())
    return {(subject, item) for subject, _, items in lines for item in ["", *items.split()]}


def test_the_public_surface_is_exactly_what_is_promised():
    promises, offers = promised(), offered()
    assert sorted(promises - offers) == [], "these promises are broken"
    assert sorted(offers - promises) == [], "these are new; if they are meant for good, list them"


if __name__ == "__main__":
    subjects = itertools.groupby(sorted(promised() | offered()), key=lambda pair: pair[0])
    lines = (f"{subject}:{' '.join(item for _, item in pairs)}\n" for subject, pairs in subjects)
    LIST.write_text("".join(lines), "utf-8")
