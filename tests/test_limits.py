"""The manual's table of limits against the constants that enforce them.

Each figure there is followed by a comment with its folder and constant: `100<!--bus.MAX_DECKS-->`.
"""

import importlib
import re
from pathlib import Path

ROOT = Path(__file__).parent.parent
FIGURE = re.compile(r"(\d+(?:,\d{3})*)([⁰¹²³⁴-⁹]*)<!--(\w+\.MAX_\w+)-->")
POWERS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹", "0123456789")
# These bound the program's own bookkeeping, or are stated in other units.
UNLISTED = {
    "MAX_FORESEEN_CARDS", "MAX_HISTORY", "MAX_IDLE_SECONDS", "MAX_REPLY_BYTES",
    "MAX_SECONDS", "MAX_SEED", "MAX_PIECE_CARDS", "MAX_ENUMERATED_DEALS",
}  # fmt: skip


def enforced():
    for path in (ROOT / "src").rglob("*.py"):
        parts = path.relative_to(ROOT / "src").with_suffix("").parts
        for name in re.findall(r"^(MAX_\w+)\b[^=\n]*=", path.read_text("utf-8"), re.MULTILINE):
            if name not in UNLISTED:
                yield f"{parts[1]}.{name}", getattr(importlib.import_module(".".join(parts)), name)


def stated():
    for base, power, name in FIGURE.findall((ROOT / "docs" / "limits.md").read_text("utf-8")):
        yield name, int(base.replace(",", "")) ** int(power.translate(POWERS) or 1)


def test_the_manual_states_each_limit_as_it_is_enforced():
    assert sorted(set(stated())) == sorted(set(enforced()))
