"""Three learners that need only a Gram matrix and have no intercept of their own."""

import numpy as np

from .arguments import Array, checked, floats
from .solver import solve_dual_without_intercept


@checked
def coordinate_ascent(K: Array, y: Array, C: float) -> Array:
    """(n,): the alpha that coordinate ascent tends to, for the dual without its equality.

    Sweeps can crawl on an ill-conditioned K, so this asks the solver that proves its answer.
    """
    return solve_dual_without_intercept(K, y, C)


@checked
def kernel_perceptron(K: Array, y: Array, epochs: int) -> Array:
    """(n,): how often each row was a mistake. Rows go in order, and a score of 0 is a mistake."""
    counts = np.zeros(len(y))
    for _ in range(epochs):
        for i in range(len(y)):
            counts[i] += y[i] * (K[i] @ (counts * y)) <= 0
    return counts


def kernel_ridge(K: Array, y: Array, lam: float) -> Array:
    """(n,): the solution of (K + lam·I)α = y. This is regression, so y may hold any numbers."""
    system, targets = _with_ridge(K, lam), floats("y", y)
    if targets.shape != (len(system),):
        raise ValueError(
            f"y must have shape (n) with n = {len(system)} as in K, got {targets.shape}"
        )
    return np.asarray(np.linalg.solve(system, targets), dtype=float)


@checked
def _with_ridge(K: Array, lam: float) -> Array:
    return K + lam * np.eye(len(K))
