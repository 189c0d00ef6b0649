"""Small problems that several exercises share."""

import numpy as np

import svm_reference as reference
from autograder.authoring import READY_MADE_SVMS, Array, Rng

# The notebook's worked example, with its optimum for C = 0.5: w = 0.5 and b = -1.5.
LINE_X = np.array([[1.0], [2], [3], [5], [8]])
LINE_Y = np.array([-1.0, 1, -1, 1, 1])
LINE_K = LINE_X @ LINE_X.T
LINE_ALPHA = np.array([0.25, 0.5, 0.5, 0.25, 0])
BY_HAND = "the five points on a line"
# The last is the pictures' wrapper of scikit-learn, which students can import.
READY_MADE = [*READY_MADE_SVMS, "_ready_made_svm"]


def points(rng: Rng, n: int, d: int) -> tuple[Array, Array]:
    """Overlapping classes of unequal size, away from the origin."""
    y = rng.permutation(np.where(np.arange(n) < (n + 1) // 3, 1.0, -1.0)) * rng.choice([-1, 1])
    return (rng.normal(size=(n, d)) + 0.5 * y[:, None] + 0.8).round(2), y


def problem(rng: Rng, n: int) -> tuple[Array, Array]:
    """K and y. The kernel is linear for an odd n, and RBF for an even one."""
    X, y = points(rng, n, 2)
    return X @ X.T if n % 2 else 2 * reference.rbf_kernel(X, X, 0.3), y


def penalty(rng: Rng) -> float:
    """A C that is far from 1, and no integer."""
    return round(rng.uniform(0.3, 0.7) if rng.random() < 0.5 else rng.uniform(2.1, 2.9), 2)


def feasible(rng: Rng, y: Array, C: float) -> Array:
    alpha = rng.uniform(0.2, 1, len(y))
    for label in (-1, 1):
        alpha[y == label] /= alpha[y == label].sum()
    return np.asarray(alpha * rng.uniform(0.5, 0.9) * C / alpha.max())
