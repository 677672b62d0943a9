"""Seeds, their keys, and the streams of streams.py in plain Python, for use without Numba."""

import hashlib
import secrets
from collections.abc import Callable

from cardlab.core.values import Count, whole_number

MAX_SEED = 2**128 - 1

# SplitMix64's step.
GAMMA = 0x9E3779B97F4A7C15
_WORD = 2**64


def read_seed(seed: Count | None) -> int:
    """The given seed, or a fresh one: short enough to retype, and unlikely to be anyone else's."""
    return secrets.randbelow(10**15) if seed is None else whole_number(seed, "seed", 0, MAX_SEED)


def seed_key(seed: int, purpose: str) -> tuple[int, int]:
    """Two unrelated 64-bit words. Users store seeds, so this must never change."""
    digest = hashlib.blake2b(f"{purpose}:{seed}".encode(), digest_size=16).digest()
    return int.from_bytes(digest[:8], "little"), int.from_bytes(digest[8:], "little")


def stream_start(seed: int, purpose: str, game: int) -> int:
    """Word n of this game's stream is `mixed(start + n * GAMMA)`, counting from 1."""
    first, second = seed_key(seed, purpose)
    return mixed(mixed(game * GAMMA + first) ^ second)


def mixed(word: int) -> int:
    word %= _WORD
    word = (word ^ word >> 30) * 0xBF58476D1CE4E5B9 % _WORD
    word = (word ^ word >> 27) * 0x94D049BB133111EB % _WORD
    return word ^ word >> 31


def stream(seed: int, purpose: str, game: int) -> Callable[[int], int]:
    """A game's `draw(bound)`, which gives the numbers that `streams.draw_below` gives a kernel."""
    state = stream_start(seed, purpose, game)

    def draw(bound: int) -> int:
        nonlocal state
        state += GAMMA
        return (mixed(state) >> 16) * bound >> 48

    return draw
