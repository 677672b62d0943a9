import os
import stat
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from cardlab import InputError
from cardlab.core.files import write_csv, writing

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX files")


def save(path, data):
    with writing(path) as file:
        file.write(data)


@posix_only
@pytest.mark.parametrize("link", [None, os.symlink, os.link])
def test_a_write_that_runs_out_of_room_leaves_the_earlier_file(tmp_path, link):
    import resource

    write_csv([["earlier"]], table := tmp_path / "games.csv")
    if link:
        link(table, table := tmp_path / "link.csv")
    before, limits = sorted(tmp_path.iterdir()), resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (8192, limits[1]))
    try:
        with pytest.raises(InputError, match=r"Cannot write .*: file too large"):
            write_csv([["later"]] * 10_000, table)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert (table.read_bytes(), sorted(tmp_path.iterdir())) == (b"earlier\r\n", before)


def test_ctrl_c_leaves_no_file_behind(tmp_path):
    with pytest.raises(KeyboardInterrupt), writing(tmp_path / "plot.png"):
        raise KeyboardInterrupt
    assert not list(tmp_path.iterdir())


@posix_only
def test_symbolic_links_and_permissions_are_kept(tmp_path):
    save(real := tmp_path / "real", b"old")
    real.chmod(0o640)
    (other := tmp_path / "other").symlink_to(real)
    save(other, b"new")
    assert other.samefile(real)
    assert (real.read_bytes(), stat.S_IMODE(real.stat().st_mode)) == (b"new", 0o640)


@posix_only
def test_a_teams_file_keeps_its_group(tmp_path):
    save(path := tmp_path / "finds.csv", b"old")
    groups = {4242} if os.geteuid() == 0 else set(os.getgroups()) - {path.stat().st_gid}
    if not groups:
        pytest.skip("needs a second group")
    os.chown(path, -1, team := groups.pop())
    save(path, b"new")
    assert (path.read_bytes(), path.stat().st_gid) == (b"new", team)


def test_a_draft_that_cannot_replace_its_file_is_kept_and_named(tmp_path, monkeypatch):
    def refuse(*paths):
        raise PermissionError(13, "Access is denied")

    save(path := tmp_path / "finds.csv", b"old")
    monkeypatch.setattr(type(path), "replace", refuse)
    with pytest.raises(InputError, match="access is denied") as refusal:
        save(path, b"new")
    (draft,) = set(tmp_path.iterdir()) - {path}
    assert (path.read_bytes(), draft.read_bytes()) == (b"old", b"new")
    assert str(draft) in str(refusal.value)


@posix_only
def test_pipes_devices_and_open_files_are_written_to_and_not_replaced(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with ThreadPoolExecutor(1) as pool:
        received = pool.submit(pipe.read_bytes)
        save(pipe, b"through")
    assert (received.result(), pipe.is_fifo()) == (b"through", True)
    with (tmp_path / "output").open("w+b") as output:
        os.write(output.fileno(), b"earlier, ")
        save(tmp_path / f"/dev/fd/{output.fileno()}", b"redirected")
        output.seek(0)
        assert output.read() == b"earlier, redirected"


def test_a_csv_holds_no_control_characters_and_no_formulas(tmp_path):
    write_csv([["a\x1b[2J\0b\nc", "\t=1+1", "--J-Q", -3, "Zoë"]], table := tmp_path / "names.csv")
    assert table.read_bytes().decode() == "\ufeffa [2J b c,' =1+1,'--J-Q,-3,Zoë\r\n"
