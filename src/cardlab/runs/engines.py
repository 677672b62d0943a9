"""Choosing between a game's plain and compiled engines, which give the same tallies."""

import functools
import importlib.util
import sys

# Loading Numba and a cached kernel takes about this long, and compiling ten times as long.
_LOADING_SECONDS = 1.0


@functools.cache
def has_compiler() -> bool:
    """Python in a browser has no Numba."""
    return importlib.util.find_spec("numba") is not None


def is_worth_compiling(module: str, plain_seconds: float) -> bool:
    """Whether to use the compiled engine in `module` for work that takes so long in Python."""
    return has_compiler() and (plain_seconds > _LOADING_SECONDS or module in sys.modules)
