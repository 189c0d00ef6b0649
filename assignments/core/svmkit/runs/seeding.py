"""Repeatable marks for answers that use random numbers without a seed."""

import random
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from zlib import crc32

import numpy as np

_entropy = random.Random(0)


def reseed(label: str) -> None:
    """Each label gives its own fixed state, so a function that ignores its seed shows it."""
    seed = crc32(label.encode())
    random.seed(seed)
    np.random.seed(seed)
    _entropy.seed(seed + 1)


@contextmanager
def fixed_entropy() -> Iterator[None]:
    """Make a bare `default_rng()`, `RandomState()`, `Random()` or `seed()` follow `reseed`."""
    numpy: Any = np.random.bit_generator
    python: Any = random
    saved = numpy.randbits, random.Random.seed, random.seed

    def seed(self: random.Random, a: Any = None, version: int = 2) -> None:
        saved[1](self, _entropy.getrandbits(64) if a is None else a, version)

    numpy.randbits, python.Random.seed = _entropy.getrandbits, seed
    python.seed = python._inst.seed
    try:
        yield
    finally:
        numpy.randbits, python.Random.seed, python.seed = saved
