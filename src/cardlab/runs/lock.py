"""One writer at a time for a file, on every system, with no lock left held after a crash."""

import contextlib
import os
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from cardlab.core.errors import InputError
from cardlab.core.files import reason

if TYPE_CHECKING:
    import sqlite3


class BusyError(InputError):
    """Another program holds the file for now."""


@contextlib.contextmanager
def locked(path: Path) -> Iterator[None]:
    """Hold SQLite's own lock on an empty file beside `path`, and delete that file afterwards."""
    final = path.resolve()
    lock_path = final.with_name(f"{final.name}-lock")
    lock = None
    while not lock:
        lock = _acquire(lock_path, path)
    try:
        yield
    finally:
        # Deleted while still held, or the next writer could lock a file that is about to vanish.
        # Windows refuses that, but it also refuses to delete a file that someone else has open.
        is_deleted = _delete(lock_path)
        lock.close()
        if not is_deleted:
            _delete(lock_path)


def _acquire(lock_path: Path, path: Path) -> "sqlite3.Connection | None":
    """None if the previous holder deleted the file meanwhile, so that its lock guards nothing."""
    import sqlite3

    try:
        with contextlib.suppress(FileExistsError):
            lock_path.touch(exist_ok=False)
        before = lock_path.stat()
        if before.st_size or not lock_path.is_file():
            raise InputError(f"{lock_path} stands where this ledger's lock must go. Rename one.")
        with contextlib.ExitStack() as on_failure:
            lock = sqlite3.connect(lock_path, timeout=0)
            on_failure.callback(lock.close)
            lock.execute("PRAGMA journal_mode = OFF")
            lock.execute("BEGIN EXCLUSIVE")
            if not os.path.samestat(before, lock_path.stat()):
                return None
            on_failure.pop_all()
            return lock
    except (OSError, sqlite3.Error) as error:
        if isinstance(error, FileNotFoundError) and _can_exist(lock_path):
            return None
        if getattr(error, "sqlite_errorname", "") == "SQLITE_BUSY":
            raise BusyError(
                f"{path} is in use by another search. Stop that one, or start a "
                "ledger of your own and merge the two later."
            ) from None
        raise InputError(f"Cannot write beside {path}: {reason(error)}.") from error


def _can_exist(path: Path) -> bool:
    return path.parent.is_dir() and not path.is_symlink()


def _delete(path: Path) -> bool:
    try:
        path.unlink()
    except OSError:
        return False
    return True
