"""A few explicit features whose inner products come close to a kernel."""

import numpy as np

from .arguments import Array, checked


@checked
def random_fourier_features(X: Array, gamma: float, n_features: int, seed: int) -> Array:
    """(n, n_features): a map, fixed by the seed, with E[φ(x)·φ(z)] = exp(-gamma‖x - z‖²)."""
    if n_features % 2:
        raise ValueError(f"n_features must be even, got {n_features}")
    if not isinstance(seed, int | np.integer) or seed < 0:
        raise ValueError(f"seed must be a whole number >= 0, got {seed!r:.60}")
    pairs = n_features // 2
    frequencies = np.random.default_rng(seed).normal(0, np.sqrt(2 * gamma), (X.shape[1], pairs))
    angles = X @ frequencies
    return np.asarray(np.hstack([np.cos(angles), np.sin(angles)]) / np.sqrt(pairs))


@checked
def nystroem_features(K_nm: Array, K_mm: Array) -> Array:
    """(n, r): φ with φφᵀ = K_nm K_mm⁺ K_mn. Eigenvalues below 1e-10 of the largest count as 0."""
    values, vectors = np.linalg.eigh(K_mm)
    zero = 1e-10 * abs(values).max()
    if abs(K_mm - K_mm.T).max() > zero or values[0] < -zero:
        raise ValueError("K_mm must be symmetric and positive semidefinite")
    kept = values > zero
    return np.asarray(K_nm @ vectors[:, kept] / np.sqrt(values[kept]))
