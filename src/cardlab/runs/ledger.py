"""The ledger file: one job, and for each seed the tally of its games so far.

Every save is one SQLite transaction that replaces one row, so a crash or a full disk leaves the
previous save. The rollback journal is kept because WAL fails on network file systems.
"""

import contextlib
import hashlib
import json
import secrets
import sqlite3
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from cardlab.core.errors import InputError
from cardlab.core.files import SQLITE_START, FilePath, as_path, check_writable, reason
from cardlab.core.values import Json

FORMAT_VERSION = 1
MAX_SEEDS = 1000

_APPLICATION_ID = int.from_bytes(b"card", "big")
_BUSY_SECONDS = 5
_SCHEMA = (
    "CREATE TABLE job (settings TEXT NOT NULL)",
    "CREATE TABLE runs (seed TEXT PRIMARY KEY, games INTEGER NOT NULL, seconds REAL NOT NULL, "
    "tally TEXT NOT NULL, audits TEXT NOT NULL, checksum TEXT NOT NULL)",
    f"PRAGMA application_id = {_APPLICATION_ID}",
    f"PRAGMA user_version = {FORMAT_VERSION}",
)


class DamagedError(InputError):
    """The file is a ledger, but not as cardlab wrote it."""

    def __init__(self, path: Path, how: str) -> None:
        super().__init__(f"{path} has been damaged or edited: {how}.")


class BusyError(InputError):
    """Another program holds the file for now."""


@dataclass(frozen=True)
class Row:
    """Games 0 to `games` - 1 of a seed. An audit is a chunk's start, stop and tally digest."""

    seed: str
    games: int
    seconds: float
    tally: Json
    audits: list[tuple[int, int, str]]


def compact(value: object) -> str:
    return json.dumps(value, separators=(",", ":"), sort_keys=True)


def digest(value: object) -> str:
    return hashlib.blake2b(compact(value).encode(), digest_size=16).hexdigest()


class Ledger:
    def __init__(self, path: FilePath) -> None:
        self.path = as_path(path)

    def is_new(self) -> bool:
        """Whether there is nothing at the path yet, or only an empty file."""
        try:
            return not self.path.exists() or (self.path.is_file() and not self.path.stat().st_size)
        except OSError as error:
            raise InputError(f"Cannot read {self.path}: {reason(error)}.") from error

    def read(self) -> tuple[Json, list[Row]]:
        self._check_header()
        with self._transaction(self.path, "read") as database:
            jobs = database.execute("SELECT settings FROM job").fetchall()
            stored = database.execute(
                "SELECT seed, games, seconds, tally, audits, checksum FROM runs "
                "ORDER BY length(seed), seed"
            ).fetchall()
        try:
            ((settings,),) = jobs
            job, rows = json.loads(settings), []
            for seed, games, seconds, tally, audits, checksum in stored:
                if checksum != digest([settings, seed, games, tally, audits]):
                    raise DamagedError(self.path, "a run does not match its checksum")
                chunks = [(start, stop, name) for start, stop, name in json.loads(audits)]
                rows.append(Row(seed, games, float(seconds), json.loads(tally), chunks))
        except DamagedError:
            raise
        except (ValueError, TypeError, RecursionError) as error:
            raise DamagedError(self.path, "its contents cannot be read") from error
        if not rows:
            raise DamagedError(self.path, "it holds no run")
        return job, rows

    def create(self, job: Json, rows: Iterable[Row]) -> None:
        """The file appears whole or not at all. Hold `exclusively` around this."""
        final = self.path.resolve()
        draft = final.with_name(f"{final.name}-{secrets.token_hex(8)}")
        try:
            draft.write_bytes(b"")
            with self._transaction(draft, "write") as database:
                for statement in _SCHEMA:
                    database.execute(statement)
                database.execute("INSERT INTO job VALUES (?)", [compact(job)])
                for row in rows:
                    _put(database, row)
            draft.replace(final)
        except OSError as error:
            raise InputError(f"Cannot write {self.path}: {reason(error)}.") from error
        finally:
            with contextlib.suppress(OSError):
                draft.unlink()

    def save(self, row: Row) -> None:
        with self._transaction(self.path, "write") as database:
            _put(database, row)

    @contextlib.contextmanager
    def exclusively(self) -> Iterator[None]:
        """Keep other writers out, but not readers.

        The lock is SQLite's own, on an empty file beside the ledger. It works on every system,
        and the system lifts it when the process dies.
        """
        if not self.is_new():
            self._check_header()
        check_writable(self.path)
        final = self.path.resolve()
        lock_path = final.with_name(f"{final.name}-lock")
        if not Ledger(lock_path).is_new():
            raise InputError(f"{lock_path} stands where this ledger's lock must go. Rename one.")
        with contextlib.ExitStack() as held:
            try:
                lock = held.enter_context(contextlib.closing(sqlite3.connect(lock_path, timeout=0)))
                lock.execute("PRAGMA journal_mode = OFF")
                lock.execute("BEGIN EXCLUSIVE")
            except sqlite3.Error as error:
                if error.sqlite_errorname == "SQLITE_BUSY":
                    raise BusyError(
                        f"{self.path} is in use by another search. Stop that one, or start a "
                        "ledger of your own and merge the two later."
                    ) from None
                raise InputError(f"Cannot write beside {self.path}: {error}.") from error
            try:
                yield
            finally:
                held.close()
                with contextlib.suppress(OSError):
                    lock_path.unlink()

    def _check_header(self) -> None:
        """By its bytes, since SQLite may write to someone else's database on opening it."""
        try:
            with self.path.open("rb") as file:
                header = file.read(100)
        except OSError as error:
            raise InputError(f"Cannot read {self.path}: {reason(error)}.") from error
        version, owner = (int.from_bytes(header[at : at + 4], "big") for at in (60, 68))
        if not header.startswith(SQLITE_START) or owner != _APPLICATION_ID:
            raise InputError(f"{self.path} is not a cardlab ledger.")
        if version > FORMAT_VERSION:
            raise InputError(
                f"{self.path} is a ledger of format {version}, from a newer cardlab; this one "
                f"reads format {FORMAT_VERSION}. Upgrade cardlab to open it."
            )

    @contextlib.contextmanager
    def _transaction(self, path: Path, verb: str) -> Iterator[sqlite3.Connection]:
        # A reader too asks for rw, to roll back what a killed writer left. Read-only files open.
        address = f"{path.resolve().as_uri()}?mode=rw"
        try:
            with contextlib.closing(
                sqlite3.connect(address, timeout=_BUSY_SECONDS, isolation_level=None, uri=True)
            ) as database:
                database.execute("BEGIN IMMEDIATE" if verb == "write" else "BEGIN")
                yield database
                database.execute("COMMIT")
        except sqlite3.Error as error:
            kind = getattr(error, "sqlite_errorname", "SQLITE_ERROR")
            if kind in ("SQLITE_CORRUPT", "SQLITE_NOTADB", "SQLITE_ERROR"):
                raise DamagedError(self.path, str(error)) from error
            message = f"Cannot {verb} {self.path}: {error}."
            if verb == "write" and kind.startswith(("SQLITE_FULL", "SQLITE_IOERR")):
                message += " The disk may be full. All that was saved before is intact."
            raise (BusyError if kind == "SQLITE_BUSY" else InputError)(message) from error


def _put(database: sqlite3.Connection, row: Row) -> None:
    """A seed's games are always the same, so of two runs the longer holds the shorter."""
    (settings,) = database.execute("SELECT settings FROM job").fetchone()
    tally, audits = compact(row.tally), compact(row.audits)
    checksum = digest([settings, row.seed, row.games, tally, audits])
    database.execute(
        "INSERT INTO runs VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (seed) DO UPDATE SET "
        "games = excluded.games, seconds = excluded.seconds, tally = excluded.tally, "
        "audits = excluded.audits, checksum = excluded.checksum WHERE excluded.games > games",
        [row.seed, row.games, row.seconds, tally, audits, checksum],
    )
