"""Planes and points for the cases: ‖w‖ is never 1, b is never 0, and the classes are unequal."""

from collections.abc import Sequence

import numpy as np

from autograder.authoring import Array, Rng

Scene = tuple[Array, Array, Array, float]  # X, y, w, b


def worked_example(b: float = -5, scale: float = 1) -> Scene:
    """The three points of the notebook's docstrings, and the plane scale·(3x₁ + 4x₂ + b) = 0."""
    X, y = np.array([[3.0, 4], [1, 1], [0, -1]]), np.array([1.0, 1, -1])
    return X, y, scale * np.array([3.0, 4]), float(scale * b)


def labels(rng: Rng, n: int, first: float = 0) -> Array:
    """Both classes, unequally. The first point is in the class `first`, if that is given."""
    y = rng.permutation(np.where(np.arange(n) < max(1, n // 3), 1.0, -1.0))
    return y if y[0] == (first or rng.choice([-1, 1])) else -y


def scene(rng: Rng, margins: Sequence[float] | Array, d: int, first: float = 0) -> Scene:
    """Shuffled points with these values of y·f, to within 0.05."""
    y = labels(rng, len(margins), first)
    w = rng.uniform(0.3, 1, d) * rng.choice([-1, 1], d)
    w = (w / np.linalg.norm(w) * rng.choice([0.6, 1.7, 2.9])).round(2)
    b = round(rng.uniform(0.6, 2.4), 2) * float(rng.choice([-1, 1]))
    X = rng.normal(scale=1.5, size=(len(y), d))
    X += np.outer(y * margins - X @ w - b, w) / (w @ w)
    rows = rng.permutation(len(y))
    return X[rows].round(2), y[rows], w, b


def mixed_margins(rng: Rng, n: int) -> Array:
    """Misclassified, inside the corridor and beyond it, in turn."""
    low, high = np.resize([[-2.5, -0.3], [0.2, 0.8], [1.3, 4]], (n, 2)).T
    return rng.uniform(low, high, n)


def separated(rng: Rng, n: int, d: int, least: float, first: float = 0) -> Scene:
    """Every point is on its own side. The nearest has y·f near `least`, and is of class `first`."""
    return scene(rng, least + np.append(0, rng.uniform(0.4, 3, n - 1)), d, first)


def worst_at(row: int, given: Scene) -> Scene:
    """The least y·f moved to this row. At either end, it catches a loop that is one point short."""
    X, y, w, b = given
    shift = row - int(np.argmin(y * (X @ w + b)))
    return np.roll(X, shift, axis=0), np.roll(y, shift), w, b


def exact_scene(rng: Rng, margins: list[float], d: int) -> Scene:
    """Small binary fractions, so that y·f is exact in any order of operations."""
    while True:
        y = labels(rng, len(margins))
        w = np.append(rng.choice([-2, -0.5, 0.5, 2]), rng.choice([-1.5, -0.5, 0.75, 1.5], d - 1))
        b = float(rng.choice([-1.75, -0.5, 0.75, 1.5]))
        X = rng.integers(-6, 7, (len(y), d)) / 2
        X[:, 0] += (y * margins - X @ w - b) / w[0]
        kinks = X[np.equal(margins, 1)]
        # Independent edges make the shares unique, so that the judge can solve for them.
        if len(kinks) < 2 or np.linalg.svd(kinks).S[-1] > 0.1:
            rows = rng.permutation(len(y))
            return X[rows], y[rows], w, b
