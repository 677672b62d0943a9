"""What each game hands to `cardlab bench`."""

import hashlib
import json
from collections.abc import Callable
from dataclasses import dataclass

STANDARD_BASELINE = "baseline"


@dataclass(frozen=True)
class Workload:
    """A fixed job for one core. `run` returns its results as integers or text, to be signed.

    Whoever makes one compiles its kernels first, because every run is timed.
    """

    name: str
    label: str
    run: Callable[[], object]
    # None for a job that plays no games, such as a plan.
    games: int | None = None
    # The name of the workload that this one is measured against.
    baseline: str = STANDARD_BASELINE


def signature(results: object) -> str:
    """Changes when behaviour does, and never with speed."""
    return hashlib.blake2b(json.dumps(results).encode(), digest_size=6).hexdigest()
