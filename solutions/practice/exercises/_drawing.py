"""Random inputs that several exercises need."""

from collections.abc import Callable, Iterable
from typing import Any

import numpy as np

from autograder.authoring import Array, Rng


def labels(rng: Rng, n: int) -> Array:
    """Both classes, shuffled, with about two of one for each of the other."""
    rare = rng.choice([-1.0, 1.0])
    return np.array([rare if place < n // 3 else -rare for place in rng.permutation(n)])


def exposes(
    args: tuple[Any, ...], right: Callable[..., Any], mistakes: Iterable[Callable[..., Any]]
) -> bool:
    """Whether the right answer and every one of the mistakes all give different results."""
    results = [tuple(function(*args)) for function in (right, *mistakes)]
    return len(set(results)) == len(results)
