"""Random numbers inside kernels. Game number i has its own stream, a function of (seed, i).

The generator is SplitMix64 (Steele, Lea and Flood, 2014). Users store seeds, so the streams
must never change. Keep a state as `np.uint64`: Numba makes `uint64 + 1` a signed number.
"""

import numpy as np
from numpy.typing import NDArray

from cardlab.runs import seeds
from cardlab.runs.jit import helper

Key = NDArray[np.uint64]

GAMMA = np.uint64(seeds.GAMMA)


def stream_key(seed: int, purpose: str) -> Key:
    return np.array(seeds.seed_key(seed, purpose), np.uint64)


@helper
def mix(word: np.uint64) -> np.uint64:
    word = (word ^ (word >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    word = (word ^ (word >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return word ^ (word >> np.uint64(31))


@helper
def start_stream(key: Key, game: int) -> np.uint64:
    """The second key word enters after a mix, so no seed is a shifted copy of another."""
    return mix(mix(np.uint64(game) * GAMMA + key[0]) ^ key[1])


@helper
def draw_below(state: np.uint64, bound: int) -> tuple[np.uint64, int]:
    """The next state, and a number from 0 to `bound` - 1, uniform to within `bound` / 2^48.

    `bound` is at most 65,536.
    """
    state += GAMMA
    scaled = (mix(state) >> np.uint64(16)) * np.uint64(bound)
    return state, np.int64(scaled >> np.uint64(48))  # type: ignore[return-value]
