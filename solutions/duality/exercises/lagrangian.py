from collections.abc import Iterator

import numpy as np

import svm_reference as reference
from autograder.authoring import Array, Case, Exercise, Rng

from ._lagrangian_mistakes import known
from ._problems import points

exercise = Exercise(reference.lagrangian, points=1)
exercise.include(known)


@exercise.cases
def cases(rng: Rng) -> Iterator[Case]:
    X, y = np.array([[1.0, 0], [0, 1], [2, 2]]), np.array([1.0, -1, 1])
    alpha = np.array([2.0, 1, 0.5])
    yield Case(X, y, np.array([2.0, 1]), -1.5, alpha, public=True, note="the docstring's example")
    for n, d in ((4, 3), (3, 5), (7, 2), (10, 4)):
        w, alpha = rng.normal(size=d).round(2), rng.uniform(0.1, 2, n).round(2)
        yield Case(*points(rng, n, d), w, round(rng.uniform(0.4, 2), 2), alpha, public=n == 4)


@exercise.right
def with_a_loop(X: Array, y: Array, w: Array, b: float, alpha: Array) -> float:
    total = 0.5 * sum(entry**2 for entry in w)
    for i in range(len(X)):
        total -= alpha[i] * (y[i] * (np.dot(w, X[i]) + b) - 1)
    return float(total)


@exercise.right
def multiplied_out(X: Array, y: Array, w: Array, b: float, alpha: Array) -> float:
    return float(w @ (w / 2 - X.T @ (alpha * y)) - b * (alpha @ y) + alpha.sum())
