"""A real Dask scheduler and real worker processes, on loopback."""

import contextlib
import socket
import subprocess
import sys

import pytest

from cardlab import InputError, beggar
from cardlab.beggar.commands import search as searching
from cardlab.runs import cluster

distributed = pytest.importorskip("distributed")

GAMES = 3_000_000


@contextlib.contextmanager
def worker(address, prelude=""):
    program = f"{prelude}from distributed.cli.dask_worker import main; main()"
    flags = (
        "--nthreads 1 --no-nanny --no-dashboard --host 127.0.0.1 --dashboard-address 127.0.0.1:0"
    )
    command = [sys.executable, "-c", program, address, *flags.split()]
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as process:
        try:
            yield process
        finally:
            process.kill()


@pytest.fixture
def address():
    with cluster.loopback_cluster(0) as address:
        yield address


def wait_for_workers(address, count):
    with distributed.Client(address, set_as_default=False) as client:
        client.wait_for_workers(count, timeout=120)


def test_a_worker_killed_in_mid_run_changes_nothing(address, tmp_path, monkeypatch):
    expected = beggar.search(tmp_path / "threads.db", games=GAMES, seed=1)
    monkeypatch.setattr(searching, "paced_size", lambda *_: GAMES // 30)
    with worker(address) as doomed, worker(address):
        wait_for_workers(address, 2)
        result = beggar.search(
            tmp_path / "dask.db",
            games=GAMES,
            seed=1,
            scheduler=address,
            progress=lambda *_: doomed.kill(),
        )
        assert doomed.wait() != 0
        assert beggar.census("8,4", scheduler=address) == beggar.census("8,4")
    for name in ("games", "cards", "tricks", "longest", "most_tricks"):
        assert getattr(result, name) == getattr(expected, name)


def test_a_worker_with_another_dealer_is_refused(address, tmp_path):
    with worker(address, "from cardlab.beggar import dealer; dealer.DEALER_VERSION = 2;"):
        wait_for_workers(address, 1)
        with pytest.raises(
            InputError, match=r"worker at tcp://127.0.0.1:\d+ is refused.*version 2"
        ):
            beggar.search(tmp_path / "hunt.db", games=10, scheduler=address)
    assert not (tmp_path / "hunt.db").exists()


def test_time_ends_a_search_that_has_no_workers(address, tmp_path):
    assert (
        beggar.search(tmp_path / "hunt.db", time=0.3, scheduler=address).to_json()["cards"] is None
    )


def test_a_scheduler_that_is_not_there(tmp_path, monkeypatch):
    monkeypatch.setattr(cluster, "_CONNECT_SECONDS", 0.3)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        with pytest.raises(InputError, match="Cannot reach a Dask scheduler"):
            beggar.census("8,4", scheduler=f"tcp://127.0.0.1:{deaf.getsockname()[1]}")


def test_without_dask_the_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(InputError, match=r"cardlab\[cluster\]"):
        beggar.census("8,4", scheduler="tcp://127.0.0.1:1")


@pytest.mark.parametrize("address", ["", "nonsense:::", "tcp://127.0.0.1", "127.0.0.1:99999"])
def test_a_malformed_address(address):
    with pytest.raises(InputError, match="looks like"):
        beggar.census("8,4", scheduler=address)
