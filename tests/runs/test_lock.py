import sqlite3
import sys
from pathlib import Path

import pytest

from cardlab import InputError
from cardlab.runs.lock import BusyError, locked

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="deletes files that are open")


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
def test_a_lock_on_a_file_that_was_just_deleted_does_not_count(tmp_path, monkeypatch):
    def connect_as_the_holder_leaves(path, **options):
        monkeypatch.undo()
        connection = sqlite3.connect(path, **options)
        path.unlink()
        return connection

    monkeypatch.setattr(sqlite3, "connect", connect_as_the_holder_leaves)
    with locked(tmp_path / "a.db"):
        assert not is_free(tmp_path / "a.db")


def test_a_missing_folder_is_named(tmp_path):
    with pytest.raises(InputError, match="Cannot write beside"):
        is_free(tmp_path / "gone" / "a.db")
