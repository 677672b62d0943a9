"""The manual's table of limits against the constants that enforce them."""

import importlib
import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
# These bound the program's own bookkeeping, or are stated in other units.
UNLISTED = {
    "MAX_FORESEEN_CARDS", "MAX_HISTORY", "MAX_IDLE_SECONDS", "MAX_RANKS", "MAX_REPLY_BYTES",
    "MAX_SECONDS", "MAX_SEED", "MAX_PIECE_CARDS", "MAX_ENUMERATED_DEALS",
}  # fmt: skip
LIMITS = [
    (".".join(path.relative_to(ROOT / "src").with_suffix("").parts), name)
    for path in sorted((ROOT / "src").rglob("*.py"))
    for name in re.findall(r"^(MAX_\w+) =", path.read_text("utf-8"), re.MULTILINE)
    if name not in UNLISTED
]


@pytest.mark.parametrize(("module", "name"), LIMITS)
def test_each_limit_is_in_the_manual(module, name):
    table = (ROOT / "docs" / "limits.md").read_text("utf-8")
    digits = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹", "0123456789")
    stated = {int(number.replace(",", "")) for number in re.findall(r"[0-9]+(?:,[0-9]{3})*", table)}
    stated |= {10 ** int(power.translate(digits)) for power in re.findall("10([⁰¹²³⁴-⁹]+)", table)}
    assert getattr(importlib.import_module(module), name) in stated
