"""Repeatable marks for answers that use random numbers without a seed."""

import random
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from zlib import crc32

import numpy as np


class _Entropy:
    """Seeded on first use, since seeding is slow and few answers need it."""

    def __init__(self) -> None:
        self.seed, self.source = 0, random.Random(0)
        self.is_seeded = True

    def bits(self, count: int) -> int:
        if not self.is_seeded:
            self.source.seed(self.seed)
            self.is_seeded = True
        return self.source.getrandbits(count)


_entropy = _Entropy()


def reseed(label: str) -> None:
    """Each label gives its own fixed state, so a function that ignores its seed shows it."""
    seed = crc32(label.encode())
    random.seed(seed)
    np.random.seed(seed)
    _entropy.seed, _entropy.is_seeded = seed + 1, False


@contextmanager
def fixed_entropy() -> Iterator[None]:
    """Make a bare `default_rng()`, `RandomState()`, `Random()` or `seed()` follow `reseed`."""
    numpy: Any = np.random.bit_generator
    python: Any = random
    saved = numpy.randbits, random.Random.seed, random.seed

    def seed(self: random.Random, a: Any = None, version: int = 2) -> None:
        saved[1](self, _entropy.bits(64) if a is None else a, version)

    numpy.randbits, python.Random.seed = _entropy.bits, seed
    python.seed = python._inst.seed
    try:
        yield
    finally:
        numpy.randbits, python.Random.seed, python.seed = saved
