from collections.abc import Iterator
from typing import Any

import numpy as np

import svm_reference as reference
from autograder.authoring import Array, Case, Exercise, Rng

from ..judges.recover_bias import any_optimal_b
from ._optima import (
    FREE,
    NO_FREE,
    all_four_kinds,
    case_for,
    free_in_one_class,
    noisy,
    optimum,
    votes_of,
)
from ._problems import BY_HAND, LINE_ALPHA, LINE_K, LINE_Y, READY_MADE
from ._recover_bias_mistakes import known

exercise = Exercise(
    reference.recover_bias, points={FREE: 3, NO_FREE: 1}, forbids=READY_MADE, keep_result=False
)
exercise.judge(any_optimal_b)
exercise.include(known)


@exercise.cases
def cases(rng: Rng) -> Iterator[Case]:
    yield case_for(LINE_ALPHA, LINE_K, LINE_Y, 0.5, part=FREE, public=True, note=BY_HAND)
    x, y, alpha = np.array([0.0, 2, 3, 4]), np.array([-1.0, 1, 1, 1]), np.array([0.1, 0.1, 0, 0])
    yield case_for(alpha, np.outer(x, x), y, 0.1, part=NO_FREE, public=True, note="x = 0, 2, 3, 4")
    X = np.array([[0.0, 1], [1, -1], [2, -1], [2, 0], [2, 1]])
    y, alpha = np.array([-1.0, -1, 1, 1, 1]), np.array([0.3, 0.3, 0.2, 0.2, 0.2])
    yield case_for(alpha, X @ X.T, y, 0.3, part=FREE, public=True, note="no free alpha is small")
    for part in exercise.parts:
        for n in (8, 9, 10):
            yield noisy(rng, *optimum(rng, n, part), part=part, public=n == 8)
    # Flipping the labels swaps floors with ceilings, so each kind of point gets to bound b.
    for part, draw in ((FREE, free_in_one_class), (NO_FREE, all_four_kinds)):
        for sign in (1, -1):
            alpha, K, y, C = draw(rng)
            yield noisy(rng, alpha, K, sign * y, C, part=part, public=True)


@exercise.right
def highest_floor(alpha: Array, K: Array, y: Array, C: float) -> float:
    floors = np.where(y > 0, alpha < C - 1e-7, alpha > 1e-7)
    return float(votes_of(alpha, K, y)[floors].max())


@exercise.right
def least_total_slack(alpha: Array, K: Array, y: Array, C: float) -> Any:
    votes = votes_of(alpha, K, y)
    return min(votes, key=lambda b: np.maximum(0, y * (votes - b)).sum())
