"""`bench`: every kernel beside a compiled baseline, measured in turns within one run."""

import contextlib
import math
import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import asdict, dataclass
from pathlib import Path
from statistics import median

from cardlab.core.values import Count, Json, counted, whole_number
from cardlab.display.report import Facts, Report, Table
from cardlab.results.result import Result
from cardlab.runs.chunks import read_threads
from cardlab.runs.progress import Progress, watching
from cardlab.runs.timing import Workload, signature

_GAMES_A_THREAD = 60_000_000


@dataclass(frozen=True)
class Timing:
    """`ratio` is to the baseline's games a second; `baseline_games` is what it plays meanwhile."""

    name: str
    label: str
    seconds: float
    games_per_second: float | None
    ratio: float | None
    baseline_games: int
    signature: str


@dataclass(frozen=True)
class Comparison:
    name: str
    label: str
    games_per_second: float
    ratio: float


@dataclass(frozen=True)
class Benchmark(Result):
    instructions: str
    kernels: tuple[Timing, ...]
    comparisons: tuple[Comparison, ...]

    @property
    def signature(self) -> str:
        """Of the results. It is the same on every machine."""
        return signature([timing.signature for timing in self.kernels])

    def to_json(self) -> Json:
        return {
            "instructions": self.instructions,
            "signature": self.signature,
            "kernels": [asdict(timing) for timing in self.kernels],
            "comparisons": [asdict(comparison) for comparison in self.comparisons],
        }

    def _report(self) -> Report:
        kernels = [
            [each.label, f"{each.games_per_second:,.0f}", f"{each.ratio:.1f}×"]
            for each in self.kernels
            if each.games_per_second
        ]
        others = [
            (each.label, f"{each.seconds:.2f} s, as long as {each.baseline_games:,} baseline games")
            for each in self.kernels
            if not each.games_per_second
        ]
        comparisons = [
            [each.label, f"{each.games_per_second:,.0f}", f"{each.ratio:.2f}×"]
            for each in self.comparisons
        ]
        return Report(
            f"cardlab bench ({self.instructions}), signature {self.signature}",
            [
                Table(["One core", "Games a second", "Ratio"], kernels),
                Facts(others),
                Table(["Beggar-my-neighbour", "Games a second", "Ratio"], comparisons),
            ],
        )


def bench(*, rounds: Count = 3, cluster: bool = False, progress: Progress = False) -> Benchmark:
    """Measure everything `rounds` times. `cluster` adds Dask, on this machine's loopback."""
    from cardlab.acey import bench as acey
    from cardlab.beggar import bench as beggar
    from cardlab.beggar.engines.vector.codegen import INSTRUCTIONS
    from cardlab.bus import bench as bus

    turns = whole_number(rounds, "rounds", 1, 100)
    with watching(progress, "Measuring") as tell, _long_runs(cluster) as long_runs:
        workloads = [
            beggar.baseline(),
            beggar.workload("standard"),
            beggar.workload("camicia"),
            bus.workload(),
            acey.workload(),
        ]
        # This first turn is not timed: it compiles.
        signatures = [signature(workload.run()) for workload in workloads]
        seconds, rates = [math.inf] * len(workloads), []
        for turn in range(turns):
            tell(turn, turns)
            seconds = list(map(min, seconds, map(_timed, workloads)))
            rates.append({name: run() or 0.0 for name, run in long_runs.items()})
    baseline = (workloads[0].games or 0) / seconds[0]
    kernels = tuple(
        _timing(workload, taken, baseline, signed)
        for workload, taken, signed in zip(workloads, seconds, signatures, strict=True)
    )
    return Benchmark(INSTRUCTIONS, kernels, _comparisons(rates))


def _timed(workload: Workload) -> float:
    started = time.perf_counter()
    workload.run()
    return time.perf_counter() - started


def _timing(workload: Workload, seconds: float, baseline: float, signed: str) -> Timing:
    rate = workload.games / seconds if workload.games else None
    ratio, meanwhile = rate and rate / baseline, int(round(seconds * baseline, -3))
    return Timing(workload.name, workload.label, seconds, rate, ratio, meanwhile, signed)


@contextlib.contextmanager
def _long_runs(cluster: bool) -> Iterator[dict[str, Callable[[], float | None]]]:
    """Whole commands, each giving its own games a second."""
    from cardlab import beggar
    from cardlab.runs.cluster import loopback_cluster

    threads = read_threads(None)
    games = threads * _GAMES_A_THREAD

    def hunt(scheduler: str | None = None) -> float | None:
        with tempfile.TemporaryDirectory() as folder:
            ledger = Path(folder, "bench.db")
            return beggar.search(ledger, games=games, scheduler=scheduler).games_per_second

    runs: dict[str, Callable[[], float | None]] = {
        "one": lambda: beggar.simulate(_GAMES_A_THREAD, threads=1).games_per_second,
        "threads": lambda: beggar.simulate(games).games_per_second,
        "search": hunt,
    }
    if not cluster:
        yield runs
        return
    with loopback_cluster(threads) as address:
        yield runs | {"cluster": lambda: hunt(address)}


def _comparisons(turns: list[dict[str, float]]) -> tuple[Comparison, ...]:
    """Ratios are taken within a turn, since a machine's speed drifts between them."""
    against = {
        "threads": ("one", f"simulate on {counted(read_threads(None), 'thread')}, against one"),
        "search": ("threads", "search, against simulate"),
        "cluster": ("threads", "search on Dask, against simulate"),
    }
    return tuple(
        Comparison(
            name,
            label,
            median(rates[name] for rates in turns),
            median(rates[name] / rates[other] for rates in turns),
        )
        for name, (other, label) in against.items()
        if name in turns[0]
    )
