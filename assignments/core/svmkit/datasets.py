"""Small two-dimensional data sets for pictures. Each returns X of shape (n, 2) and y of ±1."""

import numpy as np

from .plain import Array


def blobs(n: int = 40, gap: float = 4, seed: int = 0) -> tuple[Array, Array]:
    """Two round clouds whose centres are `gap` deviations apart."""
    rng, y = np.random.default_rng(seed), _labels(n)
    return rng.normal(size=(n, 2)) + np.outer(y, [0.4 * gap, 0.3 * gap]) + [1, 0.5], y


def rings(n: int = 100, noise: float = 0.12, seed: int = 0) -> tuple[Array, Array]:
    rng, y = np.random.default_rng(seed), _labels(n)
    angle, radius = rng.uniform(0, 2 * np.pi, n), np.where(y > 0, 0.6, 1.5)
    X = np.column_stack([radius * np.cos(angle), radius * np.sin(angle)])
    return X + rng.normal(scale=noise, size=(n, 2)), y


def moons(n: int = 100, noise: float = 0.18, seed: int = 0) -> tuple[Array, Array]:
    rng, y = np.random.default_rng(seed), _labels(n)
    angle = rng.uniform(0, np.pi, n)
    X = np.column_stack([y * (np.cos(angle) - 0.5), y * (np.sin(angle) - 0.25)])
    return X + rng.normal(scale=noise, size=(n, 2)), y


def xor(n: int = 100, noise: float = 0.4, seed: int = 0) -> tuple[Array, Array]:
    rng, y = np.random.default_rng(seed), _labels(n)
    side = rng.choice([-1.0, 1.0], n)
    return np.column_stack([side, side * y]) + rng.normal(scale=noise, size=(n, 2)), y


def _labels(n: int) -> Array:
    return np.resize([1.0, -1.0], n)
