"""Seeds, and the keys that kernels derive their random numbers from."""

import hashlib
import secrets

from cardlab.values import Count, whole_number

MAX_SEED = 2**128 - 1


def read_seed(seed: Count | None) -> int:
    """The given seed, or a fresh one: short enough to retype, and unlikely to be anyone else's."""
    return secrets.randbelow(10**15) if seed is None else whole_number(seed, "seed", 0, MAX_SEED)


def seed_key(seed: int, purpose: str) -> tuple[int, int]:
    """Two unrelated 64-bit words. Users store seeds, so this must never change."""
    digest = hashlib.blake2b(f"{purpose}:{seed}".encode(), digest_size=16).digest()
    return int.from_bytes(digest[:8], "little"), int.from_bytes(digest[8:], "little")
