"""The problems on which a threshold separates honest solvers from wrong ones.

No threshold does on arbitrary problems: honest solvers stall on tiny or degenerate ones, and
wrong ones land near the optimum when few constraints bind or b is near 0.
"""

from typing import Any

import numpy as np

import svm_reference as reference
from autograder.authoring import Array, Rng, optimum_facts

from ._solvers import by_violating_pairs

DIMENSIONS = {"linear": (10, 20), "quadratic": (3, 5, 10), "RBF": (3, 5, 10)}
PENALTIES = (0.5, 1, 2, 5)
SHAPES = ("separable", "overlapping", "unbalanced", "duplicated")


def draw(rng: Rng, kernel: str, shape: str) -> tuple[Array, Array, float, Array]:
    """K, y, C and an optimal alpha."""
    while True:
        X, y = _points(rng, int(rng.integers(20, 41)), rng.choice(DIMENSIONS[kernel]), shape)
        K = _gram(rng, X, kernel)
        K, C = K / np.diag(K).mean(), float(rng.choice(PENALTIES))
        if C * np.linalg.eigvalsh(K)[-1] <= 100:
            alpha = reference.solve_dual(K, y, C)
            if _tells_solvers_apart(alpha, K, y, C):
                return K, y, C, alpha


def progress(K: Array, y: Array, C: float, alpha: Array) -> float:
    """The share of the optimal value that 40 steps of SMO reach."""
    early = by_violating_pairs(K, y, C, steps=40)
    return reference.dual_objective(early, K, y) / reference.dual_objective(alpha, K, y)


def facts_of(alpha: Array, K: Array, y: Array, C: float) -> dict[str, Any]:
    # Some mistakes solve another problem well, and are known by where they end up.
    elsewhere = {
        "bias_folded_in": reference.solve_dual_without_intercept(K + 1, y, C),
        "no_equality": reference.solve_dual_without_intercept(K, y, C),
        "labels_missing": reference.solve_dual(K * np.outer(y, y), y, C),
        "half_missing": reference.solve_dual(2 * K, y, C),
        "half_twice": reference.solve_dual(K / 2, y, C),
        "kernel_taken_for_data": reference.solve_dual(K @ K, y, C),
    }
    b = reference.recover_bias(alpha, K, y, C)
    return optimum_facts(alpha, K, y) | {"b": b, "elsewhere": elsewhere}


def _points(rng: Rng, n: int, d: int, shape: str) -> tuple[Array, Array]:
    share = rng.uniform(0.25, 0.33) if shape == "unbalanced" else rng.uniform(0.38, 0.47)
    y = rng.permutation(np.where(np.arange(n) < int(share * n), 1.0, -1.0)) * rng.choice([-1, 1])
    X = rng.normal(size=(n, d))
    if shape == "separable":
        X[:, 0] = y * (abs(X[:, 0]) + 0.3)
    else:
        X[:, 0] += y * rng.uniform(0.6, 1.2)
    if shape == "duplicated":
        X[-3:], y[-3:] = X[:3], y[:3]
    return X + rng.normal(scale=0.3, size=d), y


def _gram(rng: Rng, X: Array, kernel: str) -> Array:
    if kernel == "RBF":
        return reference.rbf_kernel(X, X, rng.uniform(0.6, 2) / X.shape[1])
    return reference.poly_kernel(X, X, 2) if kernel == "quadratic" else X @ X.T


def _tells_solvers_apart(alpha: Array, K: Array, y: Array, C: float) -> bool:
    free = (alpha > 1e-3 * C) & (alpha < 0.999 * C)
    return bool(
        free.sum() >= max(10, len(y) / 3)
        and min(free[y > 0].sum(), free[y < 0].sum()) >= 2
        and (alpha == C).sum() >= 3
        and abs(reference.recover_bias(alpha, K, y, C)) >= 0.2
        and (alpha * y) @ K @ (alpha * y) >= 0.3 * alpha.sum()
    )
