"""One writer at a time for a file. The system frees the lock of a process that has crashed."""

import contextlib
import errno
from collections.abc import Iterator
from pathlib import Path

from cardlab.core.errors import InputError
from cardlab.core.files import reason

_NO_LOCKS = (errno.ENOLCK, errno.ENOSYS, errno.EOPNOTSUPP)


class BusyError(InputError):
    """Another program holds the file for now."""


@contextlib.contextmanager
def locked(path: Path, wait_seconds: float = 0) -> Iterator[None]:
    """Lock an empty file beside `path`, and delete that file afterwards.

    A ledger's lock is held for a whole run, so nobody waits for it. A lock that is waited for is
    brief, so where the system has no locks, the file's existence can serve as one.
    """
    import filelock

    final = path.resolve()
    lock_path = final.with_name(f"{final.name}-lock")
    try:
        with contextlib.suppress(FileNotFoundError):
            if lock_path.stat().st_size:
                raise InputError(f"{lock_path} is where the lock of {path} must go. Rename one.")
        lock = filelock.FileLock(lock_path, wait_seconds, fallback_to_soft=bool(wait_seconds))
        held = lock.acquire()
    except filelock.Timeout:
        advice = "Stop that one, or start a ledger of your own and merge the two later."
        message = f"{path} is in use by another search. {advice * (not wait_seconds)}"
        raise BusyError(message.strip()) from None
    except OSError as error:
        if error.errno in _NO_LOCKS:
            raise InputError(
                f"The file system that holds {path} has no file locks, which a ledger needs. "
                "Keep the ledger on a local disk."
            ) from error
        raise InputError(f"Cannot write beside {path}: {reason(error)}.") from error
    with held:
        try:
            yield
        finally:
            # Windows refuses this, and there filelock deletes the file itself.
            with contextlib.suppress(OSError):
                lock_path.unlink()
