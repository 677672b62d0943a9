"""Play, simulate and solve three card games: see `cardlab.beggar`, `.bus` and `.acey`."""

from cardlab.benchmark import bench
from cardlab.cards import Card
from cardlab.distribution import Distribution
from cardlab.errors import InputError, Interrupted
from cardlab.estimate import Estimate

__version__ = "1.0.0"

__all__ = ["Card", "Distribution", "Estimate", "InputError", "Interrupted", "bench"]
