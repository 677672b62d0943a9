"""Chunks on a Dask cluster. Dask may run one twice, which a pure function does not mind."""

import contextlib
import logging
import re
import time
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from typing import Any

from cardlab.core.errors import InputError, quoted
from cardlab.core.values import Count
from cardlab.runs.chunks import Workers, local_workers

_CONNECT_SECONDS = 10
_RECOUNT_SECONDS = 2
_log = logging.getLogger("cardlab")


def workers_for(
    work: Callable[[range], object], threads: Count | None, scheduler: str | None
) -> contextlib.AbstractContextManager[Workers]:
    if scheduler is None:
        return local_workers(threads)
    if threads is not None:
        raise InputError("On a cluster each worker sets its own threads, so leave out threads.")
    return _cluster_workers(work, scheduler.strip())


@contextlib.contextmanager
def loopback_cluster(workers: int) -> Iterator[str]:
    """Worker processes on this machine alone. Yields the scheduler's address."""
    # Left to itself, Dask serves its status pages on every interface.
    with _dask().LocalCluster(
        n_workers=workers,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},
        worker_dashboard_address="127.0.0.1:0",
        silence_logs=logging.ERROR,
    ) as cluster:
        yield cluster.scheduler_address


def _dask() -> Any:
    try:
        import distributed
    except ImportError:
        raise InputError(
            "A cluster needs Dask, from the extra cardlab[cluster]. "
            "In cardlab's folder, run: pip install '.[cluster]'"
        ) from None
    return distributed


@contextlib.contextmanager
def _cluster_workers(work: Callable[[range], object], address: str) -> Iterator[Workers]:
    # Dask hangs on some malformed addresses, and given none would start a cluster of its own.
    port = re.fullmatch(r"(?:(?:tcp|tls|wss?)://)?(?:[\w.-]+|\[[\w:.%]+\]):(\d{1,5})", address)
    if not (port and 0 < int(port[1]) < 2**16):
        raise InputError(
            f"A scheduler's address looks like tcp://HOST:8786, not {quoted(address)}."
        )
    connect = _dask().Client
    try:
        client = connect(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, RuntimeError) as error:
        raise InputError(f"Cannot reach a Dask scheduler at {quoted(address)}: {error}") from None
    with _without_tracebacks(), client:
        try:
            _check_workers(client, work)
            threads = _ThreadCount(client)
            if not threads():
                _log.info("Waiting for workers to join the cluster.")
            # Longer chunks on a larger cluster, so that one process can merge them all.
            yield Workers(client.get_executor(pure=False), threads, max(0.5, threads() / 100))
        except InputError:
            raise
        except (Exception, CancelledError) as error:
            cause = str(error).split("\n")[0] or "the connection was lost"
            raise InputError(
                f"The cluster at {address} failed ({cause}). Its scheduler "
                "and workers must stay up and have this cardlab. A ledger keeps the work so far."
            ) from error


@contextlib.contextmanager
def _without_tracebacks() -> Iterator[None]:
    """Dask logs one for a lost scheduler, which we report in our own words."""

    def is_plain(record: logging.LogRecord) -> bool:
        return not record.exc_info

    dask_log = logging.getLogger("distributed.client")
    dask_log.addFilter(is_plain)
    try:
        yield
    finally:
        dask_log.removeFilter(is_plain)


def _check_workers(client: Any, work: Callable[[range], object]) -> None:
    """An empty chunk on every worker: it compiles there, and is refused by a wrong version."""
    trials = {
        client.submit(work, range(0), workers=[name], allow_other_workers=True, pure=False): name
        for name in client.nthreads()
    }
    for trial, name in trials.items():
        try:
            trial.result()
        except InputError as error:
            raise InputError(f"The worker at {name} is refused. {error}") from None


class _ThreadCount:
    def __init__(self, client: Any) -> None:
        self._client, self._threads, self._stale_at = client, 0, 0.0

    def __call__(self) -> int:
        if time.monotonic() >= self._stale_at:
            self._threads = sum(self._client.nthreads().values())
            self._stale_at = time.monotonic() + _RECOUNT_SECONDS
        return self._threads
