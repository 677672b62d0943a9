"""Play, simulate and solve three card games: see `cardlab.beggar`, `.bus` and `.acey`."""

from cardlab.benchmark import bench
from cardlab.core.cards import Card
from cardlab.core.errors import InputError, Interrupted
from cardlab.core.version import VERSION
from cardlab.results.distribution import Distribution
from cardlab.results.estimate import Estimate

__version__ = VERSION

__all__ = ["Card", "Distribution", "Estimate", "InputError", "Interrupted", "bench"]
