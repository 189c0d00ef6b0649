"""Duals with only a box, and the two plain methods that must be able to solve them."""

import numpy as np

import svm_reference as reference
from autograder.authoring import Array, Rng

from ._drawing import labels


def well_conditioned(rng: Rng, kernel: str, n: int) -> tuple[Array, Array, float]:
    """A problem on which honest methods converge quickly, and on which both bounds matter."""
    while True:
        y, C = labels(rng, n), float(rng.choice([0.5, 2, 5]))
        X = rng.normal(size=(n, 16 if kernel == "linear" else 5))
        X[:, 0] += rng.uniform(0.3, 1.2) * y
        if kernel == "rbf":
            K = reference.rbf_kernel(X, X, 0.3) + 1
        else:
            K = X @ X.T + 1 if kernel == "linear" else reference.poly_kernel(X, X, 2)
        K /= np.diag(K).mean()
        alpha = reference.coordinate_ascent(K, y, C)
        free = (alpha > 0) & (alpha < C)
        if free.sum() < n / 3 or (alpha == C).sum() < 3 or (alpha == 0).sum() < 2:
            continue
        values = np.linalg.eigvalsh(K[np.ix_(free, free)])
        if C * np.linalg.norm(K, 2) > 100 or values[0] < 0.05:
            continue
        # The lab promises that 100 sweeps are plenty, and slower methods need room too.
        early = swept(K * np.outer(y, y), 0, C, sweeps=20), gradient_ascent(K, y, C, steps=300)
        best = reference.dual_objective(alpha, K, y)
        if all(reference.dual_objective(a, K, y) > 0.9995 * best for a in early):
            return K, y, C


def progress(K: Array, y: Array, C: float) -> float:
    """The share of the optimal value that eight sweeps reach."""
    early, best = swept(K * np.outer(y, y), 0, C, sweeps=8), reference.coordinate_ascent(K, y, C)
    return reference.dual_objective(early, K, y) / reference.dual_objective(best, K, y)


def swept(Q: Array, low: float, high: float, sweeps: int = 60) -> Array:
    a = np.zeros(len(Q))
    for i in list(range(len(Q))) * sweeps:
        a[i] = min(high, max(low, a[i] + (1 - Q[i] @ a) / Q[i, i]))
    return a


def gradient_ascent(K: Array, y: Array, C: float, steps: int) -> Array:
    a, rate = np.zeros(len(y)), 1 / np.linalg.norm(K, 2)
    for _ in range(steps):
        a = (a + rate * (1 - y * (K @ (a * y)))).clip(0, C)
    return a
