from collections.abc import Iterator
from typing import Any

import numpy as np

import svm_reference as reference
from autograder.authoring import Array, Case, Exercise, Rng

from ._problems import feasible, penalty, points
from ._recover_weights_mistakes import known

exercise = Exercise(reference.recover_weights, points=1)
exercise.include(known)


@exercise.cases
def cases(rng: Rng) -> Iterator[Case]:
    X, y = np.array([[3.0, 1], [1, 2], [0, -1], [6, 0]]), np.array([1.0, -1, -1, 1])
    yield Case(np.array([0.75, 0.5, 0.25, 0]), X, y, public=True, note="the docstring's example")
    for n, d in ((5, 3), (3, 6), (11, 4)):
        X, y = points(rng, n, d)
        yield Case(feasible(rng, y, penalty(rng)), X, y, public=n == 5)
    X, y = points(rng, 6, 2)
    alpha = feasible(rng, y, 1)
    alpha *= 0.0005 / alpha.min()  # above any sensible cut-off for a solver's noise
    yield Case(alpha, 100 * X, y, public=True, note="large points, small alphas")


@exercise.right
def support_vectors_only(alpha: Array, X: Array, y: Array) -> Any:
    return sum(alpha[i] * y[i] * X[i] for i in np.flatnonzero(alpha > 1e-8))


@exercise.right
def as_a_column(alpha: Array, X: Array, y: Array) -> Array:
    return X.T @ (alpha * y).reshape(-1, 1)
