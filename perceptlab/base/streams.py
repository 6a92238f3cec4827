"""Random streams that depend on an identity alone, never on order, cores or batch size."""

import hashlib

import numpy as np

Identity = tuple[int | str, ...]


def key(*identity: int | str) -> int:
    """64 random bits for an identity such as (seed, "moderation", subject)."""
    text = "\0".join(map(str, identity))
    bits = hashlib.blake2b(text.encode(), digest_size=8).digest()
    return int.from_bytes(bits)


def stream(*identity: int | str) -> np.random.Generator:
    """A new generator, which gives the same numbers whenever the identity is the same."""
    return np.random.default_rng(key(*identity))
