import errno
import os
import sys
from pathlib import Path

import pytest

from cardlab import InputError
from cardlab.runs.lock import BusyError, locked

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX locks")


def is_free(path):
    try:
        with locked(path):
            return True
    except BusyError:
        return False


def test_one_writer_at_a_time_and_nothing_left_behind(tmp_path):
    with locked(tmp_path / "a.db"):
        assert not is_free(tmp_path / "a.db")
        assert is_free(tmp_path / "b.db")
    assert is_free(tmp_path / "a.db")
    assert not list(tmp_path.iterdir())


@posix_only
def test_the_lock_is_held_until_its_file_is_gone(tmp_path, monkeypatch):
    def unlink(path):
        monkeypatch.undo()
        free_before_deletion.append(is_free(tmp_path / "a.db"))
        path.unlink(missing_ok=True)

    free_before_deletion = []
    with locked(tmp_path / "a.db"):
        monkeypatch.setattr(Path, "unlink", unlink)
    assert free_before_deletion == [False]


@posix_only
@pytest.mark.parametrize("cause", [errno.ENOLCK, errno.ENOSYS, errno.EOPNOTSUPP])
def test_a_file_system_without_locks_is_not_called_busy(tmp_path, monkeypatch, cause):
    def refuse(*arguments):
        raise OSError(cause, os.strerror(cause))

    monkeypatch.setattr("fcntl.flock", refuse)
    with pytest.raises(InputError, match=r"has no file locks.*local disk"):
        is_free(tmp_path / "a.db")


def test_a_folder_that_cannot_be_written_is_named(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(InputError, match="Cannot write beside"):
        is_free(tmp_path / "file" / "a.db")
