"""Fitting a sigmoid to scores, for platt_scaling's cases, right answers and mistakes."""

from typing import Any

import numpy as np

import svm_reference as reference
from autograder.authoring import Array, Rng

from ._drawing import labels


def smoothed(y: Array) -> Array:
    same = (y[:, None] == y).sum(axis=1)
    return np.asarray(0.5 + y * same / (2 * same + 4))


def fitted(columns: list[Array], targets: Array, penalty: float = 0) -> Any:
    """By Newton's method, with ½·penalty·A² added to the summed log-loss."""
    ridge = np.diag([penalty, 0][: len(columns)]) + 1e-9 * np.eye(len(columns))
    F, theta = np.array(columns), np.zeros(len(columns))
    for _ in range(12):
        p = 0.5 - np.tanh(theta @ F / 2) / 2
        theta -= np.linalg.solve(F * (p - p * p) @ F.T + ridge, F @ (targets - p) + ridge @ theta)
    return theta


def drawn(rng: Rng, n: int) -> tuple[Array, Array]:
    """A clear slope, and no flat valley along which honest gradient descent would crawl."""
    while True:
        y = labels(rng, n)
        scores = (y + rng.normal(rng.choice([-0.7, 0.7]), 1, n)).round(2)
        if abs(scores).max() > 4 or not -2 < reference.platt_scaling(scores, y)[0] < -0.4:
            continue
        if least_curvature(scores, y) > 0.04:
            return scores, y


def least_curvature(scores: Array, y: Array) -> float:
    """Of the mean log-loss, at its optimum."""
    A, B = reference.platt_scaling(scores, y)
    F, p = np.array([scores, y * y]), 1 / (1 + np.exp(A * scores + B))
    return float(np.linalg.eigvalsh(F * (p - p * p) @ F.T / len(y))[0])
