"""Kernels, explicit feature maps and the test for positive semidefiniteness."""

from collections import Counter
from itertools import combinations_with_replacement
from math import factorial, prod, sqrt

import numpy as np

from .arguments import Array, checked

__all__ = [
    "decision_function",
    "is_psd",
    "poly_features",
    "poly_kernel",
    "rbf_kernel",
    "sigmoid_witness",
]


@checked
def poly_kernel(X: Array, Z: Array, degree: int) -> Array:
    """(n, m): (1 + x·z)^degree."""
    return (1 + X @ Z.T) ** degree


@checked
def poly_features(X: Array, degree: int) -> Array:
    """(n, comb(d + degree, degree)): a map φ with φ(x)·φ(z) = (1 + x·z)^degree."""
    padded = np.column_stack([np.ones(len(X)), X])
    columns = []
    for factors in combinations_with_replacement(range(padded.shape[1]), degree):
        multinomial = factorial(degree) / prod(map(factorial, Counter(factors).values()))
        columns.append(sqrt(multinomial) * padded[:, list(factors)].prod(axis=1))
    return np.column_stack(columns)


@checked
def rbf_kernel(X: Array, Z: Array, gamma: float) -> Array:
    """(n, m): exp(-gamma‖x - z‖²)."""
    # A feature at a time: no (n, m, d) array, and no cancellation far from the origin.
    squared = np.zeros((len(X), len(Z)))
    for x, z in zip(X.T, Z.T, strict=True):
        squared += np.subtract.outer(x, z) ** 2
    return np.exp(-gamma * squared)


@checked
def is_psd(K: Array) -> bool:
    """Whether K is symmetric with no negative eigenvalue, both to a relative 1e-9."""
    if abs(K - K.T).max() > 1e-9 * abs(K).max():
        return False
    eigenvalues = np.linalg.eigvalsh(K)
    return bool(eigenvalues[0] >= -1e-9 * abs(eigenvalues).max())


@checked
def sigmoid_witness(gamma: float, coef0: float) -> tuple[Array, Array]:
    """(X, v) with vᵀKv < -1e-9‖v‖² for K = tanh(gamma·x·z + coef0), which is thus no kernel."""
    if coef0 > 8:
        raise ValueError(f"coef0 must be at most 8, or tanh is too flat to show it, got {coef0:g}")
    # The far point saturates its row and column at 1, so vᵀKv = tanh(1 + coef0) - 1.
    near, far = 1, 20 + abs(coef0)
    return np.array([[near], [far]]) / sqrt(gamma), np.array([1.0, -1.0])


@checked
def decision_function(K_new: Array, alpha: Array, y: Array, b: float) -> Array:
    """(m,): Σ α y k(x_new, x) + b."""
    return K_new @ (alpha * y) + b
