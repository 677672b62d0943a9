"""One hunt that many tests copy, and ways to compare and to spoil ledgers."""

import contextlib
import functools
import sqlite3
import tempfile
from pathlib import Path

from cardlab import beggar

GAMES = 600_000


@functools.cache
def unbroken_hunt():
    """The bytes of its ledger, and its result."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "unbroken.db")
        result = beggar.search(path, games=GAMES, seed=1, threads=1)
        return path.read_bytes(), result


def copy_of_hunt(folder):
    path = folder / "my hunt #1.db"
    path.write_bytes(unbroken_hunt()[0])
    return path


def findings(result):
    shape = result.to_json()
    return {key: shape[key] for key in ("games", "cards", "tricks", "longest", "most_tricks")}


def edit(path, statement):
    with contextlib.closing(sqlite3.connect(path)) as database, database:
        database.execute(statement)
