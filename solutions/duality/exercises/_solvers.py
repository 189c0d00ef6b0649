"""Methods that solve_dual's right answers and mistakes are built from."""

import random
from collections.abc import Callable
from typing import Any

import numpy as np

from autograder.authoring import Array


def by_cvxopt(P: Array, y: Array, C: float, equality: bool = True, reward: float = 1) -> Array:
    from cvxopt import matrix, solvers

    n = len(y)
    program = [P, np.full(n, -reward), np.kron([[-1], [1]], np.eye(n)), np.repeat([0, C], n)]
    program += [y[None], np.zeros(1)] if equality else []
    matrices = [matrix(item.astype(float)) for item in program]
    return np.ravel(solvers.qp(*matrices, options={"show_progress": False})["x"])


def by_random_pairs(K: Any, y: Any, C: float, sweeps: int = 1000, both: bool = True) -> Array:
    """Simplified SMO in pure Python. Unless `both`, only one alpha of a pair stays in the box."""
    K, y, n = K.tolist(), y.tolist(), len(y)
    alpha, errors, quiet = [0.0] * n, [-label for label in y], 0
    while quiet < 10 and sweeps:
        quiet, sweeps = quiet + 1, sweeps - 1
        for i in range(n):
            j = random.randrange(n)
            eta, same = K[i][i] + K[j][j] - 2 * K[i][j], y[i] * y[j]
            if eta < 1e-12:
                continue
            ends = alpha[j] + same * alpha[i], alpha[j] + same * (alpha[i] - C)
            low, high = (max(0, min(ends)), min(C, max(ends))) if both else (0, C)
            move = min(high, max(low, alpha[j] + y[j] * (errors[i] - errors[j]) / eta)) - alpha[j]
            if abs(move) > 1e-4:
                alpha[i], alpha[j], quiet = alpha[i] - same * move, alpha[j] + move, 0
                errors = [e + move * y[j] * (K[j][k] - K[i][k]) for k, e in enumerate(errors)]
    return np.array(alpha)


def by_violating_pairs(
    K: Array, y: Array, C: float, steps: int = 100, scores: Callable[..., Any] = np.asarray
) -> Array:
    """SMO on the maximal violating pair, steered by `scores` of the true scores."""
    low, high, beta = np.minimum(0, C * y), np.maximum(0, C * y), np.zeros(len(y))
    for _ in range(steps):
        slopes = y - scores(K @ beta)
        i = np.where(beta < high, slopes, -np.inf).argmax()
        j = np.where(beta > low, slopes, np.inf).argmin()
        peak = (slopes[i] - slopes[j]) / max(K[i, i] + K[j, j] - 2 * K[i, j], 1e-12)
        step = max(0, min(peak, high[i] - beta[i], beta[j] - low[j]))
        beta[i] += step
        beta[j] -= step
    return beta * y


def by_gradient(K: Array, y: Array, C: float, project: Callable[..., Array]) -> Array:
    Q, alpha = y[:, None] * K * y, np.zeros(len(y))
    rate = 1 / np.linalg.eigvalsh(Q)[-1]
    for _ in range(2000):
        alpha, before = project(alpha + rate * (1 - Q @ alpha), y, C), alpha
        if abs(alpha - before).max() < 1e-3 * rate:
            break
    return alpha


def projection(point: Array, y: Array, C: float) -> Array:
    """The nearest feasible alpha. Its y·alpha is piecewise linear in the shift along y."""
    shifts = np.sort(np.append(-y * point, y * (C - point)))
    balance = (point + shifts[:, None] * y).clip(0, C) @ y
    return np.asarray(point + np.interp(0, balance, shifts) * y).clip(0, C)


def shift_and_clip(point: Array, y: Array, C: float) -> Array:
    return np.asarray(point - y * (point @ y) / len(y)).clip(0, C)
