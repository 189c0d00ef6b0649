from collections.abc import Iterator

import numpy as np

import svm_reference as reference
from autograder.authoring import Array, Case, Exercise, Rng

from ._duality_gap_mistakes import known, terms
from ._problems import BY_HAND, LINE_ALPHA, LINE_K, LINE_Y, feasible, penalty, problem

exercise = Exercise(reference.duality_gap, points=3)
exercise.include(known)


@exercise.cases
def cases(rng: Rng) -> Iterator[Case]:
    yield Case(LINE_ALPHA, -1.5, LINE_K, LINE_Y, 0.5, public=True, note=f"{BY_HAND}, optimal")
    yield Case(LINE_ALPHA, -2.0, LINE_K, LINE_Y, 0.5, public=True, note=f"{BY_HAND}, a poor b")
    for n in (6, 7, 9, 12):
        (K, y), C = problem(rng, n), penalty(rng)
        b = round(rng.choice([-1, 1]) * rng.uniform(0.4, 1.5), 2)
        yield Case(feasible(rng, y, C), b, K, y, C, public=n < 8)
    (K, y), C = problem(rng, 8), penalty(rng)
    alpha = reference.solve_dual(K, y, C)
    yield Case(alpha, reference.recover_bias(alpha, K, y, C), K, y, C, note="an optimum")
    for n in (7, 10):
        yield Case(*_unfinished(rng, n), public=n == 7, note="points with alpha = 0 need slack too")


def _unfinished(rng: Rng, n: int) -> tuple[Array, float, Array, Array, float]:
    """As a solver leaves it early on: the first and last points need slack, but have alpha = 0."""
    while True:
        (K, y), C, b = problem(rng, n), penalty(rng), round(rng.uniform(0.4, 1.5), 2)
        if np.ptp(y[1:-1]):
            alpha = np.pad(feasible(rng, y[1:-1], C), 1)
            if terms(alpha, b, K, y)[1][[0, -1]].min() > 0.1:
                return alpha, b, K, y, C


@exercise.right
def point_by_point(alpha: Array, b: float, K: Array, y: Array, C: float) -> float:
    total = 0.0
    for i in range(len(y)):
        short = 1 - y[i] * (sum(alpha[j] * y[j] * K[i, j] for j in range(len(y))) + b)
        total += (C - alpha[i]) * short if short > 0 else -alpha[i] * short
    return total


@exercise.right
def through_q(alpha: Array, b: float, K: Array, y: Array, C: float) -> float:
    pull = np.einsum("i,j,ij,j->i", y, y, K, alpha)
    return float(alpha @ (pull - 1) + C * np.clip(1 - pull - y * b, 0, None).sum())
