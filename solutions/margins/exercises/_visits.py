"""Runs of Pegasos on which its variants part ways."""

from typing import Any

import numpy as np

from autograder.authoring import Array, Rng

from ._planes import labels


def telling_run(rng: Rng, n: int, d: int, lam: float, visits: int) -> tuple[Any, ...]:
    """X, y, lam and order."""
    while True:
        y, order = labels(rng, n), rng.integers(n, size=visits)
        X = (rng.normal(size=(n, d)) + 0.4 * y[:, None]).round(2)
        if _is_telling(X, y, lam, order):
            return X, y, lam, order


def _is_telling(X: Array, y: Array, lam: float, order: Any) -> bool:
    """No visit is near margin 1, and at one of them shrinking first would change the verdict."""
    total, margins = np.zeros(X.shape[1]), []
    for done, i in enumerate(order):
        margins.append(y[i] * X[i] @ total / (lam * max(done, 1)))
        total += (margins[-1] < 1) * y[i] * X[i]
    m = np.array(margins)
    shrunk = m * (1 - 1 / np.arange(1, len(m) + 1))
    return bool(abs(m - 1).min() > 0.01 and ((m > 1) & (shrunk < 0.99)).any())
